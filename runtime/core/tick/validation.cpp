#include "core/tick/validation.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "animation/animator.hpp"
#include "collision/touches.hpp"
#include "fast_path/cache_update.hpp"
#include "step/step.hpp"

namespace cellstep::detail {
namespace {

/// Notes whether a rule sent any mail or raised any event.
struct SpyOutbox final : physics::Outbox {
  bool used = false;
  physics::Mail mail;
  Event event;

  physics::Mail& emplace_mail(ObjectId /*to*/) override {
    used = true;
    return mail;
  }
  Event& emplace_event(ObjectId /*author*/) override {
    used = true;
    return event;
  }
};

bool index_finds(const Scene& scene, Slot slot) {
  const Object& object = scene.objects[slot];
  const std::int32_t level = levels_of(scene.geometry, object, 0).middle();
  bool found = false;
  scene.index.batches.search(
      jobs::Rect::around(disc_about(object.position(), 0)),
      [&](std::uint32_t batch, std::uint32_t member) {
        const jobs::Batch& members = scene.index.batches[batch];
        found |= members.item[member] == slot && members.tag[member] == object.pose.cell &&
                 members.permeable[member] == physics::passes_players(object) &&
                 scene.index.batches.summary(batch).levels.holds(level);
      });
  return found;
}

const char* stale_derived_data(const Scene& scene, Slot slot) {
  const Object& object = scene.objects[slot];
  const ObjectIndex& index = scene.index;
  if (index.batches.holds(slot) != object.is_resident() ||
      (object.is_resident() && !index_finds(scene, slot))) {
    return "the spatial index has it elsewhere";
  }
  if (!index.batches.is_busy(slot) && !physics::is_idle(object)) {
    return "it is skipped as idle, but is not";
  }
  if (index.watches.due_by(slot) > physics::next_watch(object)) return "its next watch is late";
  if (!scene.waiters.is_up_to_date(object)) return "its timer or its wait is stale";
  if (object.touches_last_until > physics::first_stale_time(object)) {
    return "a touch goes stale before `touches_last_until`";
  }
  if (object.extras && !object.used_extras.has_all(physics::parts_in_use(*object.extras))) {
    return "it uses a part of its extras that `used_extras` lacks";
  }
  const physics::Agent* const agent = object.agent;
  if (!object.may_await_target && agent != nullptr && agent->watcher.target &&
      !agent->watcher.answered) {
    return "it awaits its target, but `may_await_target` is false";
  }
  if (scene.visibility.is_hidden(slot) != object.is(Flag::hidden))
    return "its hidden mark is stale";
  if (scene.perched.contains(object.id()) !=
      (object.is(physics::State::perched) && object.is_resident())) {
    return "the list of the perched is stale";
  }
  return nullptr;
}

/// All that `manage` writes without telling the outbox.
struct ManagedFields {
  explicit ManagedFields(const Object& object) : states(object.states) {
    if (object.agent != nullptr) std::memcpy(agent.data(), object.agent, agent.size());
    if (object.animator != nullptr) {
      queued = {object.animator->queue.size(), object.animator->sequence.clips.size()};
    }
    if (object.extras && !object.extras->actions.empty()) {
      action_remaining = object.extras->actions.front().remaining;
    }
  }
  friend bool operator==(const ManagedFields&, const ManagedFields&) = default;

  std::array<std::byte, sizeof(physics::Agent)> agent{};
  physics::States states;
  float action_remaining = 0;
  std::array<std::size_t, 2> queued{};  ///< motions, and clips
};

const char* stale_view(const Scene& scene, const ObserverCache& cache) {
  const Object& object = scene.objects[cache.slot];
  const physics::Observer& observer = *object.extras->observer;
  if (cache.range != observer.range) return "its cached range is stale";
  const auto is_cached = [&](ObjectId id) {
    return std::ranges::find(cache.in_view, sweep_key(id)) != cache.in_view.end();
  };
  std::size_t in_view = is_cached(object.id()) ? 1 : 0;
  for (const physics::KnownObject& known : observer.known) {
    if (known.left_at != 0) continue;
    if (!is_cached(known.object.id)) return "its cached view lacks an object that it sees";
    ++in_view;
  }
  if (!cache.is_selective && in_view != cache.in_view.size())
    return "its cached view has an object that it does not see";
  const physics::Room* const room = scene.geometry.room(object.pose.cell);
  if (room == nullptr || !object.is_resident() || !room->has_visible_list) return nullptr;
  const std::span<const CellId> pvs = scene.visibility.rooms.find_pvs(room->id)->rooms();
  const auto is_in_pvs = [&](std::uint16_t low) {
    return std::ranges::binary_search(pvs, physics::cell_in(physics::landblock_of(room->id), low));
  };
  const bool is_whole = pvs.size() == room->visible.size() + 1;
  return is_whole && std::ranges::all_of(room->visible, is_in_pvs) ? nullptr
                                                                   : "its room's PVS is stale";
}

}  // namespace

Inconsistency find_stale_cache(const Scene& scene, const physics::Clock& clock) {
  for (Slot slot = 0; slot < scene.objects.slots(); ++slot) {
    const Object& object = scene.objects[slot];
    if (object.id() == 0) continue;
    if (const char* what = stale_derived_data(scene, slot)) return {object.id(), what};
    if (object.cache.flags.has(physics::CacheFlag::in_plot) &&
        !physics::plot_holds(object, scene.index.plots[slot], scene.geometry)) {
      return {object.id(), "its plot is stale"};
    }
    if (!scene.index.batches.is_busy(slot)) continue;  // waking it will invalidate its cache
    if (const char* part = physics::stale_part_of_cache(object, clock)) {
      return {object.id(), "its motion cache has stale ", part};
    }
  }
  return {};
}

Inconsistency find_skipped_work(Scene& scene, const physics::Clock& clock) {
  SpyOutbox outbox;
  const physics::RuleContext context{scene.geometry, scene, outbox, scene.scratch, clock};
  for (Slot slot = 0; slot < scene.objects.slots(); ++slot) {
    Object& object = scene.objects[slot];
    const bool is_visited =
        scene.index.batches.is_busy(slot) && scene.index.needs_manage[slot] != 0;
    if (is_visited || !object.is(physics::State::awake)) continue;
    const ManagedFields before(object);
    if (physics::manage(object, context) || outbox.used || ManagedFields(object) != before) {
      return {object.id(), "the manage phase skips it, but it has work to do"};
    }
  }
  return {};
}

Inconsistency find_stale_view(const Scene& scene) {
  for (const ObserverCache& cache : scene.visibility.observers) {
    if (const char* what = stale_view(scene, cache)) return {scene.objects[cache.slot].id(), what};
  }
  return {};
}

void abort_if_any(const Inconsistency& found) {
  if (found.what == nullptr) return;
  std::fprintf(stderr, "cellstep: object %u: %s%s\n", found.object, found.what, found.part);
  std::abort();
}

}  // namespace cellstep::detail

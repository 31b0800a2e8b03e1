#include "support/oracle.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "common/failure.hpp"
#include "core/commands/apply.hpp"
#include "core/commands/streaming.hpp"
#include "core/commands/upkeep.hpp"
#include "core/state/hash.hpp"
#include "core/tick/access.hpp"
#include "managers/targeting.hpp"
#include "placement/footing.hpp"
#include "queries/view.hpp"
#include "step/lifecycle.hpp"
#include "step/step.hpp"

namespace cellstep::test {

using physics::Object;
using physics::State;

void BruteForceScene::gather(const Position& /*center*/, float /*radius*/,
                             std::vector<const physics::Body*>& found) const {
  for (detail::Slot slot = 0; slot < objects.slots(); ++slot) {
    if (objects[slot].is_resident()) found.push_back(&objects[slot]);
  }
}

void BruteForceScene::gather_in(std::span<const CellId> cells, const Position& center, float radius,
                                std::vector<const physics::Body*>& found) const {
  // NOLINTNEXTLINE(bugprone-parent-virtual-call): the scene's own goes by the index
  ObjectLookup::gather_in(cells, center, radius, found);
}

Oracle::Oracle(const formats::Scenario& scenario)
    : scenario_(scenario), schedule_(scenario.script) {
  scene_.rules = scenario.rules;
  scene_.clock.rate = scenario.tick_rate;
  scene_.random.state = scenario.seed;
  for (const Landblock& block : scenario.landblocks)
    detail::publish(scene_, detail::Access::built(block));
  for (const CellId id : scenario.unpublished.cells) perform(formats::WithdrawCell{id});
  for (const LandblockId id : scenario.unpublished.landblocks)
    perform(formats::WithdrawLandblock{id});
  for (const auto& shape : scenario.shapes) must(detail::define_shape(scene_, shape.def));
  for (const MotionTable& table : scenario.motion_tables)
    must(detail::define_motion_table(scene_, detail::Access::built(table)));
  for (const formats::InitialObject& object : scenario.objects)
    detail::apply(scene_, {object.id, object.spawn()});
  scene_.outbox.log.entries.clear();
}

void Oracle::play_tick() {
  const formats::DueCommands& due = schedule_.at(scene_.clock.tick + 1);
  const std::span commands(due.commands);
  std::size_t done = 0;
  for (const auto& [after, command] : due.host) {
    detail::apply_all(scene_, commands.subspan(done, after - done));
    done = after;
    perform(command);
  }
  detail::apply_all(scene_, commands.subspan(done));
  detail::place_arrivals(scene_);
  for (const physics::Clock& clock : scene_.clock.next_tick(std::exchange(elapsed_, {})))
    step(clock);
  for (const auto& [id, slot] : scene_.objects.by_id()) {
    const Object& object = scene_.objects[slot];
    if (object.is(State::perched) && object.is_resident() &&
        physics::is_due_for_footing(id, scene_.clock.tick))
      detail::check_footing(scene_, slot);
  }
  detail::run_timers(scene_, scene_.clock.time());
  sightings_.clear();
  for (const auto& entry : scene_.objects.by_id()) observe(scene_.objects[entry.slot]);
  publish_events();
}

void Oracle::step(const physics::Clock& clock) {
  const physics::RuleContext context{scene_.geometry, scene_, scene_.outbox, scene_.scratch, clock};
  const std::vector<Object*> objects = in_sweep_order();
  detail::apply_viewer_gate(scene_);
  // These caches spare the rules some work, and the oracle spares them none.
  for (Object* object : objects) {
    if (object->extras) object->own_extras();
    object->may_await_target = true;
    object->touches_last_until = 0;
  }

  ++scene_.outbox.moment;
  std::vector<std::pair<Object*, Pose>> intents;
  for (Object* object : objects) {
    if (physics::takes_step(*object))
      intents.emplace_back(object, physics::steer(*object, context));
  }
  drain(context);

  ++scene_.outbox.moment;
  std::vector<const physics::Body*> everyone;
  scene_.gather({}, 0, everyone);
  for (const auto& [object, wanted] : intents) {
    physics::move(*object, wanted, everyone, context);
    scene_.carry_children(*object);
    if (!object->is_resident()) std::erase(everyone, object);
  }
  drain(context);

  ++scene_.outbox.moment;
  for (Object* object : objects) {
    if (object->is(State::awake)) physics::watch(*object, context);
  }
  drain(context);

  ++scene_.outbox.moment;
  std::vector<ObjectId> blips;
  for (Object* object : objects) {
    if (object->is(State::awake) && physics::manage(*object, context))
      blips.push_back(object->id());
    scene_.carry_children(*object);
  }
  drain(context);

  for (const Object* object : objects) scene_.waiters.update(*object);
  std::sort(blips.begin(), blips.end());
  for (const ObjectId id : blips)
    detail::blip(scene_, scene_.objects.slot_of(id), scene_.context_at(clock.now));
}

void Oracle::drain(const physics::RuleContext& context) {
  while (!scene_.outbox.mail.empty()) {
    auto round = std::exchange(scene_.outbox.mail, {});
    std::stable_sort(round.begin(), round.end(), [](const auto& a, const auto& b) {
      return std::tie(a.to, a.from.id) < std::tie(b.to, b.from.id);
    });
    ++scene_.outbox.moment;
    for (const physics::Mail& mail : round)
      physics::receive(scene_.objects[scene_.objects.slot_of(mail.to)], mail, context);
  }
}

void Oracle::observe(Object& observer) {
  if (!observer.extras || !observer.extras->observer) return;
  physics::Observer& memory = *observer.extras->observer;
  std::vector<CellId> rooms;
  if (const physics::Room* own = scene_.geometry.room(observer.pose.cell)) {
    rooms = scene_.geometry.visible_from(*own);
    rooms.push_back(own->id);
    std::sort(rooms.begin(), rooms.end());
  }
  const auto sees = [&](const Object& other, float range) {
    return &other != &observer && observer.is_resident() && other.is_resident() &&
           !memory.ignored.has(other.kind) &&
           physics::View{observer.position(), range, rooms}.holds(other, scene_.geometry);
  };

  constexpr double rounding = 1e-5;  // s
  const double now = scene_.clock.time();
  const auto first = static_cast<std::ptrdiff_t>(sightings_.size());
  std::map<ObjectId, physics::KnownObject> known;
  for (auto [handle, left_at] : memory.known) {
    const Object* other = scene_.resolve(handle);
    if (other != nullptr &&
        (other->presence == Presence::outside || memory.ignored.has(other->kind)))
      other = nullptr;
    if (other != nullptr && sees(*other, std::max(memory.range, memory.keep_range))) {
      known[handle.id] = {handle};
      continue;
    }
    if (left_at == 0) left_at = now;
    if (other != nullptr && now < left_at + memory.forget_after - rounding) {
      known[handle.id] = {handle, left_at};
    } else {
      sightings_.push_back({observer.id(), handle.id, false});
    }
  }
  for (const auto& [id, slot] : scene_.objects.by_id()) {
    if (known.contains(id) || !sees(scene_.objects[slot], memory.range)) continue;
    known[id] = {scene_.objects[slot].handle};
    sightings_.push_back({observer.id(), id, true});
  }
  std::stable_sort(sightings_.begin() + first, sightings_.end(),
                   [](const Sighting& a, const Sighting& b) { return a.object < b.object; });
  memory.known.clear();
  for (const auto& [id, other] : known) memory.known.push_back(other);
}

void Oracle::publish_events() {
  auto& raised = scene_.outbox.log.entries;
  std::stable_sort(raised.begin(), raised.end(), [](const auto& a, const auto& b) {
    return std::tie(a.event.object, a.moment, a.author) <
           std::tie(b.event.object, b.moment, b.author);
  });
  events_.clear();
  for (const auto& entry : raised) events_.push_back(entry.event);
  raised.clear();
}

std::vector<Object*> Oracle::in_sweep_order() {
  std::vector<Object*> objects;
  for (const auto& entry : scene_.objects.by_id()) objects.push_back(&scene_.objects[entry.slot]);
  std::sort(objects.begin(), objects.end(), [](const Object* a, const Object* b) {
    return a->id() * 2654435761U < b->id() * 2654435761U;
  });
  return objects;
}

void Oracle::perform(const formats::HostCommand& command) {
  using namespace formats;
  if (const auto* block = std::get_if<PublishLandblock>(&command)) {
    detail::publish(scene_, detail::Access::built(*scenario_.find_landblock(block->landblock)));
  } else if (const auto* room = std::get_if<PublishCell>(&command)) {
    const Landblock alone = must(Landblock::build(
        {.id = landblock_of(room->cell), .cells = {*scenario_.find_cell(room->cell)}}));
    detail::publish(scene_, detail::Access::built(alone));
  } else if (const auto* old_block = std::get_if<WithdrawLandblock>(&command)) {
    must(detail::withdraw_landblock(scene_, old_block->landblock));
  } else if (const auto* old_room = std::get_if<WithdrawCell>(&command)) {
    must(detail::withdraw_cell(scene_, old_room->cell));
  } else if (const auto* advance = std::get_if<Advance>(&command)) {
    elapsed_ = advance->elapsed;
  }
}

std::uint64_t Oracle::hash() const { return detail::hash_scene(scene_); }

}  // namespace cellstep::test

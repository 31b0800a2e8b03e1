#include "core/tick/sweeper.hpp"

#include "fast_path/cache_update.hpp"
#include "fast_path/room_walk.hpp"

namespace cellstep::detail {

using physics::FastPath;

namespace {

std::uint64_t micrometres(float metres) {
  return static_cast<std::uint64_t>(static_cast<std::int64_t>(metres * 1e6F));
}

}  // namespace

CELLSTEP_FLATTEN void Sweeper::prefetch(std::uint32_t intent_index) {
  const Object& object = run_[intent_index - first_intent_];
  physics::prefetch_cold_part(object);
  if (!physics::is_outdoor(object.pose.cell)) {
    physics::prefetch_room(object, scene_.geometry);
  } else if (const physics::Terrain* terrain = scene_.geometry.terrain(object.pose.cell)) {
    physics::prefetch(&terrain->plane(intents_[intent_index].triangle()));
  }
}

CELLSTEP_FLATTEN void Sweeper::sweep_isolated(std::span<const std::uint32_t> intent_indexes) {
  const physics::RuleContext context = job_.context;  // a copy, which no object can alias
  std::uint64_t path = 0;
  for (const std::uint32_t intent_index : intent_indexes) {
    path += micrometres(physics::commit_pose_only(run_[intent_index - first_intent_],
                                                  intents_[intent_index], context));
  }
  job_.data.swept += intent_indexes.size();
  job_.data.path_micrometres += path;
}

CELLSTEP_FLATTEN bool Sweeper::sweep_in_core(std::uint32_t intent_index, Slot slot, Slots others) {
  run_.upcoming.fetch(3);
  return walk(scene_.objects[slot], intents_[intent_index], others);
}

CELLSTEP_FLATTEN bool Sweeper::sweep_full(std::uint32_t intent_index, Slot slot, Slots others) {
  Object& object = scene_.objects[slot];
  const physics::Intent& intent = intents_[intent_index];
  physics::prefetch(object.touches.get(), sizeof(physics::Touches));
  const Position start = object.position();
  const Pose wanted{start.cell, intent.origin, intent.rotation};
  const bool sweeps = physics::needs_sweep(object, wanted);
  const bool was_perched = object.is(physics::State::perched);
  run_.upcoming.fetch(4);
  const float covered = physics::move(object, wanted, bodies(others), job_.context);
  if (sweeps) {
    ++job_.data.swept_fully;
    count(covered);
  }
  finish(object, start.cell);
  if (!object.is_resident() || object.is(physics::State::perched) != was_perched) {
    job_.data.unsettled.push_back(slot);
  }
  using physics::operator-;
  return covered <= physics::length(wanted.origin - start.origin);
}

bool Sweeper::is_clear(const Object& object, const physics::Intent& intent, Slots others) const {
  const float extent = object.extent(intent.rotation);
  bool blocked = false;
  for (const Slot other : others) {
    blocked |=
        physics::is_in_the_way(scene_.objects[other], object.pose.cell, intent.landing, extent);
  }
  return !blocked;
}

bool Sweeper::walk(Object& object, const physics::Intent& intent, Slots others) {
  const physics::RuleContext& context = job_.context;
  const CellId from = object.pose.cell;
  const FastPath fast_path = intent.fast_path();
  float covered = -1;
  if (fast_path == FastPath::none) {
    if (physics::is_outdoor(from)) return false;
    covered = physics::walk_in_room(object, {from, intent.origin, intent.rotation}, bodies(others),
                                    context);
  } else if (!is_clear(object, intent, others)) {
    return false;
  } else if (fast_path == FastPath::pose_only) {
    count(physics::commit_pose_only(object, intent, context));
    return true;
  } else if (fast_path == FastPath::same_triangle) {
    covered = physics::walk_same_triangle(object, intent, context);
  } else {
    covered = physics::walk_open_ground(object, intent, context);
  }
  if (covered < 0) return false;
  count(covered);
  finish(object, from, fast_path == FastPath::none ? physics::CacheFlags{} : intent.shadows());
  return true;
}

std::span<const Body* const> Sweeper::bodies(Slots slots) {
  std::vector<const Body*>& nearby = job_.worker.nearby;
  nearby.clear();
  for (const Slot slot : slots)
    physics::prefetch(&nearby.emplace_back(&scene_.objects[slot])->handle);
  return nearby;
}

void Sweeper::count(float covered) {
  ++job_.data.swept;
  job_.data.path_micrometres += micrometres(covered);
}

void Sweeper::finish(Object& object, CellId from, physics::CacheFlags shadows) {
  physics::update_contact_cache(object, from, job_.context.clock.now, shadows);
  if (object.extras) scene_.carry_children(object);
}

}  // namespace cellstep::detail

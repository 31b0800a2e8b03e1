#include "core/tick/sweeper.hpp"

#include "fast_path/cache_update.hpp"
#include "fast_path/crowd_walk.hpp"
#include "fast_path/manage_filter.hpp"
#include "fast_path/room_walk.hpp"

namespace cellstep::detail {

using physics::CacheFlag;
using physics::FastPath;

namespace {

std::uint64_t micrometres(float metres) {
  return static_cast<std::uint64_t>(static_cast<std::int64_t>(metres * 1e6F));
}

}  // namespace

CELLSTEP_FLATTEN void Sweeper::prefetch(const jobs::Mover& mover) {
  const Object& object = run_[mover.intent_index - first_intent_];
  const physics::Intent& intent = intents_[mover.intent_index];
  physics::prefetch_cold_part(object);
  if (physics::is_outdoor(object.pose.cell)) {
    if (const physics::Terrain* terrain = scene_.geometry.terrain(object.pose.cell)) {
      physics::prefetch(&terrain->plane(intent.triangle()));
    }
  } else if (intent.fast_path() == FastPath::none) {
    physics::prefetch_room(object, scene_.geometry);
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

CELLSTEP_FLATTEN bool Sweeper::sweep_in_core(const jobs::Mover& mover, Slots others) {
  run_.upcoming.fetch(3);
  const Slot slot = mover.item();
  Object& object = scene_.objects[slot];
  const physics::Intent& intent = intents_[mover.intent_index];
  const CellId from = object.pose.cell;
  Walk walk;
  if (intent.fast_path() == FastPath::none) {
    if (physics::is_outdoor(from)) return false;
    walk = walk_indoors(slot, intent.wanted_from(object.pose), others);
  } else if (!is_clear(object, intent, others)) {
    walk = walk_among(slot, intent, others);
  } else if (intent.fast_path() == FastPath::pose_only) {
    count(physics::commit_pose_only(object, intent, job_.context));
    return true;
  } else if (intent.fast_path() == FastPath::same_floor) {
    walk = {physics::walk_same_floor(object, intent, job_.context), intent.place()};
  } else {
    walk = {physics::walk_open_ground(object, intent, job_.context), intent.place()};
  }
  if (walk.covered < 0) return false;
  count(walk.covered);
  finish(mover, object, from, walk.place);
  return true;
}

CELLSTEP_FLATTEN bool Sweeper::sweep_full(const jobs::Mover& mover, Slots others) {
  const Slot slot = mover.item();
  Object& object = scene_.objects[slot];
  physics::prefetch(object.touches.get(), sizeof(physics::Touches));
  const Position start = object.position();
  const Pose wanted = intents_[mover.intent_index].wanted_from(object.pose);
  const bool sweeps = physics::needs_sweep(object, wanted);
  const bool was_perched = object.is(physics::State::perched);
  run_.upcoming.fetch(4);
  const float covered = physics::move(object, wanted, bodies(others), job_.context);
  if (sweeps) {
    ++job_.data.swept_fully;
    count(covered);
  }
  finish(mover, object, start.cell);
  if (!object.is_resident() || object.is(physics::State::perched) != was_perched) {
    job_.data.unsettled.push_back(slot);
  }
  using physics::operator-;
  const float range = physics::length(wanted.origin - start.origin) + physics::core_slack;
  return physics::horizontal_squared(physics::offset(start, object.position())) <= range * range;
}

physics::IndexList Sweeper::filter_for_manage() {
  physics::IndexList needs_manage;
  physics::filter_for_manage(run_, physics::stamp_of(job_.context.clock.now), needs_manage);
  return needs_manage;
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

/// For a walker whose landing is known, but not clear.
Sweeper::Walk Sweeper::walk_among(Slot slot, const physics::Intent& intent, Slots others) {
  Object& object = scene_.objects[slot];
  const Pose wanted = intent.wanted_from(object.pose);
  physics::prefetch(object.touches.get(), sizeof(physics::Touches));
  if (physics::is_outdoor(wanted.cell)) {
    return {physics::walk_in_outdoor_cell(object, wanted, bodies(others), job_.context)};
  }
  return {
      physics::walk_in_plot(object, scene_.index.plots[slot], wanted, bodies(others), job_.context),
      {CacheFlag::in_plot}};
}

/// For one that has no plot, or is leaving it.
Sweeper::Walk Sweeper::walk_indoors(Slot slot, const Pose& wanted, Slots others) {
  Object& object = scene_.objects[slot];
  if (!physics::walks_plainly(object) || !physics::needs_sweep(object, wanted)) return {};
  const physics::Bodies nearby = bodies(others);
  if (const auto plot = physics::find_plot(object, wanted.origin, scene_.geometry);
      plot && physics::is_upright(wanted.rotation)) {
    const float covered = physics::walk_in_plot(object, *plot, wanted, nearby, job_.context);
    if (covered >= 0) scene_.index.plots[slot] = *plot;
    return {covered, {CacheFlag::in_plot}};
  }
  return {physics::walk_in_room(object, wanted, nearby, job_.context)};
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

void Sweeper::finish(const jobs::Mover& mover, Object& object, CellId from,
                     physics::CacheFlags place) {
  physics::update_contact_cache(object, from, job_.context.clock.now, place);
  if (object.pose.cell != from) mover.batch->tag[mover.member] = object.pose.cell;
  if (object.extras) scene_.carry_children(object);
}

bool LateSweeper::sweep_in_core(const jobs::Mover& mover, Sweeper::Slots others) {
  const bool went = sweeper_.sweep_in_core(mover, others);
  if (went) add(mover.item());
  return went;
}

bool LateSweeper::sweep_full(const jobs::Mover& mover, Sweeper::Slots others) {
  const bool keeps_to_core = sweeper_.sweep_full(mover, others);
  add(mover.item());
  return keeps_to_core;
}

void LateSweeper::add(Slot slot) {
  slots_[run_.size] = slot;
  run_.objects[run_.size] = &scene_.objects[slot];
  run_.shapes[run_.size] = scene_.objects[slot].shape;
  if (++run_.size == slots_.size()) flush();
}

void LateSweeper::flush() {
  if (run_.size == 0) return;
  run_.objects.pad(run_.size);
  run_.shapes.pad(run_.size);
  for (const std::size_t index : sweeper_.filter_for_manage()) {
    scene_.index.needs_manage[slots_[index]] = 1;
  }
  run_.size = 0;
}

}  // namespace cellstep::detail

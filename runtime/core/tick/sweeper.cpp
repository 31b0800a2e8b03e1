#include "core/tick/sweeper.hpp"

#include "fast_path/cache_update.hpp"
#include "fast_path/crowd_walk.hpp"
#include "fast_path/manage_filter.hpp"
#include "fast_path/plot_walk.hpp"
#include "fast_path/room_walk.hpp"

namespace cellstep::detail {

using physics::CacheFlag;
using physics::FastPath;

namespace {

constexpr std::size_t filtered_at_once = 32;  // so that they are still in the nearest cache

std::uint64_t micrometres(float metres) {
  return static_cast<std::uint64_t>(static_cast<std::int64_t>(metres * 1e6F));
}

}  // namespace

CELLSTEP_FLATTEN void Sweeper::sweep_isolated(std::span<const jobs::Mover> movers) {
  const physics::RuleContext context = job_.context;  // a copy, which no object can alias
  std::uint64_t path = 0;
  for (const jobs::Mover& mover : movers) {
    upcoming.fetch(1);
    path += micrometres(
        physics::commit_pose_only(objects_[mover.item()], intents_[mover.intent_index], context));
  }
  job_.data.swept += movers.size();
  job_.data.path_micrometres += path;
}

CELLSTEP_FLATTEN bool Sweeper::sweep_in_core(const jobs::Mover& mover, Slots others) {
  upcoming.fetch(3);
  const Slot slot = mover.item();
  Object& object = objects_[slot];
  const physics::Intent& intent = intents_[mover.intent_index];
  const CellId from = object.pose.cell;
  Walk walk;
  bool is_as_planned = false;
  if (intent.fast_path() == FastPath::none) {
    upcoming.fetch(8);
    walk = walk_unplanned(slot, intent.wanted_from(object.pose), others);
  } else if (!is_clear(object, intent, others)) {
    upcoming.fetch(6);
    walk = walk_among(slot, intent, others);
  } else if (intent.fast_path() == FastPath::pose_only) {
    count(physics::commit_pose_only(object, intent, job_.context));
    return true;
  } else if (intent.fast_path() == FastPath::same_floor) {
    walk = {physics::walk_same_floor(object, intent, job_.context), intent.place()};
    is_as_planned = true;
  } else {
    walk = {physics::walk_open_ground(object, intent, job_.context), intent.place()};
  }
  if (walk.covered < 0) return false;
  if (!is_as_planned) upcoming.fetch(6);
  count(walk.covered);
  finish(mover, object, from, walk.place);
  if (!is_as_planned) filter_later(slot);
  return true;
}

CELLSTEP_FLATTEN bool Sweeper::sweep_full(const jobs::Mover& mover, Slots others) {
  const Slot slot = mover.item();
  Object& object = objects_[slot];
  const Position start = object.position();
  const Pose wanted = intents_[mover.intent_index].wanted_from(object.pose);
  const bool sweeps = physics::needs_sweep(object, wanted);
  const bool had_plot = object.cache.flags.has(CacheFlag::in_plot);
  const Contact floor = object.contact();
  const bool was_perched = object.is(physics::State::perched);
  upcoming.fetch(12);
  const float covered = physics::move(object, wanted, bodies(others), job_.context);
  if (sweeps) {
    ++job_.data.swept_fully;
    count(covered);
  }
  physics::CacheFlags place;
  place.set(CacheFlag::in_plot,
            had_plot && physics::is_still_in(scene_.index.plots[slot], object, floor));
  finish(mover, object, start.cell, place);
  filter_later(slot);
  if (!object.is_resident() || object.is(physics::State::perched) != was_perched) {
    job_.data.unsettled.push_back(slot);
  }
  using physics::operator-;
  const float range = physics::length(wanted.origin - start.origin) + physics::core_slack;
  return physics::horizontal_squared(physics::offset(start, object.position())) <= range * range;
}

bool Sweeper::is_clear(const Object& object, const physics::Intent& intent, Slots others) const {
  const float extent = object.extent(intent.rotation);
  const bool in_plot = intent.place().has(CacheFlag::in_plot);
  return std::ranges::none_of(others, [&](Slot slot) {
    const Body& other = objects_[slot];
    return physics::is_in_the_way(other, object.pose.cell, intent.landing, extent) &&
           (!in_plot || physics::may_meet_in_plot(other, object, intent.landing));
  });
}

/// For a walker whose landing is known, but not clear.
Sweeper::Walk Sweeper::walk_among(Slot slot, const physics::Intent& intent, Slots others) {
  Object& object = objects_[slot];
  const Pose wanted = intent.wanted_from(object.pose);
  if (physics::is_outdoor(wanted.cell)) {
    return {physics::walk_in_outdoor_cell(object, wanted, bodies(others), job_.context)};
  }
  return {
      physics::walk_in_plot(object, scene_.index.plots[slot], wanted, bodies(others), job_.context),
      {CacheFlag::in_plot}};
}

/// For one whose landing steering could not tell.
Sweeper::Walk Sweeper::walk_unplanned(Slot slot, const Pose& wanted, Slots others) {
  Object& object = objects_[slot];
  if (!physics::walks_plainly(object) || !physics::needs_sweep(object, wanted)) return {};
  if (physics::is_steered_to_a_halt(object, wanted)) {
    return {physics::move(object, wanted, {}, job_.context),
            among(object.cache.flags, physics::place_flags)};
  }
  if (!physics::is_upright(wanted.rotation) || !physics::is_upright(object.pose.rotation))
    return {};
  const physics::Bodies nearby = bodies(others);
  if (physics::is_outdoor(wanted.cell)) {
    return {physics::walk_in_outdoor_cell(object, wanted, nearby, job_.context)};
  }
  physics::Plot& plot = scene_.index.plots[slot];
  if (object.cache.flags.has(CacheFlag::in_plot) && plot.holds(wanted.origin)) {
    return {physics::walk_in_plot(object, plot, wanted, nearby, job_.context),
            {CacheFlag::in_plot}};
  }
  if (const auto covered = physics::walk_into_plot(object, plot, wanted, nearby, job_.context)) {
    return {*covered, {CacheFlag::in_plot}};
  }
  return {physics::walk_in_room(object, wanted, nearby, job_.context)};
}

std::span<const Body* const> Sweeper::bodies(Slots slots) {
  std::vector<const Body*>& nearby = job_.worker.nearby;
  nearby.clear();
  for (const Slot slot : slots) physics::prefetch(&nearby.emplace_back(&objects_[slot])->handle);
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
  if (object.extras_with(physics::Extra::children)) scene_.carry_children(object);
}

void Sweeper::filter_later(Slot slot) {
  const std::size_t index = unfiltered_.size++;
  unfiltered_slots_[index] = slot;
  unfiltered_.objects[index] = &objects_[slot];
  unfiltered_.shapes[index] = objects_[slot].shape;
  if (unfiltered_.size == filtered_at_once) flush();
}

void Sweeper::flush() {
  if (unfiltered_.size == 0) return;
  unfiltered_.objects.pad(unfiltered_.size);
  unfiltered_.shapes.pad(unfiltered_.size);
  physics::IndexList needs_manage;
  physics::filter_swept(unfiltered_, physics::stamp_of(job_.context.clock.now), needs_manage);
  for (const std::size_t index : needs_manage)
    scene_.index.needs_manage[unfiltered_slots_[index]] = 1;
  unfiltered_.size = 0;
}

}  // namespace cellstep::detail

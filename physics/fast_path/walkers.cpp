#include "fast_path/walkers.hpp"

#include "animation/animator.hpp"
#include "fast_path/cache_update.hpp"
#include "fast_path/clutter.hpp"
#include "fast_path/manage_filter.hpp"
#include "managers/sticky.hpp"
#include "space/grid.hpp"

namespace cellstep::physics {

CELLSTEP_FLATTEN const SteerResult& Walkers::steer(ObjectRun& run, const HomeBlock& home,
                                                   Intent* intents, const RuleContext& context) {
  table_.steered.intents = intents;
  find_gait_offsets(run, table_, context.clock.quantum);
  if (table_.animated.size > 0) play_sequences(run, context.clock.quantum);
  for (const std::size_t place : table_.unusual_offsets) offset_plainly(place, run[place], context);
  follow_targets(run, context);

  apply_leashes(run);
  find_wanted_poses(run, table_, home.id);
  find_landings(run, table_, home, stamp_of(context.clock.now));
  for (const std::size_t place : table_.near_clutter) {
    if (!may_meet_clutter(run[place], intents[place], context.geometry)) continue;
    intents[place].packed = 0;
    table_.steered.sweep_kind[place] = static_cast<std::int32_t>(SweepKind::general);
  }
  for (const std::size_t place : table_.turners) {
    run[place].pose.rotation = intents[place].rotation;
    run[place].reported_velocity = {};
  }
  for (const std::size_t place : table_.unusual_moves) finish_plainly(place, run[place], context);
  filter_planned(run, table_, context.clock.quantum, stamp_of(context.clock.now));
  return table_.steered;
}

/// As `animation_offset`, for steps that are sure to note nothing.
CELLSTEP_FLATTEN CELLSTEP_OUT_OF_LINE void Walkers::play_sequences(ObjectRun& run, float quantum) {
  Notes none;
  for (const std::size_t place : table_.animated) {
    const Object& object = run[place];
    Sequence& sequence = object.cache.animator->sequence;
    Offset offset;
    if (!advance_within_clip(sequence, quantum, offset)) [[unlikely]] {
      if (!is_uneventful(sequence)) {
        table_.unusual_offsets.add(place, 1);
        continue;
      }
      offset = advance(sequence, quantum, none);
    }
    table_.offsets.set(place, {offset.translation * object.scale, offset.turn});
    if (object.cache.flags.has(CacheFlag::stuck)) table_.stuck.add(place, 1);
    if (object.cache.flags.has(CacheFlag::leashed)) table_.leashed.add(place, 1);
  }
}

void Walkers::apply_leashes(const ObjectRun& run) {
  for (const std::size_t place : table_.leashed) {
    Offset offset = table_.offsets.get(place);
    run[place].extras->constraint.apply(offset, run[place].is(State::contact));
    table_.offsets.translation.set(place, offset.translation);
  }
}

void Walkers::follow_targets(ObjectRun& run, const RuleContext& context) {
  const std::size_t count = table_.stuck.size;
  if (count == 0) return;
  for (std::size_t index = 0; index < count; ++index) {
    Object& object = run[table_.stuck.places[index]];
    const Body*& target = object.cache.stick.target;
    if (target == nullptr) [[unlikely]]
      target = live_sticky_target(*object.agent, context);
    prefetch_part(target, offsetof(Body, handle), sizeof(Handle));
    stuck_.objects[index] = &object;
    stuck_.shapes[index] = object.shape;
    stuck_.targets[index] = target != nullptr ? target : &object;
  }
  stuck_.size = count;
  stuck_.objects.pad(count);
  stuck_.shapes.pad(count);
  stuck_.targets.pad(count);
  find_sticky_offsets(stuck_, context.clock.quantum);
  // A target's slot may have been reused. That is checked last, once its handle has been fetched.
  for (std::size_t index = 0; index < count; ++index) {
    const std::size_t place = table_.stuck.places[index];
    MotionCache::Stick& stick = run[place].cache.stick;
    Offset offset = stuck_.offsets.get(index);
    if (stick.target == nullptr || stick.target->handle != stick.handle() ||
        stick.target->pose.cell == 0) [[unlikely]] {
      stick.target = nullptr;
      apply_sticky(run[place], offset, context);
    }
    table_.offsets.set(place, offset);
  }
}

CELLSTEP_FLATTEN CELLSTEP_OUT_OF_LINE void Walkers::offset_plainly(std::size_t place,
                                                                   Object& object,
                                                                   const RuleContext& context) {
  table_.offsets.set(place, steer_offset(object, context));
  if (!object.cache.flags.has(CacheFlag::valid)) rebuild_cache(object, context.clock);
}

CELLSTEP_FLATTEN CELLSTEP_OUT_OF_LINE void Walkers::finish_plainly(std::size_t place,
                                                                   Object& object,
                                                                   const RuleContext& context) {
  SteerResult& steered = table_.steered;
  Intent& intent = steered.intents[place];
  Pose wanted{object.pose.cell, intent.origin, intent.rotation};
  finish_steering(object, wanted, context);
  intent = {.origin = wanted.origin, .rotation = wanted.rotation};
  table_.rotation.set(place, wanted.rotation);
  steered.reach[place] = grid_radius(reach_of(object, wanted));
  steered.core[place] = grid_radius(moving_extent(object, wanted.rotation) +
                                    length(wanted.origin - object.pose.origin));
  const bool moves = needs_sweep(object, wanted) || object.is(State::wants_solid) ||
                     !same_bits(wanted.rotation, object.pose.rotation);
  steered.sweep_kind[place] =
      static_cast<std::int32_t>(moves ? SweepKind::general : SweepKind::done);
  if (!moves && object.is(State::awake)) object.reported_velocity = {};
}

CELLSTEP_FLATTEN float walk_open_ground(Object& object, const Intent& intent,
                                        const RuleContext& context) {
  const WorldGeometry& geometry = context.geometry;
  const Pose pose{cell_of_triangle(object.pose.cell, intent.triangle()), intent.landing,
                  intent.rotation};
  if (heeds_barriers(object) && pose.cell != object.pose.cell &&
      is_barred(object.id(), object.pose.cell, pose.cell, geometry, context.others)) {
    return -1;
  }
  const ShapeDef& shape = object.shape->def;
  std::array<Sphere, 2> spheres;
  const std::size_t count = std::min(shape.spheres.size(), spheres.size());
  for (std::size_t index = 0; index < count; ++index) {
    const Sphere& sphere = shape.spheres[index];
    spheres[index] = {pose.origin + rotate(pose.rotation, sphere.center * object.scale),
                      sphere.radius * object.scale};
  }
  CellList cells;
  list_outdoor_cells(pose.cell, std::span(spheres).first(count), cells);
  const auto is_cluttered = [&](CellId cell) { return geometry.is_cluttered(cell); };
  if ((is_cluttered(object.pose.cell) || std::ranges::any_of(cells, is_cluttered)) &&
      may_meet_clutter(object, intent, geometry)) {
    return -1;
  }

  const float covered = report_velocity(object, pose.position(), context.clock.quantum);
  const Contact contact{geometry.terrain(pose.cell)->plane(intent.triangle()), pose.cell};
  commit(object, pose, FloorOnly{contact}, cells, context);
  return covered;
}

CELLSTEP_FLATTEN float walk_same_floor(Object& object, const Intent& intent,
                                       const RuleContext& context) {
  return walk_within_cell<CommitScope::latches>(object, intent, context);
}

}  // namespace cellstep::physics

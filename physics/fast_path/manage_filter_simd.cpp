#include "fast_path/manage_filter.hpp"
#include "math/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fast_path/manage_filter_simd.cpp"
#include <hwy/foreach_target.h>
// This must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cellstep::physics::HWY_NAMESPACE {

#include "fast_path/object_simd.inl"

namespace {

/// How some objects end their step.
struct Ending {
  Vec3 origin;
  Quat rotation;
  Vec3 velocity;
};

/// Whether `serve_travel` would change nothing, for a quiet traveller.
HWY_INLINE Mask keeps_travelling(const Gather<Object>& objects, const Gather<Shape>& shapes,
                                 const Ending& ending) {
  const MotionCache& cache = objects->cache;
  const IntV flags = objects[cache.flags];
  // The bits of a stick, taken for floats, would be slow to multiply.
  const auto cached = [&](const float& field) HWY_ATTR {
    return select(has(flags, CacheFlag::travels), objects[field], FloatV(0.0F));
  };
  const auto& [goal, limit, goal_size] = cache.move;
  const Vec3 towards =
      select(has(flags, CacheFlag::travels), objects[goal], Vec3{0.0F, 0.0F, 0.0F}) - ending.origin;
  const IntV held = select(has(flags, CacheFlag::rightwards), Motion::turn_right,
                           or_zero(has(flags, CacheFlag::leftwards), Motion::turn_left));
  const IntV steering = steering_for(ending.rotation, towards, has(flags, CacheFlag::flees));

  const FloatV scale = objects[objects->scale];
  const CylinderSize own{shapes[shapes->def.radius] * scale, shapes[shapes->def.height] * scale};
  const CylinderSize other{cached(goal_size.radius), cached(goal_size.height)};
  const FloatV distance = select(has(flags, CacheFlag::by_cylinders),
                                 cylinder_distance(towards, own, other), length(towards));
  const FloatV speed = length(ending.velocity);
  const Mask changes =
      either(either(either(is_still(speed), speed > max_filtered_speed),
                    has_arrived(has(flags, CacheFlag::retreats), distance, cached(limit))),
             both(has(flags, CacheFlag::chases),
                  outdates_look_ahead(distance, speed, objects[cache.look_ahead])));
  return unless(equal(steering, held), changes);
}

HWY_INLINE Mask needs_managing(const SimdCursor& simd, const ObjectRun& run, const Ending& ending,
                               TimeStamp now) {
  const Gather objects = simd.gather(run.objects);
  const IntV flags = objects[objects->cache.flags];
  const FloatV heading =
      select(has(flags, CacheFlag::turns), objects[objects->cache.move.limit], FloatV(0.0F));
  const Mask keeps_turning =
      is_far_from_turned(ending.rotation, heading, has(flags, CacheFlag::rightwards));
  const Mask move_changes =
      either(unless(has(flags, CacheFlag::turns), keeps_turning),
             unless(has(flags, CacheFlag::travels),
                    keeps_travelling(objects, simd.gather(run.shapes), ending)));
  const Mask idles = both(has(flags, CacheFlag::may_idle), is_zero(ending.velocity));
  const Mask quiet =
      both(has(flags, CacheFlag::skips_manage), is_before(now, objects[objects->cache.due]));
  return negated(unless(quiet, either(move_changes, idles)));
}

}  // namespace

HWY_FLATTEN void filter_planned(ObjectRun& run, WalkerTable& table, float quantum, TimeStamp now) {
  SteerResult& steered = table.steered;
  steered.needs_manage.size = 0;
  for (SimdCursor simd{run.size}; simd.remain(); simd.advance()) {
    run.upcoming.fetch(share(2));
    const Mask walks = simd.get(table.keeps_floor);
    const Vec3 start = simd.get(table.start);
    const Vec3 end = select(walks, simd.get(table.end), start);
    const Ending ending{end, simd.get(table.rotation), (end - start) * (1 / quantum)};
    const Mask is_planned = either(walks, equal(simd.get(steered.sweep_kind), SweepKind::done));
    simd.pick(steered.needs_manage, both(is_planned, needs_managing(simd, run, ending, now)));
  }
}

HWY_FLATTEN void filter_swept(const ObjectRun& run, TimeStamp now, IndexList& needs_manage) {
  needs_manage.size = 0;
  for (SimdCursor simd{run.size}; simd.remain(); simd.advance()) {
    const Gather objects = simd.gather(run.objects);
    const Ending ending{objects[objects->pose.origin], objects[objects->pose.rotation],
                        objects[objects->reported_velocity]};
    simd.pick(needs_manage, needs_managing(simd, run, ending, now));
  }
}

}  // namespace cellstep::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cellstep::physics {

HWY_EXPORT(filter_planned);
HWY_EXPORT(filter_swept);

void filter_planned(ObjectRun& run, WalkerTable& table, float quantum, TimeStamp now) {
  HWY_DYNAMIC_DISPATCH(filter_planned)(run, table, quantum, now);
}

void filter_swept(const ObjectRun& run, TimeStamp now, IndexList& needs_manage) {
  HWY_DYNAMIC_DISPATCH(filter_swept)(run, now, needs_manage);
}

}  // namespace cellstep::physics
#endif

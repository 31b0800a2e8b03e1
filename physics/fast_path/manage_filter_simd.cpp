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

/// Whether `serve_travel` would change nothing, for a quiet traveller.
HWY_INLINE Mask keeps_travelling(const Gather<Object>& objects, const Gather<Shape>& shapes) {
  const MotionCache& cache = objects->cache;
  const IntV flags = objects[cache.flags];
  const Vec3 towards = objects[cache.goal] - objects[objects->pose.origin];
  const IntV held = select(has(flags, CacheFlag::rightwards), Motion::turn_right,
                           or_zero(has(flags, CacheFlag::leftwards), Motion::turn_left));
  const IntV steering =
      steering_for(objects[objects->pose.rotation], towards, has(flags, CacheFlag::flees));

  const FloatV scale = objects[objects->scale];
  const CylinderSize own{shapes[shapes->def.radius] * scale, shapes[shapes->def.height] * scale};
  const CylinderSize other{objects[cache.goal_size.radius], objects[cache.goal_size.height]};
  const FloatV distance = select(has(flags, CacheFlag::by_cylinders),
                                 cylinder_distance(towards, own, other), length(towards));
  const FloatV speed = length(objects[objects->reported_velocity]);
  const Mask changes =
      either(either(either(is_still(speed), speed > max_filtered_speed),
                    has_arrived(has(flags, CacheFlag::retreats), distance, objects[cache.limit])),
             both(has(flags, CacheFlag::chases),
                  outdates_look_ahead(distance, speed, objects[cache.look_ahead])));
  return unless(equal(steering, held), changes);
}

}  // namespace

HWY_FLATTEN void filter_for_manage(ObjectRun& run, TimeStamp now, IndexList& needs_manage) {
  needs_manage.size = 0;
  for (SimdCursor simd{run.size}; simd.remain(); simd.advance()) {
    run.upcoming.fetch(share(4));
    const Gather objects = simd.gather(run.objects);
    const IntV flags = objects[objects->cache.flags];
    const Mask keeps_turning =
        is_far_from_turned(objects[objects->pose.rotation], objects[objects->cache.limit],
                           has(flags, CacheFlag::rightwards));
    const Mask move_changes = either(
        unless(has(flags, CacheFlag::turns), keeps_turning),
        unless(has(flags, CacheFlag::travels), keeps_travelling(objects, simd.gather(run.shapes))));
    const Mask idles =
        both(has(flags, CacheFlag::may_idle), is_zero(objects[objects->reported_velocity]));
    const Mask quiet =
        both(has(flags, CacheFlag::skips_manage), is_before(now, objects[objects->cache.due]));
    simd.pick(needs_manage, negated(unless(quiet, either(move_changes, idles))));
  }
}

}  // namespace cellstep::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cellstep::physics {

HWY_EXPORT(filter_for_manage);

void filter_for_manage(ObjectRun& run, TimeStamp now, IndexList& needs_manage) {
  HWY_DYNAMIC_DISPATCH(filter_for_manage)(run, now, needs_manage);
}

}  // namespace cellstep::physics
#endif

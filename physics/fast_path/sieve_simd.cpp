#include "fast_path/sieve.hpp"
#include "math/lanes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fast_path/sieve_simd.cpp"
#include <hwy/foreach_target.h>
// This must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cellstep::physics::HWY_NAMESPACE {

#include "fast_path/object_lanes.inl"

namespace {

/// Whether `serve_travel` would change nothing, for a quiet traveller.
HWY_INLINE Mask keeps_travelling(const Gather<Object>& objects, const Gather<Shape>& shapes) {
  const Cruise& cruise = objects->cruise;
  const Whole traits = objects[cruise.traits];
  const Vec3 towards = objects[cruise.goal] - objects[objects->pose.origin];
  const Whole held = select(has(traits, Trait::rightwards), Motion::turn_right,
                            or_zero(has(traits, Trait::leftwards), Motion::turn_left));
  const Whole steering =
      steering_for(objects[objects->pose.rotation], towards, has(traits, Trait::flees));

  const Real scale = objects[objects->scale];
  const Bulk own{shapes[shapes->def.radius] * scale, shapes[shapes->def.height] * scale};
  const Bulk other{objects[cruise.goal_bulk.radius], objects[cruise.goal_bulk.height]};
  const Real distance =
      select(has(traits, Trait::by_bulk), cylinder_distance(towards, own, other), length(towards));
  const Real speed = length(objects[objects->reported_velocity]);
  const Mask changes =
      either(either(is_still(speed),
                    has_arrived(has(traits, Trait::retreats), distance, objects[cruise.limit])),
             both(has(traits, Trait::chases),
                  outdates_look_ahead(distance, speed, objects[cruise.look_ahead])));
  return unless(equal(steering, held), changes);
}

}  // namespace

HWY_FLATTEN void pick_eventful(ObjectRun& run, Stamp now, Picks& eventful) {
  eventful.size = 0;
  for (Lanes lanes{run.size}; lanes.remain(); lanes.advance()) {
    run.upcoming.fetch(share(4));
    const Gather objects = lanes.gather(run.objects);
    const Whole traits = objects[objects->cruise.traits];
    const Mask keeps_turning =
        is_far_from_turned(objects[objects->pose.rotation], objects[objects->cruise.limit],
                           has(traits, Trait::rightwards));
    const Mask move_changes = either(
        unless(has(traits, Trait::turns), keeps_turning),
        unless(has(traits, Trait::travels), keeps_travelling(objects, lanes.gather(run.shapes))));
    const Mask idles =
        both(has(traits, Trait::may_idle), is_zero(objects[objects->reported_velocity]));
    const Mask quiet =
        both(has(traits, Trait::quiet), is_before(now, objects[objects->cruise.due]));
    lanes.pick(eventful, negated(unless(quiet, either(move_changes, idles))));
  }
}

}  // namespace cellstep::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cellstep::physics {

HWY_EXPORT(pick_eventful);

void pick_eventful(ObjectRun& run, Stamp now, Picks& eventful) {
  HWY_DYNAMIC_DISPATCH(pick_eventful)(run, now, eventful);
}

}  // namespace cellstep::physics
#endif

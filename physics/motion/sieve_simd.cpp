// Finds, a register at a time, the objects that `manage` would leave as they are. It only reads.
#include "math/lanes.hpp"
#include "motion/sieve.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/sieve_simd.cpp"
#include <hwy/foreach_target.h>
// This must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cellstep::physics::HWY_NAMESPACE {

#include "motion/object_lanes.inl"

namespace {

using Nodes = EnumSet<MoveNode>;

/// Whether `serve_turn` would change nothing.
HWY_INLINE Mask keeps_turning(const Gather<Object>& objects, const Gather<Agent>& agents) {
  const MoveTo& move = agents->move;
  const Whole motion = agents[move.motion];
  const Real wanted = select(matches(agents[move.nodes], Nodes{MoveNode::opening_turn}),
                             agents[move.opening_heading], agents[move.final_heading]);
  return unless(is_far_from_turned(objects[objects->pose.rotation], wanted,
                                   equal(motion, Motion::turn_right)),
                equal(motion, Motion::none));
}

/// Whether `serve_travel` would change nothing, with no motion pending.
HWY_INLINE Mask keeps_travelling(const Gather<Object>& objects, const Gather<Agent>& agents,
                                 const Gather<Shape>& shapes, const Clock& clock) {
  const MoveTo& move = agents->move;
  const Position position = position_in(objects, objects->pose);
  const Vec3 towards = offset(position, position_in(agents, move.goal));
  const Mask retreating = agents[move.retreating];
  const Mask flees = both(retreating, equal(agents[move.motion], Motion::forward));
  const Whole steering = steering_for(objects[objects->pose.rotation], towards, flees);

  const Real scale = objects[objects->scale];
  const Bulk own{shapes[shapes->def.radius] * scale, shapes[shapes->def.height] * scale};
  const Bulk other{agents[move.goal_bulk.radius], agents[move.goal_bulk.height]};
  const Real distance = select(agents[move.options.use_spheres],
                               cylinder_distance(towards, own, other), length(towards));
  const Real speed = length(objects[objects->reported_velocity]);
  const Real still_for = agents[move.still_for];
  const Real fail_distance = agents[move.options.fail_distance];

  Mask changes = either(
      has_arrived(retreating, distance, agents[move.options.distance],
                  agents[move.options.min_distance]),
      both(equal(agents[move.kind], MoveKind::to_object),
           outdates_look_ahead(distance, speed, agents[agents->watcher.quantum])));
  if (any(fail_distance < std::numeric_limits<float>::max())) {
    changes =
        either(changes, length(offset(position_in(agents, move.start), position)) > fail_distance);
  }
  return all_of(negated(either(changes, agents[move.failing])),
                equal(steering, agents[move.steering]),
                equal(bits_of(still_for_after(still_for, speed, clock.quantum)), bits_of(still_for)),
                agents[move.marks.recent_time].is_at_least(clock.now - progress_interval));
}

}  // namespace

HWY_FLATTEN void sift(const RunParts& parts, const Clock& clock, Picks& eventful,
                               Upcoming& upcoming) {
  MaskColumn travels_on;
  for (Lanes lanes{parts.size}; lanes.remain(); lanes.advance()) {
    upcoming.fetch(share(2), sizeof(Agent));
    lanes.put(travels_on, keeps_travelling(lanes.gather(parts.objects), lanes.gather(parts.agents),
                                           lanes.gather(parts.shapes), clock));
  }
  eventful.size = 0;
  for (Lanes lanes{parts.size}; lanes.remain(); lanes.advance()) {
    upcoming.fetch(share(1), sizeof(Agent));
    const Gather objects = lanes.gather(parts.objects);
    const Gather agents = lanes.gather(parts.agents);
    const Whole states = objects[objects->states];
    const Whole nodes = agents[agents->move.nodes];
    const Mask travels = matches(nodes, Nodes{MoveNode::travel}, {MoveNode::opening_turn});
    const Mask move_goes_on =
        either(either(equal(nodes, 0), matches(states, {}, States{State::contact})),
               either(both(travels, lanes.get(travels_on)),
                      unless(keeps_turning(objects, agents), travels)));
    const Mask is_free = equal(agents[agents->sticky.target.id], 0);
    const Mask stick_goes_on = either(is_free, agents[agents->sticky.deadline].is_at_least(clock.now));
    const Mask may_be_idle = all_of(is_free, equal(agents[agents->move.kind], MoveKind::none),
                                    is_zero(objects[objects->reported_velocity]),
                                    is_zero(agents[agents->gait.turn.rate]));
    const Mask may_time_out =
        negated(either(equal(agents[agents->watcher.target.id], 0), agents[agents->watcher.answered]));
    const Mask quiet =
        all_of(lanes.get(parts.is_common), matches(states, States{State::awake}, {State::dozing}),
               move_goes_on, stick_goes_on, negated(may_time_out),
               negated(either(may_be_idle, agents[agents->gait.marker_pending])));
    lanes.pick(eventful, negated(quiet));
  }
}

}  // namespace cellstep::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cellstep::physics {

HWY_EXPORT(sift);

const Picks& Sieve::pick_eventful(ObjectRun& run, const Clock& clock) {
  parts_.list(run);
  HWY_DYNAMIC_DISPATCH(sift)(parts_, clock, eventful_, run.upcoming);
  return eventful_;
}

}  // namespace cellstep::physics
#endif

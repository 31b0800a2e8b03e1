// The commands that are a rule or two each. docs/rules/ has the rules.
#pragma once

#include <algorithm>

#include "core/commands/admit.hpp"
#include "core/commands/hierarchy.hpp"
#include "core/commands/order.hpp"
#include "managers/detection.hpp"
#include "managers/gait.hpp"
#include "managers/integration.hpp"
#include "managers/interpolation.hpp"
#include "managers/jump.hpp"
#include "managers/move_to.hpp"
#include "managers/sticky.hpp"
#include "managers/targeting.hpp"
#include "state/residence.hpp"
#include "step/lifecycle.hpp"

namespace cellstep::detail {

// Lifecycle.

/// A despawn frees the object, so `despawn` does it outside of any order.
inline void obey(const Order& /*o*/, const Despawn& /*c*/) {}
inline void obey(const Order& o, const LeaveWorld& /*c*/) {
  detach(o.scene, o.object, o.context);
  physics::leave_world(o.object, o.context);
}
inline void obey(const Order& o, const ExitWorld& /*c*/) {
  physics::exit_world(o.object, o.context);
  obey(o, LeaveWorld{});
}
inline void obey(const Order& o, const Contain& /*c*/) {
  physics::notify_voyeurs(o.object, TargetStatus::contained, o.context);
  obey(o, LeaveWorld{});
}
inline void obey(const Order& o, const Attach& c) {
  o.reply.refusal =
      attach(o.scene, o.object, {c.parent, c.origin, physics::normalized(c.rotation)}, o.context);
}
inline void obey(const Order& o, const Detach& /*c*/) { detach(o.scene, o.object, o.context); }
inline void obey(const Order& o, const Sleep& /*c*/) { physics::fall_asleep(o.object); }
inline void obey(const Order& o, const Wake& /*c*/) { physics::wake(o.object); }

// Velocity and gait.

inline void obey(const Order& o, const SetVelocity& c) {
  physics::set_velocity(o.object, c.velocity);
}
inline void obey(const Order& o, const SetSpin& c) {
  o.object.own_extras().spin = c.spin;
  physics::wake(o.object);
}

template <class Edit>
void request_of_gait(const Order& o, Edit edit) {
  o.reply.refusal = physics::begin_host_request(o.object, o.context);
  if (o.reply.refusal != Refusal::none) return;
  edit(o.object.agent->gait);
  physics::remove_finished_motions(o.object, o.context);
}
inline void obey(const Order& o, const HoldMotions& c) {
  request_of_gait(o, [&](physics::Gait& gait) {
    gait.run_key = c.run_key;
    gait.forward.request = {1, c.forward};
    gait.sidestep.request = {1, c.sidestep};
    gait.turn.request = {1, c.turn};
    physics::recompute_rates(gait);
  });
}
inline void obey(const Order& o, const StartMotion& c) {
  request_of_gait(o, [&](auto&) { physics::start_motion(o.object, {c.speed, c.motion, c.key}); });
}
inline void obey(const Order& o, const StopMotion& c) {
  request_of_gait(o, [&](auto&) { physics::stop_motion(o.object, c.motion); });
}
inline void obey(const Order& o, const SetMotionRate& c) {
  request_of_gait(o, [&](auto&) {
    physics::start_motion(o.object, {c.rate, c.motion, HoldKey::none, true});
  });
}
inline void obey(const Order& o, const SetRunKey& c) {
  request_of_gait(o, [&](physics::Gait& gait) {
    gait.run_key = c.held;
    physics::recompute_rates(gait);
  });
}
inline void obey(const Order& o, const FullStop& /*c*/) {
  request_of_gait(o, [&](auto&) { physics::full_stop(o.object, o.context); });
}
inline void obey(const Order& o, const ChargeJump& /*c*/) {
  o.reply.refusal = physics::charge_jump(o.object);
}
inline void obey(const Order& o, const Jump& c) {
  o.reply.refusal = physics::jump(o.object, c.extent, c.speed, c.vetoed, o.context);
}
inline void obey(const Order& o, const StartAction& c) {
  o.reply.refusal = physics::start_action(o.object, {c.action, c.duration}, o.context);
}

// MoveTo and the position managers.

inline void obey(const Order& o, const MoveToObject& c) {
  physics::move_to_object(o.with_agent(), c.target, c.options, o.context);
}
inline void obey(const Order& o, const MoveToPosition& c) {
  physics::move_to_position(o.with_agent(), claimed(c.position), c.options, o.context);
}
inline void obey(const Order& o, const TurnToObject& c) {
  physics::turn_to_object(o.with_agent(), c.target, c.options, o.context);
}
inline void obey(const Order& o, const TurnToHeading& c) {
  physics::turn_to_heading(o.with_agent(), c.heading, c.options, o.context);
}
inline void obey(const Order& o, const CancelMove& /*c*/) {
  physics::cancel_move(o.object, o.context);
}
inline void obey(const Order& o, const StickTo& c) {
  physics::stick_to(o.with_agent(), c.target, o.context);
}
inline void obey(const Order& o, const Unstick& /*c*/) { physics::unstick(o.object, o.context); }
inline void obey(const Order& o, const ConstrainTo& c) {
  o.object.own_extras().constraint =
      physics::Constraint::between(o.object.position(), claimed(c.anchor), c.start, c.max);
  physics::wake(o.object);
}
inline void obey(const Order& o, const Unconstrain& /*c*/) {
  if (o.object.extras) o.object.extras->constraint.active = false;
}
inline void obey(const Order& o, const InterpolateTo& c) {
  physics::interpolate_to(o.object, claimed(c.pose), c.keep_heading,
                          o.object.id() == o.scene.viewer.id);
}
inline void obey(const Order& o, const StopInterpolating& /*c*/) {
  if (o.object.extras) o.object.extras->interpolation.stop();
}

// Watching.

inline void obey(const Order& o, const SetTarget& c) {
  physics::set_target(o.with_agent(), c.context, c.target, c.radius, c.quantum, o.context);
}
inline void obey(const Order& o, const ClearTarget& /*c*/) {
  physics::clear_target(o.object, o.context);
}
inline void obey(const Order& o, const SetTargetQuantum& c) {
  physics::set_target_quantum(o.object, c.quantum, o.context);
}
inline void obey(const Order& o, const AddDetector& c) {
  physics::add_detector(o.object, c.context, c.radius, c.target);
}
inline void obey(const Order& o, const RemoveDetector& c) {
  physics::remove_detector(o.object, c.context);
}
inline void obey(const Order& o, const Observe& c) {
  std::optional<physics::Observer>& observer = o.object.own_extras().observer;
  if (!observer) observer.emplace();
  observer->range = c.range;
  observer->forget_after = c.forget_after;
  o.scene.visibility.renew(o.slot);
}
inline void obey(const Order& o, const StopObserving& /*c*/) {
  if (o.object.extras) o.object.extras->observer.reset();
}
inline void obey(const Order& o, const SetViewer& c) {
  if (c.enabled) {
    o.scene.viewer = {o.object.id(), c.server_controlled};
  } else if (o.scene.viewer.id == o.object.id()) {
    o.scene.viewer = {};
  }
}

// Properties.

inline void obey(const Order& o, const SetFlags& c) {
  if (c.with.has(Flag::ethereal)) o.object.states.clear(physics::State::wants_solid);
  if (!physics::change_flags(o.object, (o.object.flags | c.with) - c.without, o.context)) {
    o.reply.refusal = Refusal::obstructed;
  }
}
inline void obey(const Order& o, const SetRunRate& c) {
  if (!o.object.is_creature()) {
    o.reply.refusal = Refusal::no_gait;
    return;
  }
  o.object.agent->gait.run_rate = c.run_rate;
  physics::recompute_rates(o.object.agent->gait);
}
inline void obey(const Order& o, const SetMaterial& c) {
  constexpr float most_elasticity = 0.1F;
  o.object.own_extras().material = {c.friction, std::min(c.elasticity, most_elasticity)};
}
inline void obey(const Order& o, const SetMissileTarget& c) {
  o.object.own_extras().missile_target = c.target;
}
inline void obey(const Order& o, const SetLifetime& c) {
  o.object.own_extras().expires =
      c.seconds ? std::optional(o.scene.clock.time() + *c.seconds) : std::nullopt;
}
inline void obey(const Order& o, const SetUserValue& c) { o.object.user_value = c.value; }

}  // namespace cellstep::detail

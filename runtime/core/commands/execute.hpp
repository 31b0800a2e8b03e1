// The commands that are a rule or two each. docs/rules/ has the rules.
#pragma once

#include <algorithm>

#include "core/commands/command_context.hpp"
#include "core/commands/hierarchy.hpp"
#include "core/commands/preconditions.hpp"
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

inline void execute(const CommandContext& ctx, const LeaveWorld& /*c*/) {
  detach(ctx.scene, ctx.object, ctx.context);
  physics::leave_world(ctx.object, ctx.context);
}
inline void execute(const CommandContext& ctx, const ExitWorld& /*c*/) {
  physics::exit_world(ctx.object, ctx.context);
  execute(ctx, LeaveWorld{});
}
inline void execute(const CommandContext& ctx, const Contain& /*c*/) {
  physics::notify_voyeurs(ctx.object, TargetStatus::contained, ctx.context);
  execute(ctx, LeaveWorld{});
}
inline void execute(const CommandContext& ctx, const Attach& c) {
  ctx.result.refusal = attach(ctx.scene, ctx.object,
                              {c.parent, c.origin, physics::normalized(c.rotation)}, ctx.context);
}
inline void execute(const CommandContext& ctx, const Detach& /*c*/) {
  detach(ctx.scene, ctx.object, ctx.context);
}
inline void execute(const CommandContext& ctx, const Sleep& /*c*/) {
  physics::fall_asleep(ctx.object);
}
inline void execute(const CommandContext& ctx, const Wake& /*c*/) { physics::wake(ctx.object); }

// Velocity and gait.

inline void execute(const CommandContext& ctx, const SetVelocity& c) {
  physics::set_velocity(ctx.object, c.velocity);
}
inline void execute(const CommandContext& ctx, const SetSpin& c) {
  ctx.object.own_extras().spin = c.spin;
  physics::wake(ctx.object);
}

template <class Edit>
void request_of_gait(const CommandContext& ctx, Edit edit) {
  ctx.result.refusal = physics::begin_host_request(ctx.object, ctx.context);
  if (ctx.result.refusal != Refusal::none) return;
  edit(ctx.object.agent->gait);
  physics::remove_finished_motions(ctx.object, ctx.context);
}
inline void execute(const CommandContext& ctx, const HoldMotions& c) {
  request_of_gait(ctx, [&](physics::Gait& gait) {
    gait.run_key = c.run_key;
    gait.forward.request = {1, c.forward};
    gait.sidestep.request = {1, c.sidestep};
    gait.turn.request = {1, c.turn};
    physics::recompute_rates(gait);
  });
}
inline void execute(const CommandContext& ctx, const StartMotion& c) {
  request_of_gait(ctx, [&](auto&) {
    physics::start_motion(ctx.object, {c.speed, c.motion, c.key});
  });
}
inline void execute(const CommandContext& ctx, const StopMotion& c) {
  request_of_gait(ctx, [&](auto&) { physics::stop_motion(ctx.object, c.motion); });
}
inline void execute(const CommandContext& ctx, const SetMotionRate& c) {
  request_of_gait(ctx, [&](auto&) {
    physics::start_motion(ctx.object, {c.rate, c.motion, HoldKey::none, true});
  });
}
inline void execute(const CommandContext& ctx, const SetRunKey& c) {
  request_of_gait(ctx, [&](physics::Gait& gait) {
    gait.run_key = c.held;
    physics::recompute_rates(gait);
  });
}
inline void execute(const CommandContext& ctx, const FullStop& /*c*/) {
  request_of_gait(ctx, [&](auto&) { physics::full_stop(ctx.object, ctx.context); });
}
inline void execute(const CommandContext& ctx, const ChargeJump& /*c*/) {
  ctx.result.refusal = physics::charge_jump(ctx.object);
}
inline void execute(const CommandContext& ctx, const Jump& c) {
  ctx.result.refusal = physics::jump(ctx.object, c.extent, c.speed, c.vetoed, ctx.context);
}
inline void execute(const CommandContext& ctx, const StartAction& c) {
  ctx.result.refusal = physics::start_action(ctx.object, {c.action, c.duration}, ctx.context);
}

// MoveTo and the position managers.

inline void execute(const CommandContext& ctx, const MoveToObject& c) {
  physics::move_to_object(ctx.with_agent(), c.target, c.options, ctx.context);
}
inline void execute(const CommandContext& ctx, const MoveToPosition& c) {
  physics::move_to_position(ctx.with_agent(), claimed(c.position), c.options, ctx.context);
}
inline void execute(const CommandContext& ctx, const TurnToObject& c) {
  physics::turn_to_object(ctx.with_agent(), c.target, c.options, ctx.context);
}
inline void execute(const CommandContext& ctx, const TurnToHeading& c) {
  physics::turn_to_heading(ctx.with_agent(), c.heading, c.options, ctx.context);
}
inline void execute(const CommandContext& ctx, const CancelMove& /*c*/) {
  physics::cancel_move(ctx.object, ctx.context);
}
inline void execute(const CommandContext& ctx, const StickTo& c) {
  physics::stick_to(ctx.with_agent(), c.target, ctx.context);
}
inline void execute(const CommandContext& ctx, const Unstick& /*c*/) {
  physics::unstick(ctx.object, ctx.context);
}
inline void execute(const CommandContext& ctx, const ConstrainTo& c) {
  ctx.object.own_extras().constraint =
      physics::Constraint::between(ctx.object.position(), claimed(c.anchor), c.start, c.max);
  physics::wake(ctx.object);
}
inline void execute(const CommandContext& ctx, const Unconstrain& /*c*/) {
  if (ctx.object.extras) ctx.object.extras->constraint.active = false;
}
inline void execute(const CommandContext& ctx, const InterpolateTo& c) {
  physics::interpolate_to(ctx.object, claimed(c.pose), c.keep_heading,
                          ctx.object.id() == ctx.scene.viewer.id);
}
inline void execute(const CommandContext& ctx, const StopInterpolating& /*c*/) {
  if (ctx.object.extras) ctx.object.extras->interpolation.stop();
}

// Watching.

inline void execute(const CommandContext& ctx, const SetTarget& c) {
  physics::set_target(ctx.with_agent(), c.context, c.target, c.radius, c.quantum, ctx.context);
}
inline void execute(const CommandContext& ctx, const ClearTarget& /*c*/) {
  physics::clear_target(ctx.object, ctx.context);
}
inline void execute(const CommandContext& ctx, const SetTargetQuantum& c) {
  physics::set_target_quantum(ctx.object, c.quantum, ctx.context);
}
inline void execute(const CommandContext& ctx, const AddDetector& c) {
  physics::add_detector(ctx.object, c.context, c.radius, c.target);
}
inline void execute(const CommandContext& ctx, const RemoveDetector& c) {
  physics::remove_detector(ctx.object, c.context);
}
inline void execute(const CommandContext& ctx, const Observe& c) {
  std::optional<physics::Observer>& observer = ctx.object.own_extras().observer;
  if (!observer) observer.emplace();
  observer->range = c.range;
  observer->forget_after = c.forget_after;
  ctx.scene.visibility.renew(ctx.slot);
}
inline void execute(const CommandContext& ctx, const StopObserving& /*c*/) {
  if (ctx.object.extras) ctx.object.extras->observer.reset();
}
inline void execute(const CommandContext& ctx, const SetViewer& c) {
  if (c.enabled) {
    ctx.scene.viewer = {ctx.object.id(), c.server_controlled};
  } else if (ctx.scene.viewer.id == ctx.object.id()) {
    ctx.scene.viewer = {};
  }
}

// Properties.

inline void execute(const CommandContext& ctx, const SetFlags& c) {
  if (c.with.has(Flag::ethereal)) ctx.object.states.clear(physics::State::wants_solid);
  if (!physics::change_flags(ctx.object, (ctx.object.flags | c.with) - c.without, ctx.context)) {
    ctx.result.refusal = Refusal::obstructed;
  }
}
inline void execute(const CommandContext& ctx, const SetRunRate& c) {
  if (!ctx.object.is_creature()) {
    ctx.result.refusal = Refusal::no_gait;
    return;
  }
  ctx.object.agent->gait.run_rate = c.run_rate;
  physics::recompute_rates(ctx.object.agent->gait);
}
inline void execute(const CommandContext& ctx, const SetMaterial& c) {
  constexpr float max_elasticity = 0.1F;
  ctx.object.own_extras().material = {c.friction, std::min(c.elasticity, max_elasticity)};
}
inline void execute(const CommandContext& ctx, const SetMissileTarget& c) {
  ctx.object.own_extras().missile_target = c.target;
}
inline void execute(const CommandContext& ctx, const SetLifetime& c) {
  ctx.object.own_extras().expires =
      c.seconds ? std::optional(ctx.scene.clock.time() + *c.seconds) : std::nullopt;
}
inline void execute(const CommandContext& ctx, const SetUserValue& c) {
  ctx.object.user_value = c.value;
}

}  // namespace cellstep::detail

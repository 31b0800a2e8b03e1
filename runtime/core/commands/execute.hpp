// The commands that are a rule or two each. docs/rules/ has the rules.
#pragma once

#include <algorithm>

#include "core/commands/command_context.hpp"
#include "core/commands/hierarchy.hpp"
#include "core/commands/preconditions.hpp"
#include "managers/animated.hpp"
#include "managers/detection.hpp"
#include "managers/gait.hpp"
#include "managers/integration.hpp"
#include "managers/interpolation.hpp"
#include "managers/interpreter.hpp"
#include "managers/jump.hpp"
#include "managers/lost.hpp"
#include "managers/move_to.hpp"
#include "managers/sticky.hpp"
#include "managers/targeting.hpp"
#include "state/residence.hpp"
#include "step/lifecycle.hpp"

namespace cellstep::detail {

// Lifecycle.

inline void take_out_of_world(const CommandContext& ctx) {
  detach(ctx.scene, ctx.object, ctx.context);
  physics::leave_world(ctx.object, ctx.context);
}
/// Such an object may never come back, and then its move would get no answer. Release 0.1 let it
/// wait, so its recordings must.
inline void take_out_for_good(const CommandContext& ctx) {
  take_out_of_world(ctx);
  if (ctx.scene.version > 1) physics::cancel_move(ctx.object, ctx.context);
}
inline void execute(const CommandContext& ctx, const LeaveWorld& /*c*/) {
  take_out_of_world(ctx);
  physics::report_without_cell(ctx.object, ctx.context);
}
inline void execute(const CommandContext& ctx, const ExitWorld& /*c*/) {
  physics::exit_world(ctx.object, ctx.context);
  take_out_for_good(ctx);
}
inline void execute(const CommandContext& ctx, const Contain& /*c*/) {
  physics::notify_voyeurs(ctx.object, TargetStatus::contained, ctx.context);
  take_out_for_good(ctx);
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

template <class Request>
void request_of_gait(const CommandContext& ctx, Request request) {
  ctx.result.refusal = physics::begin_host_request(ctx.object, ctx.context);
  if (ctx.result.refusal != Refusal::none) return;
  request();
  physics::remove_finished_motions(ctx.object, ctx.context);
}
inline void start_for_host(const CommandContext& ctx, const physics::MotionRequest& request) {
  request_of_gait(
      ctx, [&] { ctx.result.refusal = physics::start_motion(ctx.object, request, ctx.context); });
}
inline void execute(const CommandContext& ctx, const HoldMotions& c) {
  request_of_gait(ctx, [&] {
    physics::hold_motions(ctx.object, c.forward, c.sidestep, c.turn, c.run_key, ctx.context);
  });
}
inline void execute(const CommandContext& ctx, const StartMotion& c) {
  start_for_host(ctx, {c.speed, c.motion, c.key});
}
inline void execute(const CommandContext& ctx, const StopMotion& c) {
  request_of_gait(ctx, [&] { physics::stop_held_motion(ctx.object, c.motion, ctx.context); });
}
inline void execute(const CommandContext& ctx, const SetMotionRate& c) {
  start_for_host(ctx, {c.rate, c.motion, HoldKey::none, true});
}
inline void execute(const CommandContext& ctx, const SetRunKey& c) {
  request_of_gait(ctx, [&] {
    physics::set_pace(ctx.object, c.held, ctx.object.agent->gait.run_rate, ctx.context);
  });
}
inline void execute(const CommandContext& ctx, const FullStop& /*c*/) {
  request_of_gait(ctx, [&] { physics::full_stop(ctx.object, ctx.context); });
}
inline void execute(const CommandContext& ctx, const ChargeJump& /*c*/) {
  ctx.result.refusal = physics::charge_jump(ctx.object);
}
inline void execute(const CommandContext& ctx, const Jump& c) {
  ctx.result.refusal = physics::jump(ctx.object, c.extent, c.speed, c.vetoed, ctx.context);
}
inline void execute(const CommandContext& ctx, const Launch& c) {
  ctx.result.refusal = physics::launch(ctx.object, c.velocity, ctx.context);
}
inline void execute(const CommandContext& ctx, const StartAction& c) {
  ctx.result.refusal = physics::start_action(ctx.object, {c.action, c.duration}, ctx.context);
}

// Animation.

inline void execute(const CommandContext& ctx, const DoMotion& c) {
  ctx.result.refusal = physics::do_motion(ctx.object, {c.motion, c.speed}, c.key, ctx.context);
}
inline void execute(const CommandContext& ctx, const EndMotion& c) {
  ctx.result.refusal = physics::end_motion(ctx.object, c.motion, c.key, ctx.context);
}
inline void execute(const CommandContext& ctx, const FlushMotions& /*c*/) {
  physics::finish_pending_motions(ctx.object, ctx.context);
}
inline void execute(const CommandContext& ctx, const SetMotionTable& c) {
  const physics::Animator* animator = ctx.object.animator;
  if (c.table == (animator != nullptr ? animator->table().def.id : 0)) return;
  if (c.table == 0) {
    physics::end_animation(ctx.object, ctx.context);
    return ctx.scene.objects.take_animator(ctx.slot);
  }
  physics::finish_pending_motions(ctx.object, ctx.context);
  physics::change_table(ctx.with_animator(), *ctx.scene.motion_tables.at(c.table), ctx.context);
}

// MoveTo and the position managers.

inline void execute(const CommandContext& ctx, const MoveToObject& c) {
  ctx.result.token = c.token;
  ctx.result.refusal =
      physics::move_to_object(ctx.with_agent(), c.target, {c.options, c.token}, ctx.context);
}
inline void execute(const CommandContext& ctx, const MoveToPosition& c) {
  physics::move_to_position(ctx.with_agent(), claimed(c.position), {c.options, c.token},
                            ctx.context);
}
inline void execute(const CommandContext& ctx, const TurnToObject& c) {
  ctx.result.token = c.token;
  ctx.result.refusal =
      physics::turn_to_object(ctx.with_agent(), c.target, {c.options, c.token}, ctx.context);
}
inline void execute(const CommandContext& ctx, const TurnToHeading& c) {
  physics::turn_to_heading(ctx.with_agent(), c.heading, {c.options, c.token}, ctx.context);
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
  observer->keep_range = c.keep_range;
  // As in a `Filter`, the host may write `Kinds::all() - creature_kinds`, which has spare bits.
  constexpr std::uint32_t real_kinds = (2U << static_cast<unsigned>(Kind::storage)) - 1;
  observer->ignored = Kinds::from_bits(c.ignored.bits() & real_kinds);
  ctx.scene.visibility.renew(ctx.slot);
}
inline void execute(const CommandContext& ctx, const StopObserving& /*c*/) {
  ctx.scene.visibility.known_by.remove_observer(ctx.object);
  if (ctx.object.extras) ctx.object.extras->observer.reset();
}
inline void execute(const CommandContext& ctx, const Forget& c) {
  if (!ctx.object.extras || !ctx.object.extras->observer) return;
  const auto is_named = [&](const physics::KnownObject& known) {
    return known.object.id == c.object;
  };
  if (std::erase_if(ctx.object.extras->observer->known, is_named) == 0) return;
  ctx.scene.visibility.known_by.apply({ctx.object.id(), c.object, false});
  ctx.scene.visibility.renew(ctx.slot);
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
  physics::set_pace(ctx.object, ctx.object.agent->gait.run_key, c.run_rate, ctx.context);
}
inline void execute(const CommandContext& ctx, const Admit& c) {
  std::vector<ObjectId>& guests = ctx.object.own_extras().guests;
  const auto place = std::ranges::lower_bound(guests, c.guest);
  const bool is_listed = place != guests.end() && *place == c.guest;
  if (c.allowed && !is_listed) guests.insert(place, c.guest);
  if (!c.allowed && is_listed) guests.erase(place);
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

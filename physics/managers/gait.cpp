#include "managers/gait.hpp"

#include "animation/queue.hpp"
#include "managers/animated.hpp"
#include "managers/interpreter.hpp"
#include "managers/move_to.hpp"
#include "managers/sticky.hpp"
#include "state/context.hpp"
#include "state/residence.hpp"

namespace cellstep::physics {
namespace {

void change_axis(Object& object, Axis& axis, const MotionRequest& request) {
  Gait& gait = object.agent->gait;
  hold(gait, axis, request);
  const bool only_recorded = &axis != &gait.turn && (gait.long_jump || !is_supported(object));
  if (!only_recorded) gait.marker_pending = true;
}

bool has_actions(const Object& object) {
  return object.extras_with(Extra::actions) && !object.extras->actions.empty();
}

CELLSTEP_OUT_OF_LINE void remove_front_action(Object& object, const RuleContext& context) {
  Actions& actions = object.extras->actions;
  const Action action = actions.front();
  actions.erase(actions.begin());
  context.raise(object, ActionDone{action.id, action.remaining <= 0});
  unstick(object, context);
}

}  // namespace

CELLSTEP_OUT_OF_LINE Refusal start_motion(Object& object, const MotionRequest& request,
                                          const RuleContext& context) {
  if (object.animator != nullptr) return interpret_start(object, request, context);
  change_axis(object, axis_of(object.agent->gait, request.motion), request);
  return Refusal::none;
}

CELLSTEP_OUT_OF_LINE void stop_motion(Object& object, const MotionRequest& request,
                                      const RuleContext& context) {
  if (request.motion == Motion::none) return;
  if (object.animator != nullptr) return interpret_stop(object, request, context);
  Axis& axis = axis_of(object.agent->gait, request.motion);
  if (axis.request.motion == request.motion) change_axis(object, axis, {});
}

void stop_held_motion(Object& object, Motion motion, const RuleContext& context) {
  const MotionRequest held = axis_of(object.agent->gait, motion).request;
  if (held.motion == motion) stop_motion(object, held, context);
}

void hold_motions(Object& object, Motion forward, Motion sidestep, Motion turn, bool run_key,
                  const RuleContext& context) {
  Gait& gait = object.agent->gait;
  gait.run_key = run_key;
  gait.forward.request = {1, forward};
  gait.sidestep.request = {1, sidestep};
  gait.turn.request = {1, turn};
  recompute_rates(gait);
  if (object.animator == nullptr) return;
  object.animator->held_substate = motions::ready;
  reapply_motions(object, context);
}

void set_pace(Object& object, bool run_key, float run_rate, const RuleContext& context) {
  Gait& gait = object.agent->gait;
  const bool changes = run_key != gait.run_key || run_rate != gait.run_rate;
  gait.run_key = run_key;
  gait.run_rate = run_rate;
  recompute_rates(gait);
  if (object.animator == nullptr || !changes) return;
  reapply_motions(object, context);
  remove_finished_motions(object, context);
}

bool motions_are_pending(const Object& object) {
  if (object.animator != nullptr) return !object.animator->queue.empty();
  return object.agent->gait.marker_pending || has_actions(object);
}

bool needs_animation_step(const Object& object) {
  if (object.animator == nullptr) return motions_are_pending(object);
  return front_is_finished(*object.animator) || overflows(*object.animator);
}

void full_stop(Object& object, const RuleContext& context) {
  if (object.agent == nullptr) return;
  cancel_move(object, context);
  if (object.animator != nullptr) interpret_full_stop(object, context);
  clear_axes(object.agent->gait);
  remove_finished_motions(object, context);
}

Refusal begin_host_request(Object& object, const RuleContext& context) {
  wake(object);
  cancel_move(object, context);
  return object.has_gait() ? Refusal::none : Refusal::no_gait;
}

Refusal start_action(Object& object, const Action& action, const RuleContext& context) {
  if (object.animator != nullptr) return Refusal::no_motion;
  if (const Refusal refusal = begin_host_request(object, context); refusal != Refusal::none) {
    return refusal;
  }
  if (!is_supported(object)) return Refusal::unsupported;
  Actions& actions = object.own_extras().actions;
  if (actions.size() == max_actions) return Refusal::too_many_actions;
  actions.push_back(action);
  remove_finished_motions(object, context);
  return Refusal::none;
}

// Markers are finished from birth, so one flag stands for all of them: those behind an action go
// when it does, and until then motions are pending anyway.
void remove_finished_motions(Object& object, const RuleContext& context) {
  if (object.animator != nullptr) return remove_finished_entries(object, context);
  while (has_actions(object) && object.extras->actions.front().remaining <= 0) {
    remove_front_action(object, context);
  }
  object.agent->gait.marker_pending = false;
}

void finish_pending_motions(Object& object, const RuleContext& context) {
  if (object.agent == nullptr) return;
  if (object.animator != nullptr) return flush_motions(object, context);
  while (has_actions(object)) remove_front_action(object, context);
  object.agent->gait.marker_pending = false;
}

void restart_motions(Object& object, const RuleContext& context) {
  finish_pending_motions(object, context);
  if (object.animator != nullptr) return reapply_motions(object, context);
  object.agent->gait.marker_pending = true;
}

void run_animation_step(Object& object, const RuleContext& context) {
  if (!needs_animation_step(object)) return;
  if (has_actions(object)) object.extras->actions.front().remaining -= context.clock.quantum;
  remove_finished_motions(object, context);
}

Vec3 gait_velocity(const Object& object) {
  const Gait& gait = object.agent->gait;
  const GaitDef& speeds = object.shape->def.gait;
  const std::array ahead{speeds.walk, speeds.run};  // indexed, as a branch here is unpredictable
  return {speeds.sidestep * gait.sidestep.rate, ahead[gait.running ? 1 : 0] * gait.forward.rate, 0};
}

bool walks_by_gait(const Object& object) {
  return object.is(State::on_walkable) && !object.agent->gait.long_jump;
}

float turn_speed(const Object& object) {
  return object.shape->def.gait.turn * object.agent->gait.turn.rate;
}

Offset gait_offset(const Object& object, float quantum) {
  return {walks_by_gait(object) ? gait_velocity(object) * quantum * object.scale : Vec3{},
          step_clockwise(turn_speed(object) * quantum)};
}

bool gait_is_at_rest(const Object& object) {
  if (motions_are_pending(object)) return false;
  if (object.animator != nullptr) return !sequence_advances(object);
  const Gait& gait = object.agent->gait;
  return gait.forward.rate == 0 && gait.sidestep.rate == 0 && gait.turn.rate == 0;
}

float full_run_speed(const Object& object) {
  return object.shape->def.gait.run * (object.agent != nullptr ? object.agent->gait.run_rate : 1);
}

float max_speed(Object& object) {
  object.states.set(State::has_interpreter);
  return full_run_speed(object);
}

float adjusted_max_speed(Object& object) {
  const bool running = object.agent != nullptr && object.agent->gait.running;
  return running ? object.shape->def.gait.run * object.agent->gait.forward.rate : max_speed(object);
}

}  // namespace cellstep::physics

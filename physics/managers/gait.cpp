#include "managers/gait.hpp"

#include "managers/move_to.hpp"
#include "managers/sticky.hpp"
#include "state/context.hpp"
#include "state/residence.hpp"

namespace cellstep::physics {
namespace {

constexpr float backward_rate = -0.65F;
constexpr float sidestep_rate = 1.248F;  // half a walk's speed
constexpr float fastest_sidestep_rate = 3;
constexpr float running_turn_rate = 1.5F;

Axis& axis_of(Gait& gait, Motion motion) {
  switch (motion) {
    case Motion::sidestep_right:
    case Motion::sidestep_left: return gait.sidestep;
    case Motion::turn_right:
    case Motion::turn_left: return gait.turn;
    default: return gait.forward;
  }
}

bool is_keyed(const Gait& gait, const MotionRequest& request) {
  return request.key == HoldKey::own ? gait.run_key : request.key == HoldKey::run;
}

float rate_of(const Gait& gait, const MotionRequest& request) {
  const Motion motion = request.motion;
  const bool reversed =
      motion == Motion::back || motion == Motion::sidestep_left || motion == Motion::turn_left;
  const float speed = request.speed;
  const float signed_speed = reversed ? -speed : speed;
  if (motion == Motion::none) return 0;
  if (request.exact || motion == Motion::run) return signed_speed;
  const bool keyed = is_keyed(gait, request);
  const float boost = keyed ? gait.run_rate : 1;
  if (motion == Motion::forward) return speed * boost;
  if (motion == Motion::back) return backward_rate * speed * boost;
  if (motion == Motion::turn_right || motion == Motion::turn_left) {
    return keyed ? signed_speed * running_turn_rate : signed_speed;
  }
  const float rate = sidestep_rate * signed_speed * boost;
  return keyed ? std::clamp(rate, -fastest_sidestep_rate, fastest_sidestep_rate) : rate;
}

void recompute_axis(Gait& gait, Axis& axis) {
  axis.rate = rate_of(gait, axis.request);
  const MotionRequest& ahead = gait.forward.request;
  gait.running = ahead.motion == Motion::run || (ahead.motion == Motion::forward && !ahead.exact &&
                                                 ahead.speed > 0 && is_keyed(gait, ahead));
}

void hold(Object& object, Axis& axis, const MotionRequest& request) {
  Gait& gait = object.agent->gait;
  axis.request = request;
  recompute_axis(gait, axis);
  const bool only_recorded = &axis != &gait.turn && (gait.long_jump || !is_supported(object));
  if (!only_recorded) gait.marker_pending = true;
}

bool has_actions(const Object& object) { return object.extras && !object.extras->actions.empty(); }

CELLSTEP_OUT_OF_LINE void remove_front_action(Object& object, const RuleContext& context) {
  Actions& actions = object.extras->actions;
  const Action action = actions.front();
  actions.erase(actions.begin());
  context.raise(object, ActionDone{action.id, action.remaining <= 0});
  unstick(object, context);
}

}  // namespace

bool is_supported(const Object& object) {
  return !object.is_creature() || !object.is(Flag::gravity) ||
         object.states.has_all({State::contact, State::on_walkable});
}

CELLSTEP_OUT_OF_LINE void start_motion(Object& object, const MotionRequest& request) {
  hold(object, axis_of(object.agent->gait, request.motion), request);
}

CELLSTEP_OUT_OF_LINE void stop_motion(Object& object, Motion motion) {
  Axis& axis = axis_of(object.agent->gait, motion);
  if (motion != Motion::none && axis.request.motion == motion) hold(object, axis, {});
}

bool motions_are_pending(const Object& object) {
  return object.agent->gait.marker_pending || has_actions(object);
}

void recompute_rates(Gait& gait) {
  for (Axis* axis : {&gait.forward, &gait.sidestep, &gait.turn}) recompute_axis(gait, *axis);
}

void full_stop(Object& object, const RuleContext& context) {
  if (object.agent == nullptr) return;
  cancel_move(object, context);
  Gait& gait = object.agent->gait;
  gait.forward = gait.sidestep = gait.turn = {};
  gait.running = false;
  remove_finished_motions(object, context);
}

Refusal begin_host_request(Object& object, const RuleContext& context) {
  wake(object);
  cancel_move(object, context);
  return object.is_creature() ? Refusal::none : Refusal::no_gait;
}

Refusal start_action(Object& object, const Action& action, const RuleContext& context) {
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
  while (has_actions(object) && object.extras->actions.front().remaining <= 0) {
    remove_front_action(object, context);
  }
  object.agent->gait.marker_pending = false;
}

void finish_pending_motions(Object& object, const RuleContext& context) {
  if (object.agent == nullptr) return;
  while (has_actions(object)) remove_front_action(object, context);
  object.agent->gait.marker_pending = false;
}

void run_animation_step(Object& object, const RuleContext& context) {
  if (!motions_are_pending(object)) return;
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

float max_speed(Object& object) {
  object.states.set(State::has_interpreter);
  return object.shape->def.gait.run * (object.agent != nullptr ? object.agent->gait.run_rate : 1);
}

float adjusted_max_speed(Object& object) {
  const bool running = object.agent != nullptr && object.agent->gait.running;
  return running ? object.shape->def.gait.run * object.agent->gait.forward.rate : max_speed(object);
}

}  // namespace cellstep::physics

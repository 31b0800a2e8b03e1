#include "managers/jump.hpp"

#include "managers/gait.hpp"
#include "managers/integration.hpp"
#include "managers/interpreter.hpp"
#include "managers/move_to.hpp"

namespace cellstep::physics {
namespace {

bool feels_ground(const Object& object) { return object.is_creature() && object.is(Flag::gravity); }

Refusal jump_refusal(const Object& object, bool vetoed) {
  if (!is_supported(object)) return Refusal::unsupported;
  if (object.extras && object.extras->constraint.is_full()) return Refusal::fully_constrained;
  return vetoed || motion_forbids_jump(object) ? Refusal::vetoed : Refusal::none;
}

}  // namespace

Refusal charge_jump(Object& object) {
  if (!object.is_creature()) return Refusal::no_gait;
  Gait& gait = object.agent->gait;
  const auto idle = [](const Axis& axis) { return axis.request.motion == Motion::none; };
  if (object.states.has_all({State::contact, State::on_walkable}) &&
      forward_motion(object).motion == motions::ready && idle(gait.sidestep) && idle(gait.turn)) {
    gait.long_jump = true;
  }
  return Refusal::none;
}

Refusal jump(Object& object, float extent, float speed, bool vetoed, const RuleContext& context) {
  if (const Refusal refusal = begin_host_request(object, context); refusal != Refusal::none) {
    return refusal;
  }
  if (!object.is_creature()) return Refusal::no_gait;
  object.agent->gait.long_jump = false;
  const Refusal refusal = jump_refusal(object, vetoed);
  if (refusal != Refusal::none || !object.is(State::on_walkable)) return refusal;
  object.states.clear(State::on_walkable);
  leave_ground(object, context, extent < epsilon ? 0 : speed);
  refresh_acceleration(object);
  return Refusal::none;
}

Refusal launch(Object& object, const Vec3& velocity, const RuleContext& context) {
  const Refusal refusal = jump(object, 0, 0, false, context);
  if (refusal == Refusal::none) set_velocity(object, rotate(object.pose.rotation, velocity));
  return refusal;
}

float retail_jump_speed(float skill, float extent, float load) {
  constexpr float lowest_jump = 0.35F;  // m
  if (extent < epsilon) return 0;
  const float height = load * std::min(extent, 1.0F) * (22.2F * skill / (skill + 1300) + 0.05F);
  return sqrt(2 * gravity * max(height, lowest_jump));
}

CELLSTEP_OUT_OF_LINE void hit_ground(Object& object, const RuleContext& context) {
  if (!feels_ground(object)) return;
  restart_motions(object, context);
  restart_move_node(object, context);
}

CELLSTEP_OUT_OF_LINE void leave_ground(Object& object, const RuleContext& context,
                                       float upward_speed) {
  if (!feels_ground(object)) return;
  Vec3 launch = clamp_length(gait_velocity(object), max_speed(object));
  launch.z = upward_speed;
  if (largest_component(launch) >= epsilon)
    set_velocity(object, rotate(object.pose.rotation, launch));
  object.agent->gait.long_jump = false;
  restart_motions(object, context);
}

}  // namespace cellstep::physics

#include "managers/sticky.hpp"

#include "managers/gait.hpp"
#include "managers/move_to.hpp"
#include "managers/steering.hpp"
#include "managers/targeting.hpp"
#include "state/context.hpp"
#include "state/residence.hpp"

namespace cellstep::physics {

void stick_to(Object& object, ObjectId target, const RuleContext& context) {
  const Object* found = context.others.find(target);
  if (found == nullptr) return;
  if (found->parent() != 0) found = context.others.find(found->parent());
  stick_to(object, found->handle, found->cylinder_size().radius, context);
}

void stick_to(Object& object, Handle target, float target_radius, const RuleContext& context) {
  constexpr double duration = 1;      // s
  constexpr float drift = 0.5F;       // m
  constexpr float look_ahead = 0.5F;  // s
  wake(object);
  unstick(object, context);
  object.agent->sticky = {target, target_radius, false, context.clock.now + duration, {}};
  set_target(object, 0, target.id, drift, look_ahead, context);
}

CELLSTEP_OUT_OF_LINE void unstick(Object& object, const RuleContext& context) {
  if (object.agent == nullptr || !object.agent->sticky.target) return;
  object.agent->sticky = {};
  clear_target(object, context);
  cancel_move(object, context);
}

void update_sticky(Object& object, ObjectId target, const Update& update,
                   const RuleContext& context) {
  Sticky& sticky = object.agent->sticky;
  if (!sticky.target || sticky.target.id != target) return;
  if (update.status != TargetStatus::ok) return unstick(object, context);
  sticky.in_effect = true;
  sticky.last_update = update.position;
}

const Body* live_sticky_target(Agent& agent, const RuleContext& context) {
  const Object* target = context.others.resolve_again(agent.sticky.target, agent.sticky_hint);
  return target != nullptr && target->pose.cell != 0 ? target : nullptr;
}

void apply_sticky(Object& object, Offset& offset, const RuleContext& context) {
  const Sticky& sticky = object.agent->sticky;
  const Body* target = live_sticky_target(*object.agent, context);
  const Vec3 towards = physics::offset(object.position(),
                                       target != nullptr ? target->position() : sticky.last_update);
  const Quat& rotation = object.pose.rotation;
  offset = {sticky_pull(rotation, towards, object.cylinder_size().radius, sticky.target_radius,
                        max_speed(object), context.clock.quantum),
            sticky_turn(rotation, towards)};
}

void check_sticky_deadline(Object& object, const RuleContext& context) {
  const Sticky& sticky = object.agent->sticky;
  if (sticky.target && context.clock.now > sticky.deadline) unstick(object, context);
}

}  // namespace cellstep::physics

#include "managers/sticky.hpp"

#include "object/context.hpp"
#include "object/residence.hpp"

namespace cellstep::physics {

void stick_to(Object& object, ObjectId target, const Context& context) {
  const Object* found = context.others.find(target);
  if (found == nullptr) return;
  if (found->parent() != 0) found = context.others.find(found->parent());
  stick_to(object, found->handle, found->bulk().radius, context);
}

void stick_to(Object& object, Handle target, float target_radius, const Context& context) {
  constexpr double duration = 1;      // s
  constexpr float drift = 0.5F;       // m
  constexpr float look_ahead = 0.5F;  // s
  wake(object);
  unstick(object, context);
  object.agent->sticky = {target, target_radius, false, context.clock.now + duration, {}};
  set_target(object, 0, target.id, drift, look_ahead, context);
}

CELLSTEP_OUT_OF_LINE void unstick(Object& object, const Context& context) {
  if (object.agent == nullptr || !object.agent->sticky.target) return;
  object.agent->sticky = {};
  clear_target(object, context);
  cancel_move(object, context);
}

void update_sticky(Object& object, ObjectId target, const Update& update, const Context& context) {
  Sticky& sticky = object.agent->sticky;
  if (!sticky.target || sticky.target.id != target) return;
  if (update.status != TargetStatus::ok) return unstick(object, context);
  sticky.in_effect = true;
  sticky.last_update = update.position;
}

void apply_sticky(Object& object, Offset& offset, const Context& context) {
  constexpr float clearance = 0.3F;  // m
  constexpr float speed_factor = 5;
  constexpr float fallback_speed = 15;  // m/s
  const Sticky& sticky = object.agent->sticky;
  const Object* target = context.others.resolve_again(sticky.target, object.agent->sticky_hint);
  const bool live = target != nullptr && target->pose.cell != 0;
  const Vec3 towards =
      physics::offset(object.position(), live ? target->position() : sticky.last_update);

  const float gap =
      heightless_distance(towards, object.bulk().radius, sticky.target_radius) - clearance;
  const float speed = speed_factor * max_speed(object);
  const float reach = (speed < epsilon ? fallback_speed : speed) * context.clock.quantum;
  const Quat& rotation = object.pose.rotation;
  const Vec3 direction = unit(horizontal(rotate(inverse(rotation), towards))).value_or(Vec3{});
  // An overlap deeper than the reach moves inwards, as in retail.
  offset.translation = direction * (magnitude(gap) <= reach ? gap : reach);
  offset.turn = turn_between(course_of(forward_of(rotation)), course_of(towards));
}

void check_sticky_deadline(Object& object, const Context& context) {
  const Sticky& sticky = object.agent->sticky;
  if (sticky.target && context.clock.now > sticky.deadline) unstick(object, context);
}

}  // namespace cellstep::physics

// Leaving the ground and coming back to it: docs/rules/movement.md, "Contact" and "Jump".
#pragma once

#include "state/context.hpp"

namespace cellstep::physics {

Refusal charge_jump(Object& object);
Refusal jump(Object& object, float extent, float speed, bool vetoed, const RuleContext& context);
/// `velocity` is in its own axes, and takes the place of its gait's.
Refusal launch(Object& object, const Vec3& velocity, const RuleContext& context);

/// Retail's upward speed for a jump skill, an extent and a load factor.
float retail_jump_speed(float skill, float extent, float load);

void hit_ground(Object& object, const RuleContext& context);
void leave_ground(Object& object, const RuleContext& context, float upward_speed = 0);

}  // namespace cellstep::physics

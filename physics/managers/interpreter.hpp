// What is asked of an object with a motion table, and what of that reaches the table:
// docs/rules/animation.md, "The interpreter".
#pragma once

#include "state/context.hpp"

namespace cellstep::physics {

// The host's requests by id, whose ends are reported. These two take any object.
Refusal do_motion(Object& object, HeldMotion request, HoldKey key, const RuleContext& context);
Refusal end_motion(Object& object, MotionId motion, HoldKey key, const RuleContext& context);

// The requests of gait.hpp.
Refusal interpret_start(Object& object, const MotionRequest& request, const RuleContext& context);
void interpret_stop(Object& object, const MotionRequest& request, const RuleContext& context);
/// The caller then clears the axes.
void interpret_full_stop(Object& object, const RuleContext& context);

/// Asks the table again for all that the object holds.
void reapply_motions(Object& object, const RuleContext& context);

/// The id and the speed of the forward axis. The object needs a gait, but no table.
[[nodiscard]] HeldMotion forward_motion(const Object& object);

[[nodiscard]] bool motion_forbids_jump(const Object& object);

}  // namespace cellstep::physics

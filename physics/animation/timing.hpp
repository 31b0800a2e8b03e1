// What a table would play, without an object: docs/rules/animation.md, "Timing without playing".
#pragma once

#include "animation/motion_table.hpp"

namespace cellstep::physics {

// For `style` and `from`, 0 means the default.
Result<MotionTiming> timing_of(const BuiltMotionTable& table, MotionId style, MotionId from,
                               HeldMotion request);
GaitDef speeds_of(const BuiltMotionTable& table, MotionId style);

}  // namespace cellstep::physics

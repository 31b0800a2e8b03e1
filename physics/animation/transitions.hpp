// How a table turns requests into clips: docs/rules/animation.md, "The table".
#pragma once

#include <optional>

#include "animation/animator.hpp"

namespace cellstep::physics {

/// How many clips must end before a request has played, or none if the table does not accept it.
using ClipCount = std::optional<std::size_t>;

/// Puts it in the table's default style and substate, with nothing else to play.
void reset_to_default(Animator& animator, const BuiltMotionTable& table);

ClipCount start_in_table(Animator& animator, HeldMotion request);
ClipCount stop_in_table(Animator& animator, MotionId motion);
/// Stops every modifier, and then the substate.
std::size_t stop_all_in_table(Animator& animator);

}  // namespace cellstep::physics

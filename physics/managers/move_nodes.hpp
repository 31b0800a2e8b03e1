// What move_to.cpp, which plans and ends moves, shares with move_nodes.cpp, which carries them out.
#pragma once

#include "object/context.hpp"

namespace cellstep::physics {

struct MotionChoice {
  Motion motion = Motion::none;
  bool retreating = false;
  HoldKey key = HoldKey::none;
};

MotionChoice choose_motion(const MoveOptions& options, float distance);

/// The distance that a move measures, given the offset to its goal.
float distance_to_goal(const Object& object, const Vec3& towards);

/// Begins the front node, or ends the move if none is left.
void begin_next_node(Object& object, const Context& context);

void end_move(Object& object, MoveResult result, const Context& context);

}  // namespace cellstep::physics

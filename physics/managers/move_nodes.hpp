// What move_to.cpp, which plans and ends moves, shares with move_nodes.cpp, which carries them out.
#pragma once

#include <limits>

#include "state/context.hpp"

namespace cellstep::physics {

struct MotionChoice {
  Motion motion = Motion::none;
  bool retreating = false;
  HoldKey key = HoldKey::none;
};

inline MoveNode front_node(const MoveTo& move) {
  if (move.nodes.has(MoveNode::opening_turn)) return MoveNode::opening_turn;
  return move.nodes.has(MoveNode::travel) ? MoveNode::travel : MoveNode::final_turn;
}

/// A motion at the move's speed, under its key.
inline MotionRequest request_of(const MoveTo& move, Motion motion) {
  return {move.options.speed, motion, move.options.key};
}

inline bool is_travelling(const MoveTo& move) {
  return move.motion != Motion::none && front_node(move) == MoveNode::travel;
}

inline float wanted_heading(const MoveTo& move) {
  return front_node(move) == MoveNode::opening_turn ? move.opening_heading : move.final_heading;
}

inline float arrival_distance(const MoveTo& move) {
  return move.retreating ? move.options.min_distance : move.options.distance;
}

inline bool flees(const MoveTo& move) { return move.retreating && move.motion == Motion::forward; }

inline bool may_stray_too_far(const MoveOptions& options) {
  return options.fail_distance < std::numeric_limits<float>::max();
}

MotionChoice choose_motion(const MoveOptions& options, float distance);

/// The distance that a move measures, given the offset to its goal.
float distance_to_goal(const Object& object, const Vec3& towards);

/// Begins the front node, or ends the move if none is left.
void begin_next_node(Object& object, const RuleContext& context);

void end_move(Object& object, MoveResult result, const RuleContext& context);

}  // namespace cellstep::physics

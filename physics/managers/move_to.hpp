// Moving and turning to objects, positions and headings: docs/rules/movement.md, "MoveTo".
#pragma once

#include "state/context.hpp"

namespace cellstep::physics {

/// What the four requests share.
struct MoveOrder {
  MoveOptions options;
  std::uint32_t token = 0;
};

// The object needs an agent for these four.
void move_to_position(Object& object, const Position& goal, const MoveOrder& order,
                      const RuleContext& context);
Refusal move_to_object(Object& object, ObjectId target, const MoveOrder& order,
                       const RuleContext& context);
Refusal turn_to_object(Object& object, ObjectId target, const MoveOrder& order,
                       const RuleContext& context);
void turn_to_heading(Object& object, float heading, const MoveOrder& order,
                     const RuleContext& context);

/// Under shard rules, cancels the move of an object that is in no cell.
void cancel_move_without_cell(Object& object, const RuleContext& context);
void cancel_move(Object& object, const RuleContext& context);
void update_move(Object& object, ObjectId target, const Update& update, const RuleContext& context);

/// Serves the front node, once a step.
void serve_move(Object& object, const RuleContext& context);

/// Begins the front node again, on hitting the ground.
void restart_move_node(Object& object, const RuleContext& context);

}  // namespace cellstep::physics

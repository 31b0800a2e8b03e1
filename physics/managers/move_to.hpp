// Moving and turning to objects, positions and headings: docs/rules/movement.md, "MoveTo".
#pragma once

#include "state/context.hpp"

namespace cellstep::physics {

// The object needs an agent for these four.
void move_to_position(Object& object, const Position& goal, const MoveOptions& options,
                      const RuleContext& context);
void move_to_object(Object& object, ObjectId target, const MoveOptions& options,
                    const RuleContext& context);
void turn_to_object(Object& object, ObjectId target, const MoveOptions& options,
                    const RuleContext& context);
void turn_to_heading(Object& object, float heading, const MoveOptions& options,
                     const RuleContext& context);

void cancel_move(Object& object, const RuleContext& context);
void update_move(Object& object, ObjectId target, const Update& update, const RuleContext& context);

/// Serves the front node, once a step.
void serve_move(Object& object, const RuleContext& context);

/// Begins the front node again, on hitting the ground.
void restart_move_node(Object& object, const RuleContext& context);

}  // namespace cellstep::physics

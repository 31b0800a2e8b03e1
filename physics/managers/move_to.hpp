// Moving and turning to objects, positions and headings: docs/rules/movement.md, "MoveTo".
#pragma once

#include <cstdint>

#include "cellstep/movement.hpp"
#include "object/mail.hpp"
#include "space/cell.hpp"

namespace cellstep::physics {

struct Context;
struct Object;

enum class MoveKind : std::uint8_t {
  none,
  to_position,
  to_object,
  turn_to_object,
  turn_to_heading
};

/// A plan is some of these, and runs in this order.
enum class MoveNode : std::uint8_t { opening_turn, travel, final_turn };

/// The distance to the goal at two moments, from which progress is judged.
struct ProgressMarks {
  double recent_time = 0;
  double original_time = 0;
  float recent = 0;
  float original = 0;

  static ProgressMarks at(double time, float distance) { return {time, time, distance, distance}; }
};

struct MoveTo {
  MoveKind kind = MoveKind::none;
  Motion motion = Motion::none;    ///< what the front node holds, once begun
  Motion steering = Motion::none;  ///< the turn that a travel node holds
  bool retreating = false;
  EnumSet<MoveNode> nodes;
  MoveOptions options;
  Position goal;
  Bulk goal_bulk;
  float still_for = 0;  ///< s of travel at under the least speed
  Position start;
  bool planned = false;  ///< from the first update, for the object kinds
  bool failing = false;  ///< the last progress check failed
  Handle target;
  float opening_heading = 0;
  float final_heading = 0;
  ProgressMarks marks;

  [[nodiscard]] bool is_running() const { return kind != MoveKind::none; }
  [[nodiscard]] bool is_stalled() const { return failing || still_for > 1; }
};

// The object needs an agent for these four.
void move_to_position(Object& object, const Position& goal, const MoveOptions& options,
                      const Context& context);
void move_to_object(Object& object, ObjectId target, const MoveOptions& options,
                    const Context& context);
void turn_to_object(Object& object, ObjectId target, const MoveOptions& options,
                    const Context& context);
void turn_to_heading(Object& object, float heading, const MoveOptions& options,
                     const Context& context);

void cancel_move(Object& object, const Context& context);
void update_move(Object& object, ObjectId target, const Update& update, const Context& context);

/// Serves the front node, once a step.
void serve_move(Object& object, const Context& context);

/// Begins the front node again, on hitting the ground.
void restart_move_node(Object& object, const Context& context);

}  // namespace cellstep::physics

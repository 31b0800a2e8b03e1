// The state of the gait, Sticky, MoveTo and the watcher. Their rules are in managers/.
#pragma once

#include <cstdint>

#include "cellstep/enum_set.hpp"
#include "cellstep/movement.hpp"
#include "space/cell.hpp"
#include "state/handle.hpp"

namespace cellstep::physics {

struct MotionRequest {
  float speed = 1;
  Motion motion = Motion::none;
  HoldKey key = HoldKey::own;
  bool exact = false;  ///< `speed` is the rate itself
};

/// What one axis holds. The rate is signed: positive is forward, right or clockwise.
struct Axis {
  MotionRequest request;
  float rate = 0;
};

struct Gait {
  Axis forward;
  Axis sidestep;
  Axis turn;
  float run_rate = 1;
  bool running = false;  ///< the forward axis holds a run, not a walk
  bool run_key = false;
  bool marker_pending = false;
  bool long_jump = false;  ///< charging from a standstill
};

struct Sticky {
  Handle target;
  float target_radius = 0;
  bool in_effect = false;  ///< the first `ok` has come
  double deadline = 0;
  Position last_update;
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
  CylinderSize goal_size;
  float still_for = 0;  ///< s of travel at under the least speed
  Position start;
  bool planned = false;  ///< from the first update, for the object kinds
  bool failing = false;  ///< the last progress check failed
  bool stalled = false;  ///< as last reported
  Handle target;
  float opening_heading = 0;
  float final_heading = 0;
  ProgressMarks marks;
  std::uint32_t token = 0;
  float nearest = 0;  ///< its least distance from arriving. Unlike the marks, no update resets it
  double nearer_at = 0;  ///< when that fell, or a node began; 0 if that is not known

  [[nodiscard]] bool is_running() const { return kind != MoveKind::none; }
  [[nodiscard]] bool is_stalled() const { return stalled || failing || still_for > 1; }
};

/// An object's one subscription.
struct Watcher {
  Handle target;
  std::uint32_t context = 0;
  float radius = 0;
  float quantum = 0;
  bool answered = false;  ///< its status is no longer undefined
  double since = 0;
};

/// The managers that a creature uses in most ticks, side by side.
struct Agent {
  Gait gait;
  std::uint32_t sticky_hint = 0;  ///< not state: where the store last had the sticky target
  Sticky sticky;
  MoveTo move;
  Watcher watcher;
};

}  // namespace cellstep::physics

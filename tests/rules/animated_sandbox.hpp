#pragma once

#include "sandbox.hpp"
#include "support/sample_table.hpp"

namespace cellstep {

/// A sandbox whose object 1 is an animated human in the middle of the first cell.
class AnimatedSandbox : public Sandbox {
 public:
  explicit AnimatedSandbox(const MotionTableDef& table = scenes::sample_table(), ObjectDef def = {},
                           double tick_rate = 16)
      : Sandbox(tick_rate) {
    define(table);
    def.pose = at(0, 0);
    order(1, Spawn{def, table.id});
  }

  void define(const MotionTableDef& table) {
    EXPECT_TRUE(world.define_motion_table(*MotionTable::build(table)));
  }
  Refusal start(MotionId motion, float speed = 1) {
    return order(1, DoMotion{motion, speed}).refusal;
  }
  /// How far north it is after a tick.
  float y_after(int tick) {
    run_to(tick);
    return where(1).y;
  }
  [[nodiscard]] MotionState state() const { return world.motion_state(1).value(); }
  [[nodiscard]] Ticks done() const { return ticks_of(1, EventKind::motion_done); }
  [[nodiscard]] Ticks hooks() const { return ticks_of(1, EventKind::animation_hook); }
};

}  // namespace cellstep

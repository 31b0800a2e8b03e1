// Steering and the open-ground fast path for a run of objects at once. The results are the bits of
// `steer` and `move` in step.hpp; docs/fast-paths.md, "Open ground", says why.
#pragma once

#include "collision/touches.hpp"
#include "fast_path/walker_table.hpp"
#include "state/context.hpp"
#include "step/step.hpp"

namespace cellstep::physics {

/// Vector code steers the usual creature, and picks out the rest for the plain rules.
class Walkers {
 public:
  /// Runs the managers that edit the offsets, and works out the wanted poses.
  const SteerResult& steer(ObjectRun& run, const HomeBlock& home, Intent* intents,
                           const RuleContext& context);

 private:
  void fetch_managers(const ObjectRun& run) const;
  void follow_targets(ObjectRun& run, const RuleContext& context);
  void offset_plainly(std::size_t place, Object& object, const RuleContext& context);
  void finish_plainly(std::size_t place, Object& object, const RuleContext& context);

  WalkerTable table_{};
  StuckTable stuck_{};
};

/// Whether a body could touch a mover of this extent at `origin`, seen from above.
CELLSTEP_INLINE bool is_in_the_way(const Body& other, CellId cell, const Vec3& origin,
                                   float extent) {
  const float touch = extent + other.extent() + extent_slack;
  return horizontal_squared(rebased(other.pose.origin, other.pose.cell, cell) - origin) <=
         touch * touch;
}

/// Commits an open-ground intent that no body is in the way of, and answers the distance covered.
/// The answer is negative, and nothing has changed, if a static or a building may be in the way.
float walk_open_ground(Object& object, const Intent& intent, const RuleContext& context);

/// The same for `FastPath::pose_only`: all that `commit` would change.
CELLSTEP_INLINE float commit_pose_only(Object& object, const Intent& intent, float quantum) {
  const float covered = report_velocity(object, {object.pose.cell, intent.landing}, quantum);
  object.pose.origin = intent.landing;
  object.pose.rotation = intent.rotation;
  return covered;
}

/// And for `FastPath::same_triangle`.
CELLSTEP_INLINE float walk_same_triangle(Object& object, const Intent& intent,
                                         const RuleContext& context) {
  const float covered = commit_pose_only(object, intent, context.clock.quantum);
  object.states = object.states - States{State::sliding, State::environment_latch};
  object.sliding_x = object.sliding_y = 0;
  if (object.may_have_stale_touch(context.clock.now)) expire_touches(object, context);
  return covered;
}

}  // namespace cellstep::physics

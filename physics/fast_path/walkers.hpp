// Steering and the open-ground fast path for a run of objects at once. The results are the bits of
// `steer` and `move` in step.hpp; docs/fast-paths.md, "Open ground", says why.
#pragma once

#include "collision/commit.hpp"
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
  void play_sequences(ObjectRun& run, float quantum);
  void follow_targets(ObjectRun& run, const RuleContext& context);
  void apply_leashes(const ObjectRun& run);
  void offset_plainly(std::size_t place, Object& object, const RuleContext& context);
  void finish_plainly(std::size_t place, Object& object, const RuleContext& context);

  WalkerTable table_{};
  StuckTable stuck_{};
};

/// Commits an open-ground intent that no body is in the way of, and answers the distance covered.
/// The answer is negative, and nothing has changed, if a static, a building or a barrier may be in
/// the way.
float walk_open_ground(Object& object, const Intent& intent, const RuleContext& context);

/// The same for an intent that keeps its cell, its contact plane and its shadows.
template <CommitScope Scope>
CELLSTEP_INLINE float walk_within_cell(Object& object, const Intent& intent,
                                       const RuleContext& context) {
  const Pose pose{object.pose.cell, intent.landing, intent.rotation};
  const float covered = report_velocity(object, pose.position(), context.clock.quantum);
  commit<Scope>(object, pose, FloorOnly{}, {}, context);
  return covered;
}

/// For `FastPath::pose_only`.
CELLSTEP_INLINE float commit_pose_only(Object& object, const Intent& intent,
                                       const RuleContext& context) {
  return walk_within_cell<CommitScope::pose>(object, intent, context);
}

/// For `FastPath::same_floor`.
float walk_same_floor(Object& object, const Intent& intent, const RuleContext& context);

}  // namespace cellstep::physics

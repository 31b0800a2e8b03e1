// The state of an object that has a motion table. Its axes are those of its `Gait`.
#pragma once

#include "animation/sequence.hpp"

namespace cellstep::physics {

/// A request that the table has accepted.
struct PendingMotion {
  MotionId motion = 0;  ///< Ready for any stop
  float speed = 1;
  std::uint16_t count = 0;  ///< the clips that must still end
  bool reported = false;    ///< the host asked for it by its id
  bool forbids_jump = false;
};

struct alignas(32) Animator {
  Sequence sequence;

  // The table's state.
  MotionId style = 0;
  HeldMotion substate;

  // The interpreter's.
  MotionId held_style = motions::non_combat;
  MotionId held_substate = motions::ready;  ///< the forward motion, unless that is a `Motion`

  absl::InlinedVector<HeldMotion, 2> modifiers;  ///< a stack, with its top last
  absl::InlinedVector<PendingMotion, 3> queue;

  [[nodiscard]] const BuiltMotionTable& table() const { return *sequence.table; }
};

}  // namespace cellstep::physics

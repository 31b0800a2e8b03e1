// The requests that are still playing: docs/rules/animation.md, "The queue".
#pragma once

#include "animation/animator.hpp"

namespace cellstep::physics {

/// Appends an entry, and cuts out the links that it makes needless.
void enqueue(Animator& animator, const PendingMotion& entry);

/// Takes a clip that has ended off the first entry that waits for one.
void count_ended_clip(Animator& animator);

[[nodiscard]] inline bool front_is_finished(const Animator& animator) {
  return !animator.queue.empty() && animator.queue.front().count == 0;
}

/// Whether requests have come so much faster than they play that they must be flushed.
[[nodiscard]] inline bool overflows(const Animator& animator) {
  return animator.queue.size() > limits::max_pending_motions ||
         animator.sequence.clips.size() > limits::max_queued_clips;
}

}  // namespace cellstep::physics

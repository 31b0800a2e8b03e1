// The clips that an object is playing: docs/rules/animation.md, "The sequence".
#pragma once

#include <absl/container/inlined_vector.h>

#include <algorithm>

#include "animation/motion_table.hpp"
#include "cellstep/limits.hpp"
#include "math/rotation.hpp"
#include "state/offset.hpp"

namespace cellstep::physics {

struct QueuedClip {
  std::uint32_t index = 0;  ///< among the table's clips
  float rate = 0;           ///< the clip's own, times the speed of its motion

  /// The cap bounds the work of a step.
  [[nodiscard]] float played_rate() const {
    return std::clamp(rate, -limits::max_frame_rate, limits::max_frame_rate);
  }
};

/// All that a usual step reads of an animated object: one cache line.
struct Sequence {
  const BuiltMotionTable* table = nullptr;
  double position = 0;  ///< in frames of the front clip's animation
  Vec3 velocity;
  Vec3 omega;
  absl::InlinedVector<QueuedClip, 2> clips;  ///< the front one is playing, and the last one loops

  [[nodiscard]] const Clip& playing() const { return table->clips[clips.front().index]; }
  [[nodiscard]] bool drifts() const { return !is_zero(velocity) || !is_zero(omega); }
};

/// What a step met on its way: a hook, or with none the end of a clip that played once.
struct Note {
  const AnimationDef* animation = nullptr;
  const HookDef* hook = nullptr;
};
using Notes = absl::InlinedVector<Note, 4>;

/// Appends an entry's clips at a speed, and takes its velocity and omega. Null plays nothing.
void play(Sequence& sequence, const MotionEntry* entry, float speed);
/// Adds an entry's velocity and omega at a speed.
void add_drift(Sequence& sequence, const MotionEntry& entry, float speed);
/// Removes up to so many clips, working back from the one before the last.
void remove_links(Sequence& sequence, std::size_t count);

/// Whether a hook fires in a clip that plays at this rate.
inline bool fires(const HookDef& hook, float rate) {
  return hook.direction != (rate > 0 ? HookDirection::backward : HookDirection::forward);
}

/// Plays for one quantum, and answers how far that moves the object at scale 1.
Offset advance(Sequence& sequence, float quantum, Notes& notes);

/// The same for a step that plays forwards, and reaches no hook and no end. For any other it
/// changes nothing, and answers false.
bool advance_within_clip(Sequence& sequence, float quantum, Offset& offset);

/// Whether `advance` is sure to note nothing.
inline bool is_uneventful(const Sequence& sequence) {
  return sequence.clips.size() == 1 && !sequence.playing().has_hooks;
}

/// Whether it has nothing to play that could move the object or be noted. A supported object then
/// does not advance, and so can be idle.
inline bool is_still(const Sequence& sequence) {
  const Clip& clip = sequence.playing();
  return sequence.clips.size() == 1 && !sequence.drifts() &&
         (sequence.clips.front().rate == 0 || (clip.root_motion == nullptr && !clip.has_hooks));
}

}  // namespace cellstep::physics

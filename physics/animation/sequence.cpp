#include "animation/sequence.hpp"

namespace cellstep::physics {
namespace {

void start_front_clip(Sequence& sequence) {
  const Clip& clip = sequence.playing();
  sequence.position = sequence.clips.front().rate < 0 ? clip.high + 1 - double{epsilon} : clip.low;
}

/// Moves the position, and answers its frame. At 30 frames and 30 ticks a second every step ends on
/// a frame's edge, so a position that is very near one is put on it.
std::int32_t move_position(double& position, double frames) {
  constexpr double margin = 0.00005;
  constexpr std::int32_t bias = 1024;  // makes it positive, so that the cast rounds down
  position += frames;
  const std::int32_t nearest = static_cast<std::int32_t>(position + (bias + 0.5)) - bias;
  const double beyond = position - nearest;
  if (std::abs(beyond) < margin) position = nearest;
  return beyond <= -margin ? nearest - 1 : nearest;
}

/// Builds a step's offset, frame by frame.
class OffsetBuilder {
 public:
  explicit OffsetBuilder(const Sequence& sequence)
      : sequence_(sequence), drifts_(sequence.drifts()) {}

  Offset offset;

  void drift(float time) {
    offset.translation += sequence_.velocity * time;
    const Vec3 angle = sequence_.omega * time;
    if (angle.x == 0 && angle.y == 0) {
      if (angle.z != 0) turn(step_clockwise(-angle.z));
    } else if (!is_tiny(angle)) {
      turn(turn_about(angle));
    }
  }

  void do_frame(const Clip& clip, std::int32_t frame, float rate) {
    if (clip.root_motion != nullptr) {
      offset.translation += in_start_axes(clip.root_motion[frame].origin);
      if (clip.rotates) turn(clip.root_motion[frame].rotation);
    }
    drift_one_frame(rate);
  }

  void undo_frame(const Clip& clip, std::int32_t frame, float rate) {
    if (clip.root_motion != nullptr) {
      if (clip.rotates) turn(inverse(clip.root_motion[frame].rotation));
      offset.translation -= in_start_axes(clip.root_motion[frame].origin);
    }
    drift_one_frame(rate);
  }

 private:
  void turn(const Quat& by) {
    offset.turn = has_turned_ ? normalized(offset.turn * by) : by;
    has_turned_ = true;
  }
  [[nodiscard]] Vec3 in_start_axes(const Vec3& vector) const {
    return has_turned_ ? rotate(normalized(offset.turn), vector) : vector;
  }
  void drift_one_frame(float rate) {
    if (drifts_ && abs(rate) > epsilon) drift(1 / abs(rate));
  }

  const Sequence& sequence_;
  bool drifts_;
  bool has_turned_ = false;
};

CELLSTEP_OUT_OF_LINE void note_hooks(const Clip& clip, std::int32_t frame, float rate,
                                     Notes& notes) {
  const std::vector<HookDef>& hooks = clip.animation->hooks;
  const auto wanted = static_cast<std::uint32_t>(frame);
  for (auto hook = std::ranges::lower_bound(hooks, wanted, {}, &HookDef::frame);
       hook != hooks.end() && hook->frame == wanted; ++hook) {
    if (fires(*hook, rate)) notes.push_back({clip.animation, &*hook});
  }
}

CELLSTEP_OUT_OF_LINE void drop_front_clip(Sequence& sequence, Notes& notes) {
  sequence.clips.erase(sequence.clips.begin());
  sequence.clips.shrink_to_fit();  // back into the cache line, once they fit
  notes.emplace_back();
}

}  // namespace

void play(Sequence& sequence, const MotionEntry* entry, float speed) {
  if (entry == nullptr) return;
  sequence.velocity = entry->velocity * speed;
  sequence.omega = entry->omega * speed;
  for (const std::uint32_t index : entry->clips) {
    sequence.clips.push_back({index, sequence.table->clips[index].rate * speed});
    if (sequence.clips.size() == 1) start_front_clip(sequence);
  }
}

void add_drift(Sequence& sequence, const MotionEntry& entry, float speed) {
  sequence.velocity += entry.velocity * speed;
  sequence.omega += entry.omega * speed;
}

void remove_links(Sequence& sequence, std::size_t count) {
  auto& clips = sequence.clips;
  const auto removed = static_cast<std::ptrdiff_t>(std::min(count, clips.size() - 1));
  if (removed == 0) return;
  clips.erase(clips.end() - 1 - removed, clips.end() - 1);
  clips.shrink_to_fit();
  if (clips.size() == 1) start_front_clip(sequence);
}

bool advance_within_clip(Sequence& sequence, float quantum, Offset& offset) {
  const Clip& clip = sequence.playing();
  const float rate = sequence.clips.front().played_rate();
  double position = sequence.position;
  auto frame = static_cast<std::int32_t>(position);
  const std::int32_t reached = move_position(position, rate * double{quantum});
  if (!(rate > 0) || clip.has_hooks || reached > clip.high) return false;
  OffsetBuilder builder(sequence);
  for (; frame < reached; ++frame) builder.do_frame(clip, frame, rate);
  sequence.position = position;
  offset = builder.offset;
  return true;
}

CELLSTEP_FLATTEN CELLSTEP_OUT_OF_LINE Offset advance(Sequence& sequence, float quantum,
                                                     Notes& notes) {
  OffsetBuilder builder(sequence);
  for (double time = quantum;;) {
    const Clip& clip = sequence.playing();
    const float rate = sequence.clips.front().played_rate();
    if (rate * time == 0) {
      if (time > epsilon) builder.drift(static_cast<float>(time));
      return builder.offset;
    }
    auto frame = static_cast<std::int32_t>(sequence.position);
    const std::int32_t reached = move_position(sequence.position, rate * time);
    for (; rate > 0 && frame < std::min(reached, clip.high); ++frame) {
      builder.do_frame(clip, frame, rate);
      if (clip.has_hooks) note_hooks(clip, frame, rate, notes);
    }
    for (; rate < 0 && frame > std::max(reached, clip.low); --frame) {
      builder.undo_frame(clip, frame, rate);
      if (clip.has_hooks) note_hooks(clip, frame, rate, notes);
    }
    if (reached >= clip.low && reached <= clip.high) return builder.offset;

    const double overshoot = sequence.position - (rate > 0 ? clip.high + 1 : clip.low);
    time = abs(rate) > epsilon ? std::max(overshoot / rate, 0.0) : 0;
    if (rate < 0) builder.undo_frame(clip, clip.low, rate);
    if (sequence.clips.size() > 1) drop_front_clip(sequence, notes);
    start_front_clip(sequence);
    if (const float next_rate = sequence.clips.front().played_rate(); next_rate > 0) {
      builder.do_frame(sequence.playing(), sequence.playing().low, next_rate);
    }
  }
}

}  // namespace cellstep::physics

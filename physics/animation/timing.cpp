#include "animation/timing.hpp"

#include <cmath>
#include <limits>

#include "animation/transitions.hpp"

namespace cellstep::physics {
namespace {

double duration_of(std::int32_t frames, float rate) {
  return rate != 0 ? frames / double{abs(rate)} : std::numeric_limits<double>::infinity();
}

double duration_of(const Clip& clip, float rate) {
  return duration_of(clip.high - clip.low + 1, rate);
}

/// A hook fires on leaving its frame, so one on the frame that is played last never does.
void add_attacks(const Clip& clip, float rate, double start, std::vector<TimedAttack>& attacks) {
  for (const HookDef& hook : clip.animation->hooks) {
    const auto frame = static_cast<std::int32_t>(hook.frame);
    const std::int32_t played = rate > 0 ? frame - clip.low + 1 : clip.high + 1 - frame;
    if (hook.kind != HookKind::attack || !fires(hook, rate)) continue;
    if (played < 1 || played > clip.high - clip.low) continue;
    const auto time = static_cast<float>(start + duration_of(played, rate));
    if (std::isfinite(time)) attacks.push_back({time, hook.attack});
  }
}

/// The mean velocity and omega of a cycle's looping clip, as it is played.
struct Drift {
  Vec3 velocity;
  float yaw = 0;  ///< rad/s, clockwise
};

Drift mean_drift(const BuiltMotionTable& table, const MotionEntry& entry) {
  Drift drift{entry.velocity, -entry.omega.z};
  if (entry.clips.empty()) return drift;
  const Clip& clip = table.clips[entry.clips.back()];
  if (clip.root_motion == nullptr) return drift;
  const float loops_a_second = clip.rate / static_cast<float>(clip.high - clip.low + 1);
  for (std::int32_t frame = clip.low; frame <= clip.high; ++frame) {
    // A forward loop does its low frame twice, and its high frame never.
    const PositionFrame& move =
        clip.root_motion[clip.rate > 0 && frame == clip.high ? clip.low : frame];
    const Vec3 ahead = forward_of(move.rotation);
    drift.velocity += move.origin * loops_a_second;
    drift.yaw += static_cast<float>(arctangent(ahead.x, ahead.y)) * loops_a_second;
  }
  return drift;
}

}  // namespace

Result<MotionTiming> timing_of(const BuiltMotionTable& table, MotionId style, MotionId from,
                               HeldMotion request) {
  const auto fail = [&](const std::string& cause) {
    return located("motion table " + hex(table.def.id), {ErrorCode::invalid_argument, cause});
  };
  if (Fault fault = check_range("speed", request.speed, -limits::max_rate, limits::max_rate)) {
    return *fault;
  }
  Animator animator{.sequence = {&table}, .style = style != 0 ? style : table.def.default_style};
  const MotionId rest = table.default_of(animator.style);
  if (rest == 0) return fail("it has no style " + hex(animator.style));
  animator.substate = {from != 0 ? from : rest};
  const std::string state = hex(animator.substate.motion) + " in style " + hex(animator.style);
  play(animator.sequence, table.cycle_or_borrowed(animator.style, animator.substate.motion), 1);
  if (animator.sequence.clips.empty()) return fail("it has no cycle for " + state);
  remove_links(animator.sequence, animator.sequence.clips.size());

  const ClipCount count = start_in_table(animator, request);
  if (!count) return fail("it cannot start " + hex(request.motion) + " from " + state);
  const auto& clips = animator.sequence.clips;
  MotionTiming timing;
  double time = 0;
  for (std::size_t index = 0; index < *count; ++index) {
    const Clip& clip = table.clips[clips[index].index];
    add_attacks(clip, clips[index].played_rate(), time, timing.attacks);
    time += duration_of(clip, clips[index].played_rate());
  }
  std::ranges::stable_sort(timing.attacks, {}, &TimedAttack::time);
  timing.length = static_cast<float>(time);
  timing.cycle_length =
      static_cast<float>(duration_of(table.clips[clips.back().index], clips.back().played_rate()));
  return timing;
}

GaitDef speeds_of(const BuiltMotionTable& table, MotionId style) {
  if (style == 0) style = table.def.default_style;
  const auto drift_of = [&](MotionId motion) {
    const MotionEntry* entry = table.cycle_or_borrowed(style, motion);
    if (entry == nullptr) entry = table.modifier(style, motion);
    return entry != nullptr ? mean_drift(table, *entry) : Drift{};
  };
  return {length(drift_of(motions::walk).velocity), length(drift_of(motions::run).velocity),
          length(drift_of(motions::sidestep_right).velocity),
          abs(drift_of(motions::turn_right).yaw)};
}

}  // namespace cellstep::physics

#include <cmath>
#include <map>

#include "animation/motion_table.hpp"
#include "cellstep/limits.hpp"

namespace cellstep::physics {
namespace {

Fault check_finite(std::string_view name, float value) {
  if (std::isfinite(value)) return std::nullopt;
  return Error{ErrorCode::invalid_argument, std::string(name) + " is not a finite number"};
}

Fault check_position_frame(const PositionFrame& frame) {
  return first_fault([&] { return check_vector("origin", frame.origin, limits::max_sweep_length); },
                     [&] { return check_rotation("rotation", frame.rotation); });
}

Fault check_cone(const AttackCone& cone) {
  constexpr float most = limits::max_distance;
  return first_fault(
      [&] {
        return check_vector("left", {cone.left_x, cone.left_y, 0}, most);
      },
      [&] {
        return check_vector("right", {cone.right_x, cone.right_y, 0}, most);
      },
      [&] { return check_range("radius", cone.radius, -most, most); },
      [&] { return check_range("height", cone.height, -most, most); });
}

Fault check_hooks(const AnimationDef& def) {
  const auto check_enum = [](std::string_view name, auto value, auto last) {
    return check_range(name, static_cast<int>(value), 0, static_cast<int>(last));
  };
  std::map<std::uint32_t, std::size_t> counts;
  return check_each("hooks", def.hooks, [&](const HookDef& hook) {
    return first_fault(
        [&] { return check_range("frame", hook.frame, 0, def.frames - 1); },
        [&] { return check_enum("kind", hook.kind, HookKind::ethereal); },
        [&] { return check_enum("direction", hook.direction, HookDirection::backward); },
        [&] { return check_cone(hook.attack); },
        [&] {
          return check_count("hooks on one frame", ++counts[hook.frame], limits::max_frame_hooks);
        });
  });
}

Fault check_entry(const MotionEntryDef& entry) {
  const auto check_clip = [](const ClipDef& clip) { return check_finite("rate", clip.rate); };
  return first_fault(
      [&] { return check_count("clips", entry.clips.size(), limits::max_entry_clips); },
      [&] { return check_each("clips", entry.clips, check_clip); },
      [&] { return check_vector("velocity", entry.velocity, limits::max_speed); },
      [&] { return check_vector("omega", entry.omega, limits::max_speed); });
}

Fault check_entries(std::string_view name, const std::vector<MotionEntryDef>& entries) {
  return first_fault([&] { return check_count(name, entries.size(), limits::max_table_entries); },
                     [&] { return check_each(name, entries, check_entry); });
}

}  // namespace

Fault check_animation(const AnimationDef& def) {
  const std::size_t moves = def.position_frames.size();
  return first_fault(
      [&] { return check_count("frames", def.frames, limits::max_animation_frames); },
      [&]() -> Fault {
        if (def.frames == 0) return Error{ErrorCode::invalid_argument, "it has no frames"};
        if (moves == 0 || moves == def.frames) return std::nullopt;
        return Error{ErrorCode::invalid_argument, "it has " + std::to_string(def.frames) +
                                                      " frames, but " + std::to_string(moves) +
                                                      " position frames"};
      },
      [&] { return check_each("position_frames", def.position_frames, check_position_frame); },
      [&] { return check_hooks(def); });
}

Fault check_table_entries(const MotionTableDef& def) {
  if (def.id == 0) return Error{ErrorCode::invalid_argument, "id 0 means no table"};
  return first_fault(
      [&] { return check_count("styles", def.styles.size(), limits::max_table_entries); },
      [&] { return check_entries("cycles", def.cycles); },
      [&] { return check_entries("modifiers", def.modifiers); },
      [&] { return check_entries("links", def.links); });
}

}  // namespace cellstep::physics

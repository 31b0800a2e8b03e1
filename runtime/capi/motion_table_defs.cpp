// Copies of a caller's motion tables and animations, in the C++ API's terms.
#include "definitions.hpp"
#include "lists.hpp"
#include "mirror.hpp"

namespace cellstep::capi {
namespace {

AnimationDef read_animation_def(const cellstep_animation_def& from) {
  return {from.id, from.frames,
          read_list("position_frames", from.position_frames, from.position_frame_count,
                    &mirrored<PositionFrame, cellstep_position_frame>),
          read_list("hooks", from.hooks, from.hook_count, &mirrored<HookDef, cellstep_hook_def>,
                    from.hook_stride)};
}

MotionEntryDef read_motion_entry(const cellstep_motion_entry_def& entry) {
  return {.style = entry.style,
          .from = entry.from,
          .motion = entry.motion,
          .clips = read_list("clips", entry.clips, entry.clip_count,
                             &mirrored<ClipDef, cellstep_clip_def>),
          .velocity = mirrored<Vec3>(entry.velocity),
          .omega = mirrored<Vec3>(entry.omega),
          .no_modifiers = entry.no_modifiers != 0,
          .from_default_only = entry.from_default_only != 0};
}

}  // namespace

MotionTableDef read_def(const cellstep_motion_table_def* given) {
  const cellstep_motion_table_def from = read_sized(given, "def");
  const auto entries = [&](std::string_view name, const auto* first, std::size_t count) {
    return read_list(name, first, count, &read_motion_entry, from.entry_stride);
  };
  return {.id = from.id,
          .default_style = from.default_style,
          .styles = read_list("styles", from.styles, from.style_count,
                              &mirrored<StyleDef, cellstep_style_def>),
          .cycles = entries("cycles", from.cycles, from.cycle_count),
          .modifiers = entries("modifiers", from.modifiers, from.modifier_count),
          .links = entries("links", from.links, from.link_count),
          .animations = read_list("animations", from.animations, from.animation_count,
                                  &read_animation_def, from.animation_stride)};
}

}  // namespace cellstep::capi

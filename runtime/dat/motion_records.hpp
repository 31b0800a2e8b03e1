// Animations and motion tables as they are stored: docs/rules/data-files.md, section 5.
// Each function takes a whole record, checks what it keeps, and throws `Failure`.
#pragma once

#include "cellstep/animation.hpp"
#include "dat/cursor.hpp"

namespace cellstep::dat {

inline bool is_animation_id(std::uint32_t id) { return id >> 24U == 0x03; }
inline bool is_motion_table_id(std::uint32_t id) { return id >> 24U == 0x09; }

AnimationDef parse_animation(ByteSpan record);
/// The pose of each part in one frame of an animation, which `parse_animation` drops.
std::vector<Frame> parse_part_frames(ByteSpan record, std::uint32_t frame);

/// The result has no animations yet.
MotionTableDef parse_motion_table(ByteSpan record);

}  // namespace cellstep::dat

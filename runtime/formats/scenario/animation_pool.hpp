// A file lists each animation once, for all its tables, whereas a `MotionTableDef` holds its own.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "cellstep/animation.hpp"

namespace cellstep::formats {

/// Animations by id.
using AnimationPool = std::map<std::uint32_t, AnimationDef>;

/// The animations that a table has when it is read from a file: those of the pool that its clips
/// name, by ascending id. A world's hash covers them, so only a table in this form can be written.
[[nodiscard]] std::vector<AnimationDef> animations_for(const MotionTableDef& table,
                                                       const AnimationPool& pool);

/// Brings a table's own animations into that form, which does not change how it plays.
[[nodiscard]] MotionTableDef in_file_form(MotionTableDef table);

}  // namespace cellstep::formats

// From records to motion tables, and the pose that a table gives a mesh: docs/rules/data-files.md,
// section 7. All throw `Failure`.
#pragma once

#include "dat/reader.hpp"

namespace cellstep::dat {

AnimationDef load_animation(const Reader& reader, std::uint32_t id);

/// A table with the animations that its clips name. One that cannot be used is logged and left out.
MotionTable load_motion_table(Reader& reader, std::uint32_t id);

/// A model's shape, with its mesh in the first frame of a table's default cycle.
SharedShape posed_shape(Reader& reader, std::uint32_t model, const MotionTable& table);
/// The same for its default table. Without one that can be used, its parts stay at rest.
SharedShape default_shape(Reader& reader, std::uint32_t model);

}  // namespace cellstep::dat

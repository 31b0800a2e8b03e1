// The eye's offset from the pivot, and its manual control: docs/rules/camera.md.
#pragma once

#include <optional>

#include "cellstep/camera_def.hpp"

namespace cellstep::physics {

/// The offset after an input, unless that is refused. Only an orbit takes negative notches.
std::optional<Vec3> adjusted_offset(const Vec3& offset, CameraInput input, float notches);

}  // namespace cellstep::physics

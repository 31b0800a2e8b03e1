// The commands for a scenario's one camera. The player updates it after every tick.
#pragma once

#include "cellstep/camera_def.hpp"

namespace cellstep::formats {

/// Replaces the camera with a new one.
struct SetCamera {
  CameraDef def{};
};
/// Says whom the camera follows from now on.
struct FocusCamera {
  CameraFocus focus{};
};
struct AdjustCamera {
  CameraInput input = CameraInput::orbit;
  float notches = 1;
};
struct SetCameraOffset {
  Vec3 offset{};
};
struct ResetCamera {};

}  // namespace cellstep::formats

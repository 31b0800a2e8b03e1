#pragma once

#include "cellstep/camera.hpp"
#include "formats/scenario/camera_commands.hpp"

namespace cellstep::formats {

/// A scenario's camera, and whom it follows.
class ScriptedCamera {
 public:
  ScriptedCamera();

  Result<> perform(const SetCamera& command);
  Result<> perform(const FocusCamera& command);
  Result<> perform(const AdjustCamera& command);
  Result<> perform(const SetCameraOffset& command);
  Result<> perform(const ResetCamera& command);
  /// Runs a frame of `elapsed` seconds.
  Result<> update(const World& world, double elapsed);

  /// 0 while it follows nobody.
  [[nodiscard]] ObjectId player() const { return focus_.player; }
  [[nodiscard]] CameraView view() const { return camera_.view(); }

 private:
  Camera camera_;
  CameraFocus focus_;
};

/// Whether `T` is one of its commands.
template <class T>
concept CameraCommand = requires(ScriptedCamera camera, T command) {
  camera.perform(command);
};

}  // namespace cellstep::formats

#include "formats/scenario/scripted_camera.hpp"

#include "common/failure.hpp"

namespace cellstep::formats {

ScriptedCamera::ScriptedCamera() : camera_(must(Camera::create({}))) {}

Result<> ScriptedCamera::perform(const SetCamera& command) {
  Result<Camera> made = Camera::create(command.def);
  if (!made) return made.error();
  camera_ = *std::move(made);
  return {};
}

Result<> ScriptedCamera::perform(const FocusCamera& command) {
  focus_ = command.focus;
  return {};
}

Result<> ScriptedCamera::perform(const AdjustCamera& command) {
  const Result<bool> adjusted = camera_.adjust(command.input, command.notches);
  return adjusted ? Result<>() : adjusted.error();
}

Result<> ScriptedCamera::perform(const SetCameraOffset& command) {
  return camera_.set_offset(command.offset);
}

Result<> ScriptedCamera::perform(const ResetCamera& /*command*/) {
  camera_.reset();
  return {};
}

Result<> ScriptedCamera::update(const World& world, double elapsed) {
  const Result<CameraView> view = camera_.update(world, focus_, static_cast<float>(elapsed));
  return view ? Result<>() : view.error();
}

}  // namespace cellstep::formats

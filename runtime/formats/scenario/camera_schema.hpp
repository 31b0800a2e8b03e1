// The keys of the camera's commands, and of its line in a trace.
#pragma once

#include "formats/scenario/camera_commands.hpp"
#include "formats/scenario/schema.hpp"

namespace cellstep::formats {

constexpr auto schema(Of<CameraDef>) {
  return record("camera_def", defaulted("pivot_offset", &CameraDef::pivot_offset),
                defaulted("offset", &CameraDef::offset),
                defaulted("target_offset", &CameraDef::target_offset),
                defaulted("scale", &CameraDef::scale),
                defaulted("translation_stiffness", &CameraDef::translation_stiffness),
                defaulted("rotation_stiffness", &CameraDef::rotation_stiffness),
                defaulted("radius", &CameraDef::radius),
                defaulted("align_to_slope", &CameraDef::align_to_slope));
}
constexpr auto schema(Of<CameraFocus>) {
  return record("camera_focus", required("player", &CameraFocus::player),
                defaulted("target", &CameraFocus::target), defaulted("mode", &CameraFocus::mode),
                defaulted("view_combat_target", &CameraFocus::view_combat_target));
}
constexpr auto schema(Of<SetCamera>) { return record("set_camera", part(&SetCamera::def)); }
constexpr auto schema(Of<FocusCamera>) { return record("focus_camera", part(&FocusCamera::focus)); }
constexpr auto schema(Of<AdjustCamera>) {
  return record("adjust_camera", required("input", &AdjustCamera::input),
                defaulted("notches", &AdjustCamera::notches));
}
constexpr auto schema(Of<SetCameraOffset>) {
  return record("set_camera_offset", required("offset", &SetCameraOffset::offset));
}
constexpr auto schema(Of<ResetCamera>) { return record("reset_camera"); }

constexpr auto schema(Of<CameraView>) {
  return record("camera", part(&CameraView::eye),
                required("translucency", &CameraView::translucency),
                required("tracking", &CameraView::tracking));
}

}  // namespace cellstep::formats

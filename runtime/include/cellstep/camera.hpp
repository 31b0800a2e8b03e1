#pragma once

#include <memory>

#include "cellstep/camera_def.hpp"
#include "cellstep/export.hpp"
#include "cellstep/result.hpp"

namespace cellstep {

class World;

namespace physics {
class Boom;
}

/// Retail's combat camera. The host owns it, and it changes nothing in the world.
///
///     Camera camera = *Camera::create({});
///     camera.update(world, {.player = 1, .target = 7, .mode = CombatMode::melee}, 1 / 60.0F);
///     draw_from(camera.view().eye);
///
/// One thread at a time may use a camera. Many cameras may read one world at once, between ticks.
class CELLSTEP_API Camera {
 public:
  /// A camera whose first update goes straight to its wanted pose.
  [[nodiscard]] static Result<Camera> create(const CameraDef& def);

  /// A camera that was moved from may only be assigned to or destroyed.
  Camera(Camera&& other) noexcept;
  Camera& operator=(Camera&& other) noexcept;
  Camera(const Camera&) = delete;
  Camera& operator=(const Camera&) = delete;
  ~Camera();

  /// Runs one frame of `elapsed` seconds. Without a player in the world, the camera stays.
  Result<CameraView> update(const World& world, const CameraFocus& focus, float elapsed);
  /// Edits the offset by so many notches. False if the rules refuse the edit.
  Result<bool> adjust(CameraInput input, float notches = 1);
  /// Replaces the offset; see `first_person_offset`.
  Result<> set_offset(const Vec3& offset);
  /// Makes the next update start from the player's own pose, as after a teleport.
  void reset();

  /// What the last update gave.
  [[nodiscard]] CameraView view() const;
  /// The eye's offset from the pivot: right, forward, up.
  [[nodiscard]] Vec3 offset() const;

 private:
  explicit Camera(std::unique_ptr<physics::Boom> boom);

  std::unique_ptr<physics::Boom> boom_;
};

}  // namespace cellstep

// The combat camera: docs/rules/camera.md. A frame is worked out in the player's landblock.
#pragma once

#include <array>
#include <optional>

#include "cellstep/camera_def.hpp"
#include "state/context.hpp"

namespace cellstep::physics {

/// How far a frame of `elapsed` seconds goes towards the wanted pose.
float damping_blend(float stiffness, float elapsed);

/// Where a viewer sphere ends on its way between two points. It fails if it ends in no cell.
std::optional<Position> sweep_camera(const Position& from, const Position& to, float radius,
                                     const WorldGeometry& geometry, const ObjectLookup& others,
                                     Scratch& scratch);

class Boom {
 public:
  explicit Boom(const CameraDef& def) : offset(def.offset * def.scale), def_(def) {}

  void update(const CameraFocus& focus, float elapsed, const WorldGeometry& geometry,
              const ObjectLookup& others);
  void reset() { restarts_ = true; }
  [[nodiscard]] const CameraView& view() const { return view_; }

  Vec3 offset;

 private:
  [[nodiscard]] bool is_first_person() const { return offset == first_person_offset; }
  Pose wanted_pose(const Body& player, const Position& pivot, const Body* target);
  Vec3 slope_direction(const Body& player);
  [[nodiscard]] Pose damped(const Pose& wanted, float elapsed) const;

  CameraDef def_;
  CameraView view_;
  std::array<Vec3, 5> velocities_{};  ///< the player's, newest first
  bool restarts_ = false;
  Scratch scratch_;
};

}  // namespace cellstep::physics

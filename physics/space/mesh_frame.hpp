#pragma once

#include "cellstep/geometry.hpp"
#include "math/rotation.hpp"
#include "space/cell.hpp"

namespace cellstep::physics {

/// Carries points between a landblock's coordinates and those of a shape or a mesh.
struct MeshFrame {
  CellId cell = 0;
  float scale = 1;
  const Pose* pose = nullptr;  ///< null for a mesh in the coordinates of `cell`

  static MeshFrame at(const Pose& pose, float scale = 1) { return {pose.cell, scale, &pose}; }

  [[nodiscard]] Vec3 vector_in(const Vec3& v) const {
    return pose != nullptr ? rotate(inverse(pose->rotation), v) * (1 / scale) : v;
  }
  [[nodiscard]] Vec3 point_in(const Vec3& point, CellId from) const {
    const Vec3 near = rebased(point, from, cell);
    return pose != nullptr ? vector_in(near - pose->origin) : near;
  }
  [[nodiscard]] Sphere sphere_in(const Sphere& sphere, CellId from) const {
    return {point_in(sphere.center, from), sphere.radius / scale};
  }
  [[nodiscard]] Plane plane_in(const Plane& plane) const {
    if (pose == nullptr) return plane;
    return {rotate(inverse(pose->rotation), plane.normal),
            distance_to(plane, pose->origin) / scale};
  }

  [[nodiscard]] Vec3 point_out(const Vec3& local) const {
    return pose != nullptr ? pose->origin + rotate(pose->rotation, local * scale) : local;
  }
  [[nodiscard]] Vec3 normal_out(const Vec3& n) const {
    return pose != nullptr ? rotate(pose->rotation, n) : n;
  }
  [[nodiscard]] Plane plane_out(const Plane& plane) const {
    if (pose == nullptr) return plane;
    const Vec3 n = normal_out(plane.normal);
    return {n, plane.d * scale - dot(n, pose->origin)};
  }
  /// The bounds of a box's corners.
  [[nodiscard]] Aabb box_out(const Aabb& local) const {
    Aabb box;
    for (const float x : {local.low.x, local.high.x}) {
      for (const float y : {local.low.y, local.high.y}) {
        for (const float z : {local.low.z, local.high.z}) box.add(point_out({x, y, z}));
      }
    }
    return box;
  }
};

/// A unit rotation, which keeps its bits if it is one already. So geometry that is built again from
/// a snapshot is the same to the bit.
inline Quat stable_normalized(const Quat& rotation) {
  constexpr float rounding = 2e-6F;
  return abs(dot(rotation, rotation) - 1) <= rounding ? rotation : normalized(rotation);
}

}  // namespace cellstep::physics

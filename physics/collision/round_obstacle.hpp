// A mover against one sphere or one cylinder: docs/rules/collision.md, sections 6 and 10.
#pragma once

#include "collision/transition.hpp"

namespace cellstep::physics {

/// A sphere as a mover meets it. `q` leads from its centre to one of the mover's.
struct SolidSphere {
  Sphere sphere;
  float touch;  ///< the distance between centres at which they overlap

  static SolidSphere met_by(float foot_radius, const Sphere& sphere) {
    return {sphere, foot_radius + sphere.radius - epsilon};
  }

  [[nodiscard]] const Vec3& anchor() const { return sphere.center; }
  [[nodiscard]] float clear() const { return touch + epsilon; }
  [[nodiscard]] bool overlaps(const Vec3& q, float /*radius*/ = 0) const {
    return dot(q, q) <= touch * touch;
  }
  /// How far a foot must climb to be on top of it.
  [[nodiscard]] float rise(const Vec3& q, float /*radius*/ = 0) const { return clear() - q.z; }
};

/// A part of a shape, scaled and in the coordinates of a cell.
inline Sphere placed_part(const Sphere& part, const MeshFrame& frame, CellId cell) {
  return {rebased(frame.point_out(part.center), frame.cell, cell), part.radius * frame.scale};
}
inline Cylinder placed_part(const Cylinder& part, const MeshFrame& frame, CellId cell) {
  return {rebased(frame.point_out(part.base), frame.cell, cell), part.radius * frame.scale,
          part.height * frame.scale};
}

/// The obstacles are scaled, and in the trial's coordinates.
Verdict test_sphere(Transition& t, const Sphere& obstacle, bool of_creature, Mode mode);
Verdict test_cylinder(Transition& t, const Cylinder& obstacle, Mode mode);

}  // namespace cellstep::physics

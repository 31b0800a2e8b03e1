// One convex, one-sided polygon: docs/rules/collision.md, section 7.
#pragma once

#include <optional>
#include <span>

#include "math/vector.hpp"

namespace cellstep::physics {

/// The plane of a polygon. Its normal is zero if the polygon has no area.
Plane plane_of(std::span<const Vec3> vertices);

/// A view of a polygon that a mesh holds.
struct Polygon {
  Plane plane;
  std::span<const Vec3> vertices;

  /// Whether a point is within `range` of it, on either side, edges and corners included.
  [[nodiscard]] bool is_within(const Vec3& point, float range) const;

  [[nodiscard]] bool touches(const Vec3& center, float radius) const {
    return is_within(center, radius - epsilon);
  }

  /// Whether a sphere's centre is over it, or nearly so.
  [[nodiscard]] bool supports(const Vec3& center, float radius) const;

  /// The outward normal, in the plane, of the first edge that a point lies outside.
  [[nodiscard]] std::optional<Vec3> edge_outside(const Vec3& point) const;

  /// The point of the plane straight above or below this one. The polygon must not be vertical.
  [[nodiscard]] Vec3 dropped_onto(const Vec3& point) const {
    return {point.x, point.y, point.z - distance_to(plane, point) / plane.normal.z};
  }
};

}  // namespace cellstep::physics

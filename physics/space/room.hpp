// Indoor cells and buildings: docs/rules/space.md. Everything is in landblock coordinates.
#pragma once

#include <span>

#include "cellstep/geometry.hpp"
#include "space/clearing.hpp"
#include "space/mesh.hpp"

namespace cellstep::physics {

struct Portal {
  Plane plane;
  CellId to = 0;  ///< 0 leads outside
  /// If the room behind was built with this one, the plane of its volume on this side; else zero.
  /// It keeps out most spheres, which then never read that room.
  Plane fence;
};

/// An indoor cell. Its parts follow it in its landblock's arena. What most sweeps read comes last,
/// next to the first of those parts.
struct Room {
  const CellDef* def = nullptr;
  Box bounds;
  MeshView walls;
  std::span<const Plane> volume;  ///< facing inwards
  std::span<const Portal> portals;
  CellId id = 0;
  bool leads_outside = false;
  std::span<const Clearing> clearings;

  /// Whether a point is no more than `depth` outside any plane of the volume.
  [[nodiscard]] bool is_near(const Vec3& point, float depth) const {
    float least = INFINITY;
    for (const Plane& plane : volume) least = std::min(least, distance_to(plane, point));
    return least >= -depth;
  }
  [[nodiscard]] bool contains(const Vec3& point) const { return is_near(point, epsilon); }
  /// How far outside a plane of a volume a sphere's centre can be, and still meet that volume.
  [[nodiscard]] static float meeting_depth(const Sphere& sphere) {
    constexpr float margin = 0.01F;  // m
    return sphere.radius + margin;
  }
  [[nodiscard]] bool meets(const Sphere& sphere) const {
    return is_near(sphere.center, meeting_depth(sphere));
  }
  /// Whether a point is outside the volume, and straight behind a wall.
  [[nodiscard]] bool buries(const Vec3& point) const {
    return !contains(point) && walls.hides(point);
  }
  /// The clearing that holds a disc, seen from above, or null.
  [[nodiscard]] const Clearing* clearing_around(const Vec3& center, float radius) const {
    for (const Clearing& clearing : clearings) {
      if (clearing.surrounds(center, radius)) return &clearing;
    }
    return nullptr;
  }
};

struct Building {
  Mesh shell;
  const BuildingDef* def = nullptr;
};

}  // namespace cellstep::physics

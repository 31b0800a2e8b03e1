// Indoor cells and buildings: docs/rules/space.md. Everything is in landblock coordinates.
#pragma once

#include <vector>

#include "cellstep/geometry.hpp"
#include "space/mesh.hpp"

namespace cellstep::physics {

struct Portal {
  Plane plane;
  CellId to = 0;  ///< 0 leads outside
};

/// An indoor cell.
struct Room {
  CellId id = 0;
  bool leads_outside = false;
  std::vector<Plane> volume;  ///< facing inwards
  std::vector<Portal> portals;
  Mesh walls;
  Box bounds;
  const CellDef* def = nullptr;

  /// Whether a point is no more than `depth` outside any plane of the volume.
  [[nodiscard]] bool is_near(const Vec3& point, float depth) const {
    float least = INFINITY;
    for (const Plane& plane : volume) least = std::min(least, distance_to(plane, point));
    return least >= -depth;
  }
  [[nodiscard]] bool contains(const Vec3& point) const { return is_near(point, epsilon); }
  [[nodiscard]] bool meets(const Sphere& sphere) const {
    constexpr float margin = 0.01F;  // m
    return is_near(sphere.center, sphere.radius + margin);
  }
};

struct Building {
  Mesh shell;
  const BuildingDef* def = nullptr;
};

}  // namespace cellstep::physics

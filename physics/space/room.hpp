// Indoor cells and buildings: docs/rules/space.md. Unless it says otherwise, everything is in
// landblock coordinates.
#pragma once

#include <span>

#include "cellstep/geometry.hpp"
#include "space/free_prism.hpp"
#include "space/mesh.hpp"
#include "space/shared_shapes.hpp"

namespace cellstep::physics {

struct Portal {
  Plane plane;
  CellId to = 0;  ///< 0 leads outside
  /// If the room behind was built with this one, the plane of its volume on this side; else zero.
  /// It keeps out most spheres, which then never read that room.
  Plane cull_plane;
};

/// An indoor cell. Its parts follow it in its landblock's arena, but for those of a shared shape.
/// What most sweeps read comes last, next to the first of those parts.
struct Room {
  /// What a plain one takes with its portals and polygons, for prefetching.
  static constexpr std::size_t usual_bytes = 896;

  const CellDef* def = nullptr;  ///< null if it has a `shape`; see `definition`
  /// With a shape, each portal's number of corners and then the corners.
  std::span<const std::uint16_t> portal_faces;
  std::span<const std::uint16_t> visible;  ///< the low bits of its visible list, if it has one
  Aabb bounds;
  const MeshView* walls = nullptr;  ///< in the coordinates of `frame`
  std::span<const Plane> volume;    ///< facing inwards
  std::span<const Portal> portals;
  Pose pose;  ///< of its shape
  const BuiltRoomShape* shape = nullptr;
  CellId id = 0;
  bool leads_outside = false;
  bool seen_outside = false;
  bool has_visible_list = false;
  std::span<const FreePrism> free_prisms;

  [[nodiscard]] MeshFrame frame() const { return {id, 1, shape != nullptr ? &pose : nullptr}; }
  [[nodiscard]] std::vector<CellId> visible_list() const;
  /// A definition that builds this room again.
  [[nodiscard]] CellDef definition() const;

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

  // The next two take points in the coordinates of the walls.

  /// Whether a point is inside the solid behind the walls. Where no BSP tree tells, that is when it
  /// is outside the volume and straight behind a wall.
  [[nodiscard]] bool buries(const Vec3& local) const {
    if (walls->bsp_covers(local)) return walls->is_in_solid_leaf(local);
    return !contains(frame().point_out(local)) && walls->hides(local);
  }
  /// The free prism that holds a disc, seen from above, or null.
  [[nodiscard]] const FreePrism* free_prism_around(const Vec3& center, float radius) const {
    for (const FreePrism& free_prism : free_prisms) {
      if (free_prism.surrounds(center, radius)) return &free_prism;
    }
    return nullptr;
  }
};

struct Building {
  const BuildingDef* def = nullptr;
  const BuiltSharedShape* shape = nullptr;  ///< without it, the shell is its own
  Pose pose;
  Mesh own_shell;

  [[nodiscard]] const MeshView& shell() const { return shape != nullptr ? shape->mesh : own_shell; }
  [[nodiscard]] MeshFrame frame() const {
    return {pose.cell, 1, shape != nullptr ? &pose : nullptr};
  }
};

}  // namespace cellstep::physics

// The empty space over a room's floor: docs/fast-paths.md, "Rooms".
#pragma once

#include <array>
#include <vector>

#include "space/mesh.hpp"
#include "space/mesh_frame.hpp"

namespace cellstep::physics {

struct Portal;

/// An upright prism on one floor polygon. A sphere that is `margin` clear of its sides and its top
/// touches no other polygon of the room, and reaches no portal and no room that was built with it.
/// A point that is also that far above the floor is in the room's volume. It is in the
/// coordinates of the room's walls.
struct FreePrism {
  /// In metres. It covers rounding, and faces that are not quite flat or convex.
  static constexpr float margin = 0.08F;

  /// An upright plane that faces inwards.
  struct Side {
    float x, y, d;

    [[nodiscard]] float distance_to(const Vec3& point) const {
      return (x * point.x + y * point.y) + d;
    }
  };

  std::array<Side, 4> sides{};
  Plane floor;
  float headroom = 0;  ///< along the floor's normal

  /// Whether it holds a disc, seen from above.
  [[nodiscard]] bool surrounds(const Vec3& center, float radius) const {
    float least = INFINITY;
    for (const Side& side : sides) least = std::min(least, side.distance_to(center));
    return least >= radius + margin;
  }
  /// Whether a sphere is under its top.
  [[nodiscard]] bool covers(const Vec3& center, float radius) const {
    return distance_to(floor, center) + radius + margin <= headroom;
  }
};

/// A free prism that has not yet been cut down by any portal. Cells that share a shape share these.
struct FloorPrism {
  std::array<Vec3, 4> corners;  ///< on the floor
  FreePrism free_prism;

  /// How tall it can be and stay in front of a plane, if it starts `depth` under the floor.
  [[nodiscard]] float height_in_front_of(const Plane& plane, float depth) const;
};

using FreePrisms = absl::InlinedVector<FreePrism, 4>;

/// The prisms on a room's largest floors, the largest first.
std::vector<FloorPrism> find_floor_prisms(const MeshView& walls, std::span<const Plane> volume);

/// What portals leave of those. They must have their cull planes, and `frame` is that of the walls.
FreePrisms find_free_prisms(std::span<const FloorPrism> prisms, std::span<const Portal> portals,
                            const MeshFrame& frame);

}  // namespace cellstep::physics

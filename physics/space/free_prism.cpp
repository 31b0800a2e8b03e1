#include "space/free_prism.hpp"

#include <algorithm>

#include "space/room.hpp"
#include "space/terrain.hpp"

namespace cellstep::physics {
namespace {

constexpr float prism_tolerance = 0.01F;  // m; a part of the margin

/// Four of a polygon's corners, or a triangle's three with one of them twice.
std::array<Vec3, 4> prism_corners(const Polygon& floor) {
  std::array<Vec3, 4> corners;
  for (std::size_t k = 0; k < corners.size(); ++k) {
    corners[k] = floor.dropped_onto(floor.vertices[k * floor.vertices.size() / corners.size()]);
  }
  return corners;
}

std::array<FreePrism::Side, 4> sides_through(const std::array<Vec3, 4>& corners) {
  std::array<FreePrism::Side, 4> sides{};
  for (std::size_t k = 0; k < sides.size(); ++k) {
    const std::size_t first = corners[k] == corners[(k + 1) % 4] ? (k + 1) % 4 : k;
    const Vec3& from = corners[first];
    // A side that is too short to have a direction lets nothing in.
    const Vec3 inward = unit_or_zero(cross(up, corners[(first + 1) % 4] - from));
    sides[k] = {inward.x, inward.y, -dot(inward, from)};
  }
  return sides;
}

bool is_beside(const FreePrism& free_prism, const Polygon& polygon) {
  return std::ranges::any_of(free_prism.sides, [&](const FreePrism::Side& side) {
    return std::ranges::all_of(polygon.vertices, [&](const Vec3& vertex) {
      return side.distance_to(vertex) <= prism_tolerance;
    });
  });
}

/// The prism on one floor, cut down until the other walls are outside it.
FloorPrism prism_on(std::uint32_t floor, const MeshView& walls, std::span<const Plane> volume) {
  const std::array<Vec3, 4> corners = prism_corners(walls[floor]);
  FloorPrism prism{corners, {sides_through(corners), walls[floor].plane, INFINITY}};
  FreePrism& free_prism = prism.free_prism;
  for (const Plane& plane : volume) {
    free_prism.headroom = std::min(free_prism.headroom, prism.height_in_front_of(plane, 0));
  }
  for (std::uint32_t index = 0; index < walls.size(); ++index) {
    const Polygon polygon = walls[index];
    if (index == floor || is_beside(free_prism, polygon)) continue;
    for (const Vec3& vertex : polygon.vertices) {
      free_prism.headroom = std::min(free_prism.headroom, distance_to(free_prism.floor, vertex));
    }
  }
  return prism;
}

}  // namespace

float FloorPrism::height_in_front_of(const Plane& plane, float depth) const {
  const float slope = free_prism.floor.normal.z;
  const float below = depth / slope;
  float gap = INFINITY;
  for (const Vec3& corner : corners) {
    gap = std::min(gap, distance_to(plane, corner - up * below) + prism_tolerance);
  }
  if (gap < 0) return 0;
  return plane.normal.z < 0 ? (gap / -plane.normal.z - below) * slope : INFINITY;
}

std::vector<FloorPrism> find_floor_prisms(const MeshView& walls, std::span<const Plane> volume) {
  constexpr std::size_t max_floors = 4;  // a walker tries them one by one
  std::vector<std::uint32_t> floors;
  for (std::uint32_t index = 0; index < walls.size(); ++index) {
    if (walls[index].plane.normal.z > walk_limit) floors.push_back(index);
  }
  std::ranges::stable_sort(floors, std::greater(), [&](std::uint32_t index) {
    const std::array<Vec3, 4> corners = prism_corners(walls[index]);
    return cross(corners[2] - corners[0], corners[3] - corners[1]).z;  // twice its area
  });
  floors.resize(std::min(floors.size(), max_floors));
  std::vector<FloorPrism> prisms;
  prisms.reserve(floors.size());
  for (const std::uint32_t floor : floors) prisms.push_back(prism_on(floor, walls, volume));
  return prisms;
}

FreePrisms find_free_prisms(std::span<const FloorPrism> prisms, std::span<const Portal> portals,
                            const MeshFrame& frame) {
  FreePrisms free_prisms;
  if (frame.pose != nullptr && !is_upright(frame.pose->rotation)) return free_prisms;
  for (const FloorPrism& prism : prisms) {
    FreePrism free_prism = prism.free_prism;
    for (const Portal& portal : portals) {
      // A foot rests on the floor, and so reaches a portal that is level with it.
      for (const Plane& plane :
           {portal.plane, Plane{-portal.cull_plane.normal, -portal.cull_plane.d}}) {
        free_prism.headroom =
            std::min(free_prism.headroom,
                     prism.height_in_front_of(frame.plane_in(plane), FreePrism::margin));
      }
    }
    if (free_prism.headroom > 3 * FreePrism::margin) free_prisms.push_back(free_prism);
  }
  return free_prisms;
}

}  // namespace cellstep::physics

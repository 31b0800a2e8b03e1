#include "space/clearing.hpp"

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

std::array<Clearing::Side, 4> sides_through(const std::array<Vec3, 4>& corners) {
  std::array<Clearing::Side, 4> sides{};
  for (std::size_t k = 0; k < sides.size(); ++k) {
    const std::size_t first = corners[k] == corners[(k + 1) % 4] ? (k + 1) % 4 : k;
    const Vec3& from = corners[first];
    // A side that is too short to have a direction lets nothing in.
    const Vec3 inward = unit_or_zero(cross(up, corners[(first + 1) % 4] - from));
    sides[k] = {inward.x, inward.y, -dot(inward, from)};
  }
  return sides;
}

bool is_beside(const Clearing& clearing, const Polygon& polygon) {
  return std::ranges::any_of(clearing.sides, [&](const Clearing::Side& side) {
    return std::ranges::all_of(polygon.vertices, [&](const Vec3& vertex) {
      return side.distance_to(vertex) <= prism_tolerance;
    });
  });
}

/// The prism on one floor, cut down until the other walls are outside it.
Prism prism_on(std::uint32_t floor, const MeshView& walls, std::span<const Plane> volume) {
  const std::array<Vec3, 4> corners = prism_corners(walls[floor]);
  Prism prism{corners, {sides_through(corners), walls[floor].plane, INFINITY}};
  Clearing& clearing = prism.clearing;
  for (const Plane& plane : volume) {
    clearing.headroom = std::min(clearing.headroom, prism.height_in_front_of(plane, 0));
  }
  for (std::uint32_t index = 0; index < walls.size(); ++index) {
    const Polygon polygon = walls[index];
    if (index == floor || is_beside(clearing, polygon)) continue;
    for (const Vec3& vertex : polygon.vertices) {
      clearing.headroom = std::min(clearing.headroom, distance_to(clearing.floor, vertex));
    }
  }
  return prism;
}

}  // namespace

float Prism::height_in_front_of(const Plane& plane, float depth) const {
  const float slope = clearing.floor.normal.z;
  const float below = depth / slope;
  float gap = INFINITY;
  for (const Vec3& corner : corners) {
    gap = std::min(gap, distance_to(plane, corner - up * below) + prism_tolerance);
  }
  if (gap < 0) return 0;
  return plane.normal.z < 0 ? (gap / -plane.normal.z - below) * slope : INFINITY;
}

std::vector<Prism> find_prisms(const MeshView& walls, std::span<const Plane> volume) {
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
  std::vector<Prism> prisms;
  prisms.reserve(floors.size());
  for (const std::uint32_t floor : floors) prisms.push_back(prism_on(floor, walls, volume));
  return prisms;
}

Clearings find_clearings(std::span<const Prism> prisms, std::span<const Portal> portals,
                         const MeshFrame& frame) {
  Clearings clearings;
  if (frame.pose != nullptr && !is_upright(frame.pose->rotation)) return clearings;
  for (const Prism& prism : prisms) {
    Clearing clearing = prism.clearing;
    for (const Portal& portal : portals) {
      // A foot rests on the floor, and so reaches a portal that is level with it.
      for (const Plane& plane : {portal.plane, Plane{-portal.fence.normal, -portal.fence.d}}) {
        clearing.headroom = std::min(
            clearing.headroom, prism.height_in_front_of(frame.plane_in(plane), Clearing::margin));
      }
    }
    if (clearing.headroom > 3 * Clearing::margin) clearings.push_back(clearing);
  }
  return clearings;
}

}  // namespace cellstep::physics

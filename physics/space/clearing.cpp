#include "space/clearing.hpp"

#include <algorithm>

#include "space/room.hpp"
#include "space/terrain.hpp"

namespace cellstep::physics {
namespace {

/// A prism that is cut down until all else in its room is outside it.
class Prism {
 public:
  /// It stands on four of the polygon's corners, or on a triangle's three with one of them twice.
  Prism(std::uint32_t index, const Polygon& floor) : index_(index), floor_(floor.plane) {
    for (std::size_t k = 0; k < corners_.size(); ++k) {
      corners_[k] = floor.dropped_onto(floor.vertices[k * floor.vertices.size() / corners_.size()]);
    }
  }

  /// Seen from above.
  [[nodiscard]] float area() const {
    return cross(corners_[2] - corners_[0], corners_[3] - corners_[1]).z / 2;
  }

  [[nodiscard]] Clearing clearing_in(const Room& room) const {
    Clearing clearing{sides(), floor_, INFINITY};
    const auto keep_under = [&](float height) {
      clearing.headroom = std::min(clearing.headroom, height);
    };
    for (const Plane& plane : room.volume) keep_under(height_in_front_of(plane, 0));
    for (const Portal& portal : room.portals) {
      // A foot rests on the floor, and so reaches a portal that is level with it.
      keep_under(height_in_front_of(portal.plane, Clearing::margin));
      keep_under(height_in_front_of({-portal.fence.normal, -portal.fence.d}, Clearing::margin));
    }
    for (std::uint32_t index = 0; index < room.walls.size(); ++index) {
      const Polygon polygon = room.walls[index];
      if (index == index_ || is_beside(clearing, polygon)) continue;
      for (const Vec3& vertex : polygon.vertices) keep_under(distance_to(floor_, vertex));
    }
    return clearing;
  }

 private:
  static constexpr float tolerance = 0.01F;  // m; a part of the margin

  [[nodiscard]] std::array<Clearing::Side, 4> sides() const {
    std::array<Clearing::Side, 4> sides{};
    for (std::size_t k = 0; k < sides.size(); ++k) {
      const std::size_t first = corners_[k] == corners_[(k + 1) % 4] ? (k + 1) % 4 : k;
      const Vec3& from = corners_[first];
      // A side that is too short to have a direction lets nothing in.
      const Vec3 inward = unit_or_zero(cross(up, corners_[(first + 1) % 4] - from));
      sides[k] = {inward.x, inward.y, -dot(inward, from)};
    }
    return sides;
  }

  /// How tall it can be and stay in front of a plane, if it starts `depth` under the floor.
  [[nodiscard]] float height_in_front_of(const Plane& plane, float depth) const {
    const float below = depth / floor_.normal.z;
    float gap = INFINITY;
    for (const Vec3& corner : corners_) {
      gap = std::min(gap, distance_to(plane, corner - up * below) + tolerance);
    }
    if (gap < 0) return 0;
    return plane.normal.z < 0 ? (gap / -plane.normal.z - below) * floor_.normal.z : INFINITY;
  }

  static bool is_beside(const Clearing& clearing, const Polygon& polygon) {
    return std::ranges::any_of(clearing.sides, [&](const Clearing::Side& side) {
      return std::ranges::all_of(polygon.vertices, [&](const Vec3& vertex) {
        return side.distance_to(vertex) <= tolerance;
      });
    });
  }

  std::uint32_t index_;
  Plane floor_;
  std::array<Vec3, 4> corners_;
};

}  // namespace

std::vector<Clearing> find_clearings(const Room& room) {
  constexpr std::size_t most_floors = 4;  // a walker tries them one by one
  std::vector<Prism> prisms;
  for (std::uint32_t index = 0; index < room.walls.size(); ++index) {
    const Polygon polygon = room.walls[index];
    if (polygon.plane.normal.z > walk_limit) prisms.emplace_back(index, polygon);
  }
  std::ranges::stable_sort(prisms, std::greater(), &Prism::area);
  std::vector<Clearing> clearings;
  for (const Prism& prism : std::span(prisms).first(std::min(prisms.size(), most_floors))) {
    const Clearing clearing = prism.clearing_in(room);
    if (clearing.headroom > 3 * Clearing::margin) clearings.push_back(clearing);
  }
  return clearings;
}

}  // namespace cellstep::physics

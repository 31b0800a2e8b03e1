#include "queries/area.hpp"

#include <tuple>

#include "math/functions.hpp"
#include "queries/cast.hpp"
#include "queries/locate.hpp"
#include "queries/ray.hpp"

namespace cellstep::physics {
namespace {

/// Seen from above, whether the circle of a body's `radius` meets the wedge.
bool reaches_into_wedge(const Body& body, const Area& area) {
  if (area.angle >= 360) return true;
  const Vec3 toward = offset(area.center, body.position());
  const float radius = body.cylinder_size().radius;
  const float tangent_squared = horizontal_squared(toward) - radius * radius;
  if (tangent_squared <= 0) return true;
  const double half_width = arctangent(radius, sqrt(tangent_squared)) / radians_per_degree;
  const float turn = as_heading(bearing_of(toward) - area.heading);
  return std::min(turn, 360 - turn) <= area.angle / 2 + half_width;
}

}  // namespace

std::vector<Nearby> find_in_area(const Area& area, const Filter& filter,
                                 const WorldGeometry& geometry, const ObjectLookup& others) {
  const Position& center = area.center;
  Caster walls(geometry, others, {.ignore = filter.ignore}, Caster::Blockers::meshes);
  CellList joined;  // listed only if it is needed
  const auto is_joined = [&](const Body& body) {
    if (is_outdoor(center.cell) && is_outdoor(body.pose.cell)) return true;
    if (joined.empty()) {
      list_cells(geometry, center.cell, Aabb::around(center.origin, area.radius), joined);
    }
    return std::any_of(body.shadows.begin(), body.shadows.end(),
                       [&](CellId cell) { return holds(joined, cell); });
  };
  const auto is_in_sight = [&](const Body& body, Position point) {
    if (const std::optional<Position> lifted = locate_above_ground(geometry, point))
      point = *lifted;
    return walls.reaches(center, point, body.shadows, body.id());
  };

  std::vector<const Body*> bodies;
  others.gather(center, area.radius, bodies);
  std::vector<Nearby> found;
  for (const Body* body : bodies) {
    if (!passes(*body, filter)) continue;
    const CellId cell = body->pose.cell;
    const Position nearest{cell, nearest_point(*body, rebased(center.origin, center.cell, cell))};
    const float gap = distance(center, nearest);
    if (gap <= area.radius && reaches_into_wedge(*body, area) &&
        (filter.through_walls ? is_joined(*body) : is_in_sight(*body, nearest))) {
      found.push_back({body->id(), gap < epsilon ? 0 : gap});
    }
  }
  std::sort(found.begin(), found.end(), [](const Nearby& a, const Nearby& b) {
    return std::tie(a.distance, a.object) < std::tie(b.distance, b.object);
  });
  return found;
}

}  // namespace cellstep::physics

#include "queries/area.hpp"

#include "math/functions.hpp"
#include "queries/locate.hpp"

namespace cellstep::physics {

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

bool is_joined(const Body& body, const Area& area, const WorldGeometry& geometry,
               CellList& joined) {
  const Position& center = area.center;
  if (is_outdoor(center.cell) && is_outdoor(body.pose.cell)) return true;
  if (joined.empty()) {
    list_cells(geometry, center.cell, Aabb::around(center.origin, area.radius), joined);
  }
  return std::any_of(body.shadows.begin(), body.shadows.end(),
                     [&](CellId cell) { return holds(joined, cell); });
}

std::vector<Nearby> find_in_area(const Area& area, const Filter& filter,
                                 const WorldGeometry& geometry, const ObjectLookup& others) {
  Caster walls = walls_for(filter, geometry, others);
  CellList joined;
  std::vector<const Body*> bodies;
  others.gather_in_reach(area.center, area.radius, area.radius, bodies);
  std::vector<Nearby> found;
  select_in_area(area, filter, bodies, found, [&](const Body& body, const Position& nearest) {
    if (filter.through_walls) return is_joined(body, area, geometry, joined);
    const Position point = locate_above_ground(geometry, nearest).value_or(nearest);
    return walls.reaches(area.center, point, body.shadows, body.id());
  });
  return found;
}

}  // namespace cellstep::physics

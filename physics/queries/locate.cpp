#include "queries/locate.hpp"

#include "placement/search.hpp"

namespace cellstep::physics {

CellList cells_at(const Atlas& atlas, const Position& point) {
  const Sphere speck{point.origin, extent_slack};
  CellList cells;
  list_cells(atlas, point.cell, std::span(&speck, 1), cells);
  return cells;
}

std::optional<Position> locate(const Atlas& atlas, const Position& point) {
  const CellId cell = containing_cell(atlas, cells_at(atlas, point), point.cell, point.origin);
  if (cell != 0) return Position{cell, rebased(point.origin, point.cell, cell)};
  const Spot found = resolve_cell(atlas, Mover::to_view(0), {point.cell, point.origin});
  return found.has_cell ? std::optional(found.position()) : std::nullopt;
}

float depth_under_terrain(const Atlas& atlas, const Position& point) {
  if (!is_outdoor(point.cell)) return 0;
  const Plane& ground = atlas.terrain(point.cell)->plane_under(point.cell, point.origin);
  return larger(-distance_to(ground, point.origin) / ground.normal.z, 0);
}

std::optional<Position> locate_above_ground(const Atlas& atlas, const Position& point) {
  std::optional<Position> found = locate(atlas, point);
  if (found) found->origin.z += depth_under_terrain(atlas, *found);
  return found;
}

}  // namespace cellstep::physics

#include "queries/locate.hpp"

#include "collision/resolve_cell.hpp"

namespace cellstep::physics {

CellList cells_at(const WorldGeometry& geometry, const Position& point) {
  const Sphere speck{point.origin, extent_slack};
  CellList cells;
  list_cells(geometry, point.cell, std::span(&speck, 1), cells);
  return cells;
}

std::optional<Position> locate(const WorldGeometry& geometry, const Position& point) {
  const CellId cell =
      containing_cell(geometry, cells_at(geometry, point), point.cell, point.origin);
  if (cell != 0) return Position{cell, rebased(point.origin, point.cell, cell)};
  const CellPose found = resolve_cell(geometry, Mover::for_camera(0), {point.cell, point.origin});
  return found.has_cell ? std::optional(found.position()) : std::nullopt;
}

std::optional<Position> find_cell(const WorldGeometry& geometry, const Position& point) {
  const Room* named = geometry.room(point.cell);
  if (named != nullptr && named->contains(point.origin)) return point;
  const Position outdoors = normalize_outdoors(point);
  for (const Position& place : {point, outdoors}) {
    const WorldGeometry::Block* block = geometry.block(landblock_of(place.cell));
    if (block == nullptr || !geometry.share_space(point.cell, place.cell)) continue;
    for (const Room* room : block->rooms) {
      if (room != nullptr && room->contains(place.origin)) return Position{room->id, place.origin};
    }
  }
  const bool is_outside = geometry.is_under_sky(point.cell) && geometry.is_resident(outdoors.cell);
  return is_outside ? std::optional(outdoors) : std::nullopt;
}

float depth_under_terrain(const WorldGeometry& geometry, const Position& point) {
  if (!is_outdoor(point.cell)) return 0;
  const Plane& ground = geometry.terrain(point.cell)->plane_under(point.cell, point.origin);
  return max(-distance_to(ground, point.origin) / ground.normal.z, 0);
}

CELLSTEP_OUT_OF_LINE std::optional<Position> locate_above_ground(const WorldGeometry& geometry,
                                                                 const Position& point) {
  std::optional<Position> found = locate(geometry, point);
  if (found) found->origin.z += depth_under_terrain(geometry, *found);
  return found;
}

}  // namespace cellstep::physics

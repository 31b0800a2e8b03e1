#pragma once

#include <optional>

#include "space/cell_list.hpp"

namespace cellstep::physics {

/// The cells that touch a point, found from the cell that it names.
CellList cells_at(const WorldGeometry& geometry, const Position& point);

/// The point in the resident cell that really holds it: one next to the cell that it names, or else
/// one that placement would find.
std::optional<Position> locate(const WorldGeometry& geometry, const Position& point);

/// The point in any room of its landblock that holds it, or else outdoors if its own cell is under
/// the sky. Unlike `locate`, it needs no way through portals.
std::optional<Position> find_cell(const WorldGeometry& geometry, const Position& point);

/// How far a located point is below the terrain; 0 above it, and indoors.
float depth_under_terrain(const WorldGeometry& geometry, const Position& point);

/// The same as `locate`, but a point under the terrain, such as a wader's origin, is put on it.
/// Fast twin: `locate_quickly`.
std::optional<Position> locate_above_ground(const WorldGeometry& geometry, const Position& point);

}  // namespace cellstep::physics

// The cells that some spheres touch: docs/rules/space.md, "The cell list".
#pragma once

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <span>
#include <vector>

#include "space/world_geometry.hpp"

namespace cellstep::physics {

using CellList = absl::InlinedVector<CellId, 12>;

template <class List, class Item>
bool holds(const List& list, const Item& item) {
  for (const auto& held : list) {
    if (held == item) return true;
  }
  return false;
}

template <class List, class Item>
void add_once(List& list, const Item& item) {
  if (!holds(list, item)) list.push_back(item);
}

/// Adds the outdoor cells of spheres that are in the coordinates of `cell`.
/// Fast twin: `shadows_of`.
void list_outdoor_cells(CellId cell, std::span<const Sphere> spheres, CellList& list);

/// Builds the list for spheres that start from `cell`, and are in its coordinates. `consulted`, if
/// given, gains every id that was looked up.
void list_cells(const WorldGeometry& geometry, CellId cell, std::span<const Sphere> spheres,
                CellList& list, std::vector<CellId>* consulted = nullptr);

/// The cell of `list` that holds a centre in the coordinates of `cell`, or 0.
CellId containing_cell(const WorldGeometry& geometry, const CellList& list, CellId cell,
                       const Vec3& center);

/// Adds every outdoor cell that a box in the coordinates of `cell` overlaps.
void list_outdoor_cells(CellId cell, const Aabb& box, CellList& list);

/// Builds the list for a box: the cells that it overlaps and that can be reached from `cell`.
void list_cells(const WorldGeometry& geometry, CellId cell, const Aabb& box, CellList& list);

/// Builds the list of a shape that no sweep has carried there: docs/rules/space.md, "Shadows".
void list_shape_cells(const WorldGeometry& geometry, const Shape& shape, const MeshFrame& frame,
                      CellList& list);

/// The same for a static, all of whose parts count, since casts find it only by its shadows.
void list_static_cells(const WorldGeometry& geometry, const Shape& shape, const MeshFrame& frame,
                       CellList& list);

}  // namespace cellstep::physics

// The objects within a radius, or a cone: docs/queries.md.
#pragma once

#include <algorithm>
#include <tuple>
#include <vector>

#include "cellstep/queries.hpp"
#include "queries/cast.hpp"
#include "state/context.hpp"

namespace cellstep::physics {

/// A ball, cut down to an upright wedge if `angle` is under 360 degrees.
struct Area {
  Position center;  ///< located
  float radius = 0;
  float heading = 0;
  float angle = 360;
};

/// Seen from above, whether the circle of a body's `radius` meets the wedge.
bool reaches_into_wedge(const Body& body, const Area& area);

/// Whether portals join a body's cell to the centre's. `joined` keeps the area's cells, and starts
/// empty, as they are listed only if they are needed.
bool is_joined(const Body& body, const Area& area, const WorldGeometry& geometry, CellList& joined);

/// What hides a body from an area's centre.
inline Caster walls_for(const Filter& filter, const WorldGeometry& geometry,
                        const ObjectLookup& others) {
  return {geometry, others, {.ignore = filter.ignore}, Caster::Blockers::meshes};
}

/// Appends those of `bodies` that are in an area and that `is_reached(body, its nearest point)`,
/// nearest first and then by id.
template <class IsReached>
void select_in_area(const Area& area, const Filter& filter, std::span<const Body* const> bodies,
                    std::vector<Nearby>& found, IsReached&& is_reached) {
  const Position& center = area.center;
  const auto first = static_cast<std::ptrdiff_t>(found.size());
  for (const Body* body : bodies) {
    if (!passes(*body, filter)) continue;
    const CellId cell = body->pose.cell;
    const Position nearest{cell, nearest_point(*body, rebased(center.origin, center.cell, cell))};
    const float gap = distance(center, nearest);
    if (gap <= area.radius && reaches_into_wedge(*body, area) && is_reached(*body, nearest)) {
      found.push_back({body->id(), gap < epsilon ? 0 : gap});
    }
  }
  std::sort(found.begin() + first, found.end(), [](const Nearby& a, const Nearby& b) {
    return std::tie(a.distance, a.object) < std::tie(b.distance, b.object);
  });
}

/// Nearest first, and then by id. Fast twin: `Searcher::objects_within`.
std::vector<Nearby> find_in_area(const Area& area, const Filter& filter,
                                 const WorldGeometry& geometry, const ObjectLookup& others);

}  // namespace cellstep::physics

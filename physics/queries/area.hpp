// The objects within a radius, or a cone: docs/queries.md.
#pragma once

#include <vector>

#include "cellstep/queries.hpp"
#include "state/context.hpp"

namespace cellstep::physics {

/// A ball, cut down to an upright wedge if `angle` is under 360 degrees.
struct Area {
  Position center;  ///< located
  float radius = 0;
  float heading = 0;
  float angle = 360;
};

/// Nearest first, and then by id.
std::vector<Nearby> find_in_area(const Area& area, const Filter& filter,
                                 const WorldGeometry& geometry, const ObjectLookup& others);

}  // namespace cellstep::physics

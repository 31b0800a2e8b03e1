#pragma once

#include <span>
#include <vector>

#include "state/context.hpp"

namespace cellstep::physics {

/// Fills `found` with the resident objects whose own cell is one of `cells`, which are ascending
/// and near each other. A foot is centred in its cell, so a body reaches that cell unless it has
/// shrunk or turned since; one that is more than `margin` away may be left out.
void gather_occupants(std::span<const CellId> cells, const WorldGeometry& geometry,
                      const ObjectLookup& others, std::vector<const Body*>& found,
                      float margin = 2 * dummy_sphere.radius);

}  // namespace cellstep::physics

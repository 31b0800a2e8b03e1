#pragma once

#include <span>
#include <vector>

#include "object/context.hpp"

namespace cellstep::physics {

/// Fills `found` with the resident objects whose own cell is one of `cells`, which are ascending
/// and near each other.
void gather_occupants(std::span<const CellId> cells, const Atlas& atlas, const Surroundings& others,
                      std::vector<const Body*>& found);

}  // namespace cellstep::physics

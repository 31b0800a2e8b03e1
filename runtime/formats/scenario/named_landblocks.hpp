// Which landblocks a scenario takes from the data files.
#pragma once

#include <set>

#include "formats/scenario/scenario.hpp"

namespace cellstep::formats {

/// The landblock that a position is in. Outdoors its origin decides, which may lie beyond the
/// landblock of its cell.
[[nodiscard]] LandblockId landblock_at(const Position& position);

/// The landblock of every position in the objects and commands, with its eight neighbours, and
/// those that the host's commands and `unpublished` name.
[[nodiscard]] std::set<LandblockId> named_landblocks(const Scenario& scenario);

}  // namespace cellstep::formats

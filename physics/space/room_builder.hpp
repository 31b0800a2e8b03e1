#pragma once

#include "space/built_landblock.hpp"

namespace cellstep::physics {

/// Whether all are indoor cells of a landblock.
Fault check_room_ids(const char* name, std::span<const CellId> ids, LandblockId landblock);

/// Checks some cells and gives a landblock their rooms. Those without a shape move to its `def`.
Fault build_rooms(std::vector<CellDef> cells, BuiltLandblock& built);

}  // namespace cellstep::physics

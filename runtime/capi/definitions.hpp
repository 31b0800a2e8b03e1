// Copies of a caller's definitions, in the C++ API's terms.
#pragma once

#include "cellstep/cellstep.h"
#include "cellstep/world.hpp"

namespace cellstep::capi {

[[nodiscard]] WorldDef read_def(const cellstep_world_def* given);
[[nodiscard]] ShapeDef read_def(const cellstep_shape_def* given);
[[nodiscard]] RoomShapeDef read_def(const cellstep_room_shape_def* given);
[[nodiscard]] LandblockDef read_def(const cellstep_landblock_def* given);
[[nodiscard]] MotionTableDef read_def(const cellstep_motion_table_def* given);

}  // namespace cellstep::capi

// Objects that are in no cell: docs/rules/placement.md, "Lost objects".
#pragma once

#include "state/context.hpp"

namespace cellstep::physics {

/// Takes the object out of its cell, to wait at `pose` for that pose's cell.
void lose(Object& object, const Pose& pose, PlacementFlags flags, const Scatter& scatter,
          const RuleContext& context);

/// Under shard rules, ends the move of an object that has left its cell, and the moves after it.
void report_without_cell(Object& object, const RuleContext& context);

}  // namespace cellstep::physics

// docs/rules/placement.md, "Resolving the cell".
#pragma once

#include "collision/transition.hpp"

namespace cellstep::physics {

/// The cell that really holds a mover at a claimed pose. The spot has no cell if that is absent.
CellPose resolve_cell(const WorldGeometry& geometry, const Mover& mover, const Pose& claim,
                      std::vector<CellId>* consulted = nullptr);

}  // namespace cellstep::physics

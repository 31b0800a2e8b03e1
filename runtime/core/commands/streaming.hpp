// Geometry that comes and goes, and the objects that wait for it: docs/rules/placement.md.
#pragma once

#include <memory>

#include "core/state/scene.hpp"

namespace cellstep::detail {

void publish(Scene& scene, const std::shared_ptr<const physics::BuiltLandblock>& built);
Result<> withdraw_landblock(Scene& scene, LandblockId id);
Result<> withdraw_cell(Scene& scene, CellId id);
Result<ShapeId> define_shape(Scene& scene, const ShapeDef& def);
Result<> define_motion_table(Scene& scene,
                             const std::shared_ptr<const physics::BuiltMotionTable>& table);

/// Places the lost objects whose cell has been published, by id. This comes before any command.
void place_arrivals(Scene& scene);

}  // namespace cellstep::detail

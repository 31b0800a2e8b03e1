#include "state/residence.hpp"

namespace cellstep::physics {

void move_into_cell(Object& object, const Pose& pose, const RuleContext& context) {
  if (!object.is_resident()) [[unlikely]] {
    if (object.presence == Presence::lost) {
      object.extras->wait = {};
      context.raise(object, Found{pose.cell});
    }
    object.presence = Presence::resident;
  } else if (pose.cell != object.pose.cell) {
    context.raise(object, CellChanged{object.pose.cell, pose.cell});
  }
  object.pose = pose;
}

void replace_shadows(Body& body, const CellList& cells) {
  if (cells.size() == 1 && body.shadows.size() == 1) {
    body.shadows[0] = cells[0];
  } else {
    body.shadows.assign(cells.begin(), cells.end());
  }
  // A failed probe's list, or that of a foot far from its origin, can miss the body's own cell.
  add_once(body.shadows, body.pose.cell);
}

CELLSTEP_OUT_OF_LINE void recalculate_shadows(Body& body, const WorldGeometry& geometry) {
  CellList cells;
  list_shape_cells(geometry, *body.shape, body.frame(), cells);
  replace_shadows(body, cells);
}

}  // namespace cellstep::physics

#include "managers/lost.hpp"

#include "managers/move_to.hpp"
#include "managers/targeting.hpp"
#include "state/residence.hpp"

namespace cellstep::physics {

CELLSTEP_OUT_OF_LINE void lose(Object& object, const Pose& pose, PlacementFlags flags,
                               const Scatter& scatter, const RuleContext& context) {
  object.own_extras().wait = {context.clock.now, flags, scatter};
  object.pose = pose;
  object.presence = Presence::lost;
  object.shadows.clear();
  fall_asleep(object);
  context.raise(object, Lost{pose.cell, flags});
  report_without_cell(object, context);
}

void report_without_cell(Object& object, const RuleContext& context) {
  if (!object.has_shard_rules()) return;
  cancel_move(object, context);
  notify_voyeurs(object, TargetStatus::lost, context);
}

}  // namespace cellstep::physics

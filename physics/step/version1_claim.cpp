#include "step/version1_claim.hpp"

#include "cellstep/limits.hpp"
#include "collision/commit.hpp"
#include "collision/sweep.hpp"
#include "state/residence.hpp"

namespace cellstep::physics {

Version1Claim::Version1Claim(const Object& object, const Pose& claim, float tolerance,
                             const WorldGeometry& geometry, const ObjectLookup& others,
                             Scratch& scratch)
    : sweep_(geometry, object) {
  const Vec3 path =
      clamp_length(offset(object.position(), claim.position()), limits::max_sweep_length);
  const Pose wanted{object.pose.cell, object.pose.origin + path, claim.rotation};
  // The client has chosen its way, so a wall that the last sweep met does not steer this one.
  sweep_.info.sliding_normal.reset();
  moves_ = needs_sweep(object, wanted) &&
           sweep(sweep_, wanted, others, moving_extent(object, wanted.rotation), scratch);
  const CollisionInfo& found = sweep_.info;
  summary_.reached =
      moves_ ? Pose(sweep_.accepted) : Pose{object.pose.cell, object.pose.origin, claim.rotation};
  summary_.arrived = distance(summary_.reached.position(), claim.position()) <= tolerance;
  summary_.hit =
      found.last_blocker != 0 || found.hits.empty() ? found.last_blocker : found.hits[0]->id();
  summary_.hit_environment =
      found.environment || (found.collision_normal && found.last_blocker == 0);
}

void Version1Claim::commit(Object& object, const RuleContext& context) const {
  if (moves_) {
    commit_sweep(object, sweep_, context);
  } else {
    object.pose.rotation = summary_.reached.rotation;
  }
  wake(object);
}

}  // namespace cellstep::physics

// Judging a client's claim, and carrying it out: docs/rules/client-moves.md.
#pragma once

#include "cellstep/placement.hpp"
#include "math/random.hpp"
#include "step/route.hpp"

namespace cellstep::physics {

/// A `ClientMove`, with a unit quaternion.
struct Claim {
  Pose pose;
  ClientVerdict if_blocked = ClientVerdict::accept;
  float tolerance = 0;
  float max_speed = 0;  ///< 0 is no limit, as for the next
  float max_rise = 0;
};

/// The way of a resident object towards the pose that its client claims. Making one changes
/// nothing.
class ClaimedMove {
 public:
  ClaimedMove(const Object& object, const Claim& claim, double now, const WorldGeometry& geometry,
              const ObjectLookup& others, Scratch& scratch);

  [[nodiscard]] const ClientMoved& summary() const { return summary_; }

  /// Does what the verdict says. `placement` is overwritten if the object is forced.
  void carry_out(Object& object, SplitMix64& random, Placement& placement,
                 const RuleContext& context) const;

 private:
  void find_route(const Object& object, RouteFinder& finder, double now,
                  const WorldGeometry& geometry);
  void touch_at_forced_pose(Object& object, const RuleContext& context) const;

  Claim claim_;
  Route route_;
  ClientMoved summary_;
};

}  // namespace cellstep::physics

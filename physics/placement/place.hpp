// The placement transaction: docs/rules/placement.md.
#pragma once

#include "cellstep/placement.hpp"
#include "math/random.hpp"
#include "state/context.hpp"

namespace cellstep::physics {

struct PlacementRequest {
  Pose pose;  ///< with a unit quaternion
  PlacementFlags flags;
  Scatter scatter{};
  bool forced = false;    ///< whatever its kind: a client's move that the host insists on
  bool spawning = false;  ///< raises `Spawned` ahead of the commit's own events
  bool retrying = false;  ///< a lost object's own request again: a deferral goes on with its wait
};

/// Places an object, or leaves its pose and shadows alone. `result` is overwritten, and keeps the
/// capacity of its lists. The teleport hook is the caller's to run.
void place(Object& object, const PlacementRequest& request, SplitMix64& random,
           const RuleContext& context, Placement& result);

}  // namespace cellstep::physics

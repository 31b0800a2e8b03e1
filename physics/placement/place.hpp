// The placement transaction: docs/rules/placement.md.
#pragma once

#include "cellstep/placement.hpp"
#include "state/context.hpp"

namespace cellstep::physics {

/// Scatter's source of numbers from 0 to 1. It must depend on the world's state alone.
class Random {
 public:
  virtual ~Random() = default;
  virtual float draw() = 0;
};

struct PlacementRequest {
  Pose pose;  ///< with a unit quaternion
  PlacementFlags flags;
  Scatter scatter{};
  bool path_clipped = false;
  bool forced = false;     ///< whatever its kind: a client's move that the host insists on
  bool spawning = false;   ///< raises `Spawned` ahead of the commit's own events
  bool retrying = false;   ///< a lost object's own request again: a deferral goes on with its wait
  bool returning = false;  ///< its cell is back as it was, so it must end where it stood
};

/// Places an object, or leaves its pose and shadows alone. `result` is overwritten, and keeps the
/// capacity of its lists. The teleport hook is the caller's to run.
void place(Object& object, const PlacementRequest& request, Random& random,
           const RuleContext& context, Placement& result);

}  // namespace cellstep::physics

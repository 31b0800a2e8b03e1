#pragma once

#include "motion/object_run.hpp"
#include "object/context.hpp"

namespace cellstep::physics {

/// For most objects, in most steps, `manage` changes nothing. This finds the others.
class Sieve {
 public:
  /// Picks at least those of a run that are idle, or that `manage` would change. That stays true
  /// through the step's `watch`, for all that do not move and get no update.
  const Picks& pick_eventful(ObjectRun& run, const Clock& clock);

 private:
  RunParts parts_{};
  Picks eventful_{};
};

}  // namespace cellstep::physics

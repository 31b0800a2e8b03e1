#pragma once

#include "fast_path/object_run.hpp"

namespace cellstep::physics {

/// For most objects, in most steps, `manage` changes nothing. This picks at least those of a run
/// that it would change, or that are idle. The others stay so through the step's `watch`, unless
/// they move again or get an update.
void pick_eventful(ObjectRun& run, Stamp now, Picks& eventful);

}  // namespace cellstep::physics

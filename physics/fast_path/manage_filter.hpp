#pragma once

#include "fast_path/object_run.hpp"

namespace cellstep::physics {

/// For most objects, in most steps, `manage` changes nothing. This picks at least those of a run
/// that it would change, or that are idle. The others stay so through the step's `watch`, unless
/// they move again or get an update.
void filter_for_manage(ObjectRun& run, TimeStamp now, IndexList& needs_manage);

}  // namespace cellstep::physics

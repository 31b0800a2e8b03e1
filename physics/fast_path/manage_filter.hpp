#pragma once

#include "fast_path/object_run.hpp"

namespace cellstep::physics {

/// For most objects, in most steps, `manage` changes nothing. This lists at least those of a run
/// that it would change, or that have become idle. It is called after their sweeps. An object that
/// gets a target update later in the step is marked then.
void filter_for_manage(ObjectRun& run, TimeStamp now, IndexList& needs_manage);

}  // namespace cellstep::physics

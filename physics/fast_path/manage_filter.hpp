// For most objects, in most steps, `manage` changes nothing. A filter lists at least those of a run
// that it would change, or that have become idle. An object that gets a target update later in the
// step is marked then.
#pragma once

#include "fast_path/walker_table.hpp"

namespace cellstep::physics {

/// For those whose step steering has planned, by the poses that they will have. So the sweep need
/// not read again an object that stays, or that walks on as planned.
void filter_planned(ObjectRun& run, WalkerTable& table, float quantum, TimeStamp now);

/// For objects that have been swept in any other way.
void filter_swept(const ObjectRun& run, TimeStamp now, IndexList& needs_manage);

}  // namespace cellstep::physics

// Making an object's `MotionCache`.
//
// A command or an update makes the object forget it. It is rebuilt again after `manage`, or else
// before `steer`. A sweep that does more than coast renews the part that a sweep can change.
#pragma once

#include "state/object.hpp"

namespace cellstep::physics {

TimeStamp stamp_of(double time);

/// The whole motion cache. It keeps what it knows of shadows beyond the object's own cell.
void rebuild_cache(Object& object, double now);

/// After a sweep from the cell `from`. `shadows` describes the shadows, if the caller knows them.
void update_contact_cache(Object& object, CellId from, double now, CacheFlags shadows = {});

}  // namespace cellstep::physics

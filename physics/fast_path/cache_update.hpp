// Building an object's `MotionCache`.
//
// A command or a target update invalidates it. It is built again after `manage`, or else before
// `steer`. A sweep that changes more than the pose updates the part that describes contact.
#pragma once

#include "state/object.hpp"

namespace cellstep::physics {

TimeStamp stamp_of(double time);

/// Builds all of it, but keeps what it knew of shadows, which only the open-ground path works out.
void rebuild_cache(Object& object, double now);

/// Names a part of the cache that its source contradicts, or is null.
const char* stale_part_of_cache(const Object& object, double now);

/// After a sweep from the cell `from`. `shadows` describes the shadows, if the caller knows them.
void update_contact_cache(Object& object, CellId from, double now, CacheFlags shadows = {});

}  // namespace cellstep::physics

// Building an object's `MotionCache`.
//
// A command or a target update invalidates it. It is built again after `manage`, or else before
// `steer`. A sweep that changes more than the pose updates the part that describes contact.
#pragma once

#include "state/context.hpp"

namespace cellstep::physics {

TimeStamp stamp_of(double time);

/// Builds all of it, but keeps its `place_flags`, which only a sweep works out.
void rebuild_cache(Object& object, const Clock& clock);

/// Names a part of the cache that its source contradicts, or is null.
const char* stale_part_of_cache(const Object& object, const Clock& clock);

/// After a sweep from the cell `from`. `place` holds the `place_flags` that the caller is sure of.
void update_contact_cache(Object& object, CellId from, double now, CacheFlags place = {});

}  // namespace cellstep::physics

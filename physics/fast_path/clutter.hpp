// What else than terrain a walker can meet outdoors: docs/fast-paths.md, "Open ground".
#pragma once

#include "fast_path/intent.hpp"
#include "space/world_geometry.hpp"

namespace cellstep::physics {

/// Whether an open-ground step might touch a static or a building, or meet an entrance's volume. If
/// not, the general sweep would test them all and find nothing.
bool may_meet_clutter(const Body& walker, const Intent& intent, const WorldGeometry& geometry);

/// The same for any step of up to `range` that keeps to the walker's cell. Its passes must stay
/// within twice that, and the foot's radius, of the walker's height.
bool may_meet_clutter_within(const Body& walker, float range, const WorldGeometry& geometry);

}  // namespace cellstep::physics

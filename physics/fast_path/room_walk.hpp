// The closed form of a walker's sweep across a room's floor: docs/fast-paths.md, "Rooms".
#pragma once

#include <span>

#include "state/context.hpp"

namespace cellstep::physics {

/// Does what `move` would, to the bit, and answers the distance covered. The answer is negative,
/// and nothing has changed, if the object may meet anything but the floor.
///
/// `nearby` holds at least every body within the object's extent plus the length of its step. The
/// object stays within that too.
float walk_in_room(Object& object, const Pose& wanted, std::span<const Body* const> nearby,
                   const RuleContext& context);

}  // namespace cellstep::physics

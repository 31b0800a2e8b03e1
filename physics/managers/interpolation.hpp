// Gliding through reported poses: docs/rules/position-managers.md.
#pragma once

#include "state/context.hpp"
#include "state/offset.hpp"

namespace cellstep::physics {

/// `own_player` is a client's own player, whose blip distance indoors is longer.
void interpolate_to(Object& object, Pose pose, bool keep_heading, bool own_player);

/// Replaces the offset, while there is a pose to chase. The object needs its extras.
void apply_interpolation(Object& object, Offset& offset, const RuleContext& context);

}  // namespace cellstep::physics

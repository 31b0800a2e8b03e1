// Leaving the world, and the changes that end what an object was doing: docs/rules/tick.md.
#pragma once

#include <span>

#include "state/context.hpp"

namespace cellstep::physics {

void leave_world(Object& object, const RuleContext& context);

/// Ends all that involves others, and tells the voyeurs. The object stays where it is.
void exit_world(Object& object, const RuleContext& context);

/// Runs before a teleport's placement, so voyeurs see the old position.
void run_teleport_hook(Object& object, const RuleContext& context);

/// Clears contact and the other transient states, leaving the ground.
void clear_transient_states(Object& object, const RuleContext& context);

/// Sets the host's flags, with their effects. False if the object must stay ethereal for now.
bool change_flags(Object& object, Flags flags, const RuleContext& context);

/// Grants a wish to stop being ethereal, unless one of `nearby` is in the way.
void retry_solid(Object& object, std::span<const Body* const> nearby, const RuleContext& context);

/// A child's pose on its parent.
Pose pose_on(const Pose& parent, const Attachment& attachment);

}  // namespace cellstep::physics

// An object's table of what it is touching: docs/rules/collision.md, section 9.
#pragma once

#include <span>

#include "state/context.hpp"

namespace cellstep::physics {

/// Stamps the hits, and reports the new ones. True if any report was delivered.
bool stamp_touches(Object& object, std::span<const Body* const> hits, bool had_contact,
                   const RuleContext& context);

/// Ends the touches that have gone stale.
void expire_touches(Object& object, const RuleContext& context);

// A player makes no sweeps between its claims, so these two end its touches.
void end_stale_solid_touches(Object& object, const RuleContext& context);
/// This reads the others' poses, so it is not for use while they move.
void end_ethereal_touches_left_behind(Object& object, const RuleContext& context);

/// The time before which none of them goes stale.
double first_stale_time(const Object& object);

/// Ends them all.
void end_touches(Object& object, const RuleContext& context);

/// Reports the environment, unless the latch says that was done. True if it was delivered.
bool report_environment(Object& object, bool had_contact, const RuleContext& context);

}  // namespace cellstep::physics

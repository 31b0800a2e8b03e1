// Whether a move is getting anywhere: docs/rules/movement.md, "Stalls".
#pragma once

#include "state/context.hpp"

namespace cellstep::physics {

/// Starts measuring a travel node from this distance.
void begin_approach(MoveTo& move, float distance, double now);
/// Takes another measurement. One a second is enough.
void note_distance(Object& object, float distance, double now);

/// Raises `Stalled` for a running move that has just stalled. Under shard rules it ends one that
/// cannot arrive. Fast twin: `cache_move`, by way of the next function.
void check_stall(Object& object, const RuleContext& context);

/// The time before which `check_stall` does nothing, unless the move changes.
double next_stall_check(const Object& object, double now);

}  // namespace cellstep::physics

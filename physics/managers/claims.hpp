// What a client's claims leave behind, and its limits: docs/rules/client-moves.md.
#pragma once

#include "state/context.hpp"

namespace cellstep::physics {

/// What is remembered of the object's claims, or null.
inline const Claims* claims_of(const Object& object) {
  return object.extras ? object.extras->claims.get() : nullptr;
}

/// The seconds of travel at its speed limit that a claim may now use.
float speed_allowance(const Object& object, double now);

/// Notes a claim that has been committed, and that used so much of the allowance.
void remember_claim(Object& object, float support, float seconds_used, double now);
/// After a placement, the last claim says nothing of where the client is.
void forget_claims(Object& object);

/// Ends the velocity of claims that have stopped coming. True once, when the touches of the last
/// one are old enough to end too.
bool run_claims_timers(Object& object, double now);
/// The time before which that does nothing.
double next_claims_timer(const Object& object);

}  // namespace cellstep::physics

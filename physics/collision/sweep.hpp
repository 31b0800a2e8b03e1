// Carrying a mover towards a wanted pose: docs/rules/collision.md, sections 2, 8, 10 and 11.
#pragma once

#include <span>

#include "collision/transition.hpp"

namespace cellstep::physics {

/// Whether its velocity takes a body off its contact plane, so that a sweep does not start
/// grounded.
inline bool is_leaving_contact(const Body& body) {
  return dot(body.velocity, body.contact_plane.normal) > epsilon;
}

/// Runs a sweep among `nearby`, which holds at least every body within its reach. `extent` is the
/// mover's. False if it fails; otherwise the transition holds what to commit.
bool sweep(Transition& t, const Pose& wanted, std::span<const Body* const> nearby, float extent,
           Scratch& scratch);

/// The same, finding the obstacles itself. Not for use while other objects are moving.
bool sweep(Transition& t, const Pose& wanted, const Surroundings& others, float extent,
           Scratch& scratch);

}  // namespace cellstep::physics

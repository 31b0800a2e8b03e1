#pragma once

#include "cellstep/commands.hpp"
#include "core/state/scene.hpp"
#include "step/client_move.hpp"

namespace cellstep::detail {

/// Why a command cannot run in this scene, if it cannot. After this nothing in it can go wrong.
physics::Fault check_preconditions(Scene& scene, const Command& command);

/// A host's position as the rules take it. Low bits of 0 stand for an outdoor cell, and any will
/// do.
inline Position claimed(const Position& position) {
  return {physics::low_bits(position.cell) == 0 ? position.cell | 1U : position.cell,
          position.origin};
}

inline Pose claimed(const Pose& pose) {
  return {claimed(pose.position()).cell, pose.origin, physics::normalized(pose.rotation)};
}

inline physics::Claim claim_of(const ClientMove& c) {
  return {claimed(c.pose), c.if_blocked, c.tolerance, c.max_speed, c.max_rise};
}

}  // namespace cellstep::detail

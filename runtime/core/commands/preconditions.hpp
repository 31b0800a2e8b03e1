#pragma once

#include "cellstep/commands.hpp"
#include "core/state/scene.hpp"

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

}  // namespace cellstep::detail

// A small world with something in every part of its state, and a session that makes every call.
#pragma once

#include "cellstep/world.hpp"

namespace cellstep::sample {

enum : ObjectId {
  runner = 1,  ///< the viewer, an observer, and watched by the next two
  chaser,
  sticker,  ///< has detectors, a leash and an action
  sword,    ///< the runner's child
  gem,      ///< the sword's child
  lost,
  indoors,  ///< glides to a reported pose
  arrow,    ///< in flight
  crate,
  contained,
  pushed,   ///< walks into the next
  mourner,  ///< watches an object that does not exist
};

/// At tick 10, with events waiting for the next.
World make_world();

/// Runs 6 ticks, and gives every kind of command, directly, in a batch, and through a lane.
void play_session(World& world);

inline constexpr LandblockId village = 0xA8B4;
inline constexpr ObjectId villager = 60;
inline constexpr ObjectId swordsman = 61;  ///< animated, and in mid-swing

/// Adds what version 2 brought: shared shapes, statics, an object that waits to return, and a
/// motion table.
void add_version2(World& world);
/// Publishes with an old shape and a new one, brings that object back, and changes tables.
void play_version2(World& world);

}  // namespace cellstep::sample

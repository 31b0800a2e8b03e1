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
inline constexpr ObjectId client = 62;     ///< moved by claims, a selective observer, and a guest
inline constexpr ObjectId pilgrim = 63;    ///< on a move that has a token
inline constexpr ObjectId house = 0x78B40001;

/// Adds what version 2 brought: shared shapes, statics, an object that waits to return, a
/// motion table, claims, guests, a token and a range for keeping.
void add_version2(World& world);
/// Publishes with an old shape and a new one, brings that object back, changes tables, and makes a
/// claim that is too fast.
void play_version2(World& world);

}  // namespace cellstep::sample

#pragma once

#include <cstdint>

#include "cellstep/enum_set.hpp"
#include "cellstep/geometry.hpp"
#include "cellstep/space.hpp"

namespace cellstep {

/// The host picks ids, and may use one again after a despawn. 0 means none.
using ObjectId = std::uint32_t;

/// Which rules a world follows: docs/rules/shard.md.
enum class Rules : std::uint8_t {
  retail,  ///< the client's, with its quirks
  shard,   ///< the same, without the quirks that leave things stuck, floating or lost
};

/// What an object is, for life.
enum class Kind : std::uint8_t {
  creature,  ///< has a gait
  player,    ///< a creature that other players pass through
  item,      ///< falls, has no gait, and sleeps once at rest
  missile,   ///< an item that starts with the flags `missile`, `inelastic` and `align_path`
  scenery,   ///< static: stays exactly where it is put
  corpse,    ///< this and the next two are forced into place, whatever is there
  hook,
  storage,
};
using Kinds = EnumSet<Kind>;

/// What the host may switch while an object lives.
enum class Flag : std::uint8_t {
  gravity,                ///< on by default
  edge_slide,             ///< follows an edge rather than fall off; on by default, but for missiles
  report_collisions,      ///< gets collision events; on by default
  ethereal,               ///< reports collisions but does not block, unless it is scenery
  hidden,                 ///< has no gait or integration, and is neither reported nor detected
  frozen,                 ///< is not updated
  align_path,             ///< faces the way it travels
  sledding,               ///< keeps gravity on the ground, and has little friction
  inelastic,              ///< stops rather than bounces
  missile,                ///< stops at its first hit, and is no obstacle until then
  ignore_collisions,      ///< others get no report of it
  report_as_environment,  ///< others get an environment report of it
  ignore_creatures,       ///< passes through creatures
  impenetrable,           ///< a player that blocks other players
  pk,                     ///< two players that are both `pk`, or both `pk_lite`, block each other
  pk_lite,
  ignore_barriers,  ///< a player that may enter any restricted cell
};
using Flags = EnumSet<Flag>;

/// A new object.
struct ObjectDef {
  ShapeId shape{};
  Pose pose{};
  Kind kind = Kind::creature;
  float scale = 1;
  float run_rate = 1;
  Flags with{};     ///< flags to add to the kind's defaults
  Flags without{};  ///< flags to take from them
  std::uint64_t user_value = 0;
};

/// Where an object is kept.
enum class Presence : std::uint8_t {
  resident,  ///< in a published cell
  lost,      ///< waiting for its cell to be published
  attached,  ///< following a parent
  outside,   ///< out of the world until it is placed
};

/// A copy of what the host can read of an object.
struct ObjectState {
  ObjectId id = 0;
  Kind kind = Kind::creature;
  Presence presence = Presence::resident;
  Flags flags{};
  ShapeId shape{};
  Pose pose{};
  Vec3 velocity{};  ///< the last step's displacement per second, or that of its client's claims
  Vec3 physics_velocity{};  ///< what gravity, friction and `SetVelocity` act on
  Plane contact_plane{};    ///< meaningful with `contact`
  float scale = 1;
  float radius = 0;  ///< scaled
  float height = 0;  ///< scaled
  float run_rate = 1;
  bool contact = false;      ///< touches a surface
  bool on_walkable = false;  ///< that surface is a floor
  bool in_water = false;
  bool awake = false;
  bool moving_to = false;  ///< a move or turn is running
  bool stalled = false;    ///< that move is getting no nearer
  bool interpolating = false;
  bool constrained = false;
  Position leash_anchor{};  ///< meaningful with `constrained`, as are the next two
  float leash_used = 0;
  float leash_max = 0;
  ObjectId target = 0;  ///< the object that it watches
  ObjectId stuck_to = 0;
  ObjectId parent = 0;
  std::uint32_t voyeurs = 0;  ///< how many objects watch it
  std::uint64_t user_value = 0;
  Vec3 spin{};          ///< rad/s about world axes
  Vec3 acceleration{};  ///< gravity, or zero
  float friction = 0.95F;
  float elasticity = 0.05F;
  ObjectId missile_target = 0;
};

}  // namespace cellstep

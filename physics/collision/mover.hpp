#pragma once

#include <array>
#include <cstddef>

#include "state/context.hpp"

namespace cellstep::physics {

/// Two players that have none of these flags never test each other.
inline constexpr Flags solid_player_flags{Flag::impenetrable, Flag::pk, Flag::pk_lite};

inline bool passes_players(const Body& body) {
  return body.kind == Kind::player && !body.flags.has_any(solid_player_flags);
}

/// Who is being swept or placed. Sizes are scaled.
struct Mover {
  ObjectId id = 0;
  std::array<Sphere, 2> spheres{};  ///< the foot and the head
  std::size_t sphere_count = 0;
  float step_up = 0;
  float step_down = 0;
  Flags flags;
  bool free_heading = true;
  bool player = false;
  bool path_clipped = false;  ///< stops at its first hit
  bool camera = false;        ///< stops exactly at first contact
  bool skips_creatures = false;
  bool shard_rules = false;
  ObjectId missile_target = 0;
  const ObjectLookup* houses = nullptr;  ///< null unless barriers stop it

  /// A body, as placement sets it up.
  static Mover to_place(const Body& body, ObjectId missile_target = 0);
  /// An object, as a sweep sets it up.
  static Mover to_sweep(const Object& object, const ObjectLookup* others);
  /// A lone sphere about its origin that passes through creatures, such as the camera's.
  static Mover for_camera(float radius);

  [[nodiscard]] float radius() const { return spheres[0].radius; }
  [[nodiscard]] bool is(Flag flag) const { return flags.has(flag); }

  [[nodiscard]] bool passes_players() const { return player && !flags.has_any(solid_player_flags); }

  /// Whether it never tests an obstacle that has these flags.
  [[nodiscard]] bool skips(const Body& obstacle, Flags obstacle_flags) const;
  /// Whether it reports such an obstacle but passes through.
  [[nodiscard]] bool passes_through(const Body& obstacle, Flags obstacle_flags) const {
    return obstacle_flags.has(Flag::ethereal) || (is(Flag::ethereal) && !obstacle.is_static()) ||
           (is(Flag::ignore_creatures) && obstacle.is_creature());
  }
};

/// Whether restricted cells keep a body out.
inline bool heeds_barriers(const Body& body) {
  return body.kind == Kind::player && !body.is(Flag::ignore_barriers);
}

/// Whether a player may not go from one resident cell into another. One who is in a house's cells
/// already may always move among them, and so leave.
bool is_barred(ObjectId player, CellId from, CellId to, const WorldGeometry& geometry,
               const ObjectLookup& houses);

}  // namespace cellstep::physics

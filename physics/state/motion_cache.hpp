#pragma once

#include <cstdint>

#include "cellstep/enum_set.hpp"
#include "space/cell.hpp"

namespace cellstep::physics {

enum class CacheFlag : std::uint8_t {
  // Its shadows are in its own cell, and in the outdoor cells beyond these edges of it.
  own_shadow,
  west_shadow,
  east_shadow,
  south_shadow,
  north_shadow,
  // The rest of its stance.
  inert,             ///< it is awake and `finish_steering` only ever limits its step
  grounded,          ///< on a floor
  strides,           ///< so that the open-ground path may take it
  own_contact_cell,  ///< its contact plane is of its own cell
  no_latches,        ///< it has no sliding normal or environment latch to clear
  childless,
  // Its managers.
  valid,         ///< without this, nothing else holds
  by_gait,       ///< `steer_offset` changes nothing, and gives the gait's offset or the stick's
  stuck,         ///< the stick's
  skips_manage,  ///< `manage` changes nothing, but for what the next flags leave open
  may_idle,      ///< it is idle if it has not moved
  turns,         ///< to the heading `limit`
  travels,       ///< to within `limit` of `goal`
  rightwards,    ///< the turn that either of those holds
  leftwards,
  retreats,      ///< to `limit` from the goal
  flees,         ///< with its back to it
  by_cylinders,  ///< distances are between bodies
  chases,        ///< an object, with a look-ahead
};
using CacheFlags = EnumSet<CacheFlag>;

inline constexpr CacheFlags shadow_flags{CacheFlag::own_shadow, CacheFlag::west_shadow,
                                         CacheFlag::east_shadow, CacheFlag::south_shadow,
                                         CacheFlag::north_shadow};

/// A time in steps of about a millisecond, rounded down. It wraps around every 48 days.
using TimeStamp = std::uint32_t;

/// What a creature is doing, gathered from its agent and its colder fields, so that an uneventful
/// step touches only the first two cache lines of its object. It is not state: see
/// fast_path/cache_update.hpp for when it is made and when it must be forgotten.
struct MotionCache {
  CacheFlags flags;
  TimeStamp due = 0;  ///< no timer of its touches or managers runs out before this

  float sideways = 0;  ///< m/s, not scaled, as is the next
  float ahead = 0;
  float turn_speed = 0;  ///< rad/s
  float look_ahead = 0;
  Vec3 goal;  ///< in the coordinates of its own landblock
  float limit = 0;
  CylinderSize goal_size;

  /// Whatever changes an object outside the sweep, or one of its managers, must call this,
  /// unless the motion cache is not `quiet` and `manage` is still to come.
  void invalidate() { flags = {}; }
};

}  // namespace cellstep::physics

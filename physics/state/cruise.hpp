#pragma once

#include <cstdint>

#include "cellstep/enum_set.hpp"
#include "space/cell.hpp"

namespace cellstep::physics {

enum class Trait : std::uint8_t {
  // Its shadows are in its own cell, and in the outdoor cells beyond these edges of it.
  own_shadow,
  west_shadow,
  east_shadow,
  south_shadow,
  north_shadow,
  // The rest of its stance.
  inert,      ///< it is awake and `finish_steering` only ever limits its step
  grounded,   ///< on a floor
  strides,    ///< so that the open-ground path may take it
  at_home,    ///< its contact plane is of its own cell
  unscathed,  ///< it has no sliding normal or environment latch to clear
  childless,
  // Its managers.
  known,       ///< without this, nothing else holds
  by_gait,     ///< `steer_offset` changes nothing, and gives the gait's offset or the stick's
  stuck,       ///< the stick's
  quiet,       ///< `manage` changes nothing, but for what the next traits leave open
  may_idle,    ///< it is idle if it has not moved
  turns,       ///< to the heading `limit`
  travels,     ///< to within `limit` of `goal`
  rightwards,  ///< the turn that either of those holds
  leftwards,
  retreats,  ///< to `limit` from the goal
  flees,     ///< with its back to it
  by_bulk,   ///< distances are between bodies
  chases,    ///< an object, with a look-ahead
};
using Traits = EnumSet<Trait>;

inline constexpr Traits shadow_traits{Trait::own_shadow, Trait::west_shadow, Trait::east_shadow,
                                      Trait::south_shadow, Trait::north_shadow};

/// A time in steps of about a millisecond, rounded down. It wraps around every 48 days.
using Stamp = std::uint32_t;

/// What a creature is doing, gathered from its agent and its colder fields, so that an uneventful
/// step touches only the first two cache lines of its object. It is not state: see
/// fast_path/charting.hpp for when it is made and when it must be forgotten.
struct Cruise {
  Traits traits;
  Stamp due = 0;  ///< no timer of its touches or managers runs out before this

  float sideways = 0;  ///< m/s, not scaled, as is the next
  float ahead = 0;
  float turn_speed = 0;  ///< rad/s
  float look_ahead = 0;
  Vec3 goal;  ///< in the coordinates of its own landblock
  float limit = 0;
  Bulk goal_bulk;

  /// Whatever changes an object outside the sweep, or one of its managers, must call this,
  /// unless the cruise is not `quiet` and `manage` is still to come.
  void forget() { traits = {}; }
};

}  // namespace cellstep::physics

#pragma once

#include <cstdint>

#include "cellstep/enum_set.hpp"
#include "space/cell.hpp"
#include "state/handle.hpp"

namespace cellstep::physics {

struct Animator;
struct Body;

enum class CacheFlag : std::uint8_t {
  // With `own_shadow`, its shadows are exactly its own cell and the outdoor cells beyond the edges
  // that the next four name. Without it, the cache says nothing of them.
  own_shadow,
  west_shadow,
  east_shadow,
  south_shadow,
  north_shadow,
  in_plot,  ///< it stands on the floor of its `Plot`, which is up to date

  // Its contact.
  inert,     ///< it is awake, and has no velocity, spin or flag for `finish_steering` to apply
  grounded,  ///< it stands on a floor
  strides,   ///< it meets the conditions of the open-ground path
  own_contact_cell,  ///< its contact plane belongs to its own cell
  no_latches,        ///< it has no sliding normal, environment latch or stale touch to clear
  childless,

  // Its managers.
  valid,         ///< the cache has been built since it was last invalidated
  by_gait,       ///< `steer_offset` would only give the gait's offset, or else the stick's
  by_sequence,   ///< the same, but for the offset of `animator`'s sequence, which advances
  stuck,         ///< a stick is in effect
  leashed,       ///< a leash shortens that offset
  skips_manage,  ///< `manage` can only matter in the ways that the flags below describe
  may_idle,      ///< it becomes idle if it did not move
  turns,         ///< it is turning to the heading `limit`
  travels,       ///< it is travelling to within `limit` of `goal`
  rightwards,    ///< the direction of the turn that it holds, if any
  leftwards,
  retreats,      ///< it travels away from the goal, until that is `limit` away
  flees,         ///< it retreats with its back to the goal
  by_cylinders,  ///< the distance is between bodies, not origins
  chases,        ///< the goal is an object, watched with `look_ahead`
};
using CacheFlags = EnumSet<CacheFlag>;

inline constexpr CacheFlags shadow_flags{CacheFlag::own_shadow, CacheFlag::west_shadow,
                                         CacheFlag::east_shadow, CacheFlag::south_shadow,
                                         CacheFlag::north_shadow};

/// What a sweep has learnt of the object's surroundings, which no manager can outdate.
inline constexpr CacheFlags place_flags = shadow_flags | CacheFlags{CacheFlag::in_plot};

constexpr CacheFlags among(CacheFlags flags, CacheFlags kept) {
  return CacheFlags::from_bits(flags.bits() & kept.bits());
}

/// The manage filter lists any traveller that is faster than this, in m/s. So the timer of a slower
/// one can say when it may reach its `fail_distance`.
inline constexpr float max_filtered_speed = 16;

/// A time in steps of about a millisecond, rounded down. It wraps around every 48 days.
using TimeStamp = std::uint32_t;

/// What a creature is doing, copied from its agent and its colder fields, so that a usual step
/// reads only the first two cache lines of its object. It is not state. fast_path/cache_update.hpp
/// says when it is built, and debug builds check it against its source in every step.
struct MotionCache {
  CacheFlags flags;
  TimeStamp due = 0;  ///< no timer of its touches or managers runs out before this

  struct Speeds {
    float sideways;  ///< m/s, not scaled
    float ahead;
  };
  union {
    Speeds speeds{};     ///< with `by_gait`
    Animator* animator;  ///< with `by_sequence`
  };
  float turn_speed = 0;  ///< rad/s
  float look_ahead = 0;

  struct Move {
    Vec3 goal;  ///< in the coordinates of its own landblock
    float limit;
    CylinderSize goal_size;
  };
  struct Stick {
    const Body* target;  ///< where it was last found, or null
    ObjectId id;
    std::uint32_t generation;
    float target_radius;
    float max_speed;

    [[nodiscard]] Handle handle() const { return {id, generation}; }
  };
  union {
    Move move{};  ///< with `turns` or `travels`
    Stick stick;  ///< with `stuck`
  };

  /// Whatever changes an object or its managers must call this. The sweep need not, as it calls
  /// `update_contact_cache`. Nor need a phase before `manage`, for an object without
  /// `skips_manage`.
  void invalidate() { flags = {}; }
  /// The same after a change that leaves its pose, shape, contact and shadows alone.
  void invalidate_managers() { flags = among(flags, place_flags); }
};

}  // namespace cellstep::physics

// The words of gait and MoveTo: docs/rules/movement.md.
#pragma once

#include <cfloat>
#include <cstdint>
#include <limits>
#include <optional>

#include "cellstep/object.hpp"

namespace cellstep {

/// A motion that a creature can hold. Each belongs to one of three axes.
enum class Motion : std::uint8_t {
  none,
  forward,  ///< a walk, or a run under the run key
  back,
  run,  ///< a run whatever the key
  sidestep_right,
  sidestep_left,
  turn_right,
  turn_left,
};

/// The key under which a motion is requested.
enum class HoldKey : std::uint8_t {
  own,  ///< the object's own key
  none,
  run,
};

/// How a move or turn behaves. Distances are in metres.
struct MoveOptions {
  float distance = 0.6F;          ///< arrives this near
  float min_distance = 0;         ///< a retreat ends this far away
  float fail_distance = FLT_MAX;  ///< gives up this far from its start
  float speed = 1;
  float walk_run_threshold = 15;  ///< runs when it has farther than this to go
  std::optional<float> final_heading{};
  bool sticky = false;  ///< sticks to the object on arrival
  bool move_away = false;
  bool move_towards = true;
  bool can_walk = true;
  bool can_run = true;
  bool can_charge = false;  ///< always runs
  bool use_spheres = true;  ///< measures between bodies rather than origins
  bool stop_first = true;   ///< a turn begins with a full stop
  HoldKey key = HoldKey::own;
};

/// How a move or turn ended.
enum class MoveResult : std::uint8_t {
  ok,
  cancelled,
  object_gone,
  no_object,
  too_far,
  unreachable,  ///< under `Rules::shard`: it came no nearer for too long
};

/// Which of the four commands began a move.
enum class MoveKind : std::uint8_t {
  none,
  to_position,
  to_object,
  turn_to_object,
  turn_to_heading
};

/// A running move or turn, as the network's messages describe it.
struct MoveState {
  MoveKind kind = MoveKind::none;
  ObjectId target = 0;    ///< of the two kinds about an object
  Position goal{};        ///< the position, or where the target was last seen
  float heading = 0;      ///< of a turn
  MoveOptions options{};  ///< once it travels, `key` is the one that it chose
  std::uint32_t token = 0;
};

/// Why the rules turned down a well-formed command.
enum class Refusal : std::uint8_t {
  none,
  no_gait,            ///< the object is not a creature, and has no motion table
  unsupported,        ///< a jump or action in the air
  fully_constrained,  ///< a jump at the end of the leash
  vetoed,             ///< a jump that the host forbade
  too_many_actions,   ///< six are outstanding
  obstructed,         ///< it stays ethereal until nobody is in the way
  attached,           ///< a child cannot enter the world
  cycle,              ///< an object cannot be attached to itself or its descendant
  stale,              ///< a position report that is not newer than the last
  airborne,           ///< a position report from a remote object in the air
  not_resident,       ///< a client move for an object that is not in a cell
  no_motion,          ///< the object has no motion table, or its table cannot start that motion
  in_combat,          ///< a crouch, sit, sleep or chat emote in a combat style
  no_target,          ///< a move about an object that does not exist, or about the mover itself
};

}  // namespace cellstep

// Objects, and the words of their movement and placement. Include <cellstep/cellstep.h>.
#ifndef CELLSTEP_C_OBJECT_H
#define CELLSTEP_C_OBJECT_H

#include "cellstep/c/basics.h"

/// Which rules a world follows: docs/rules/shard.md.
typedef uint8_t cellstep_rules;
enum {
  CELLSTEP_RULES_RETAIL = 0,  ///< the client's, with its quirks
  /// the same, without the quirks that leave things stuck, floating or lost
  CELLSTEP_RULES_SHARD = 1,
};

/// What an object is, for life.
typedef uint8_t cellstep_kind;
enum {
  CELLSTEP_KIND_CREATURE = 0,  ///< has a gait
  CELLSTEP_KIND_PLAYER = 1,    ///< a creature that other players pass through
  CELLSTEP_KIND_ITEM = 2,      ///< falls, has no gait, and sleeps once at rest
  /// an item that starts with the flags `missile`, `inelastic` and `align_path`
  CELLSTEP_KIND_MISSILE = 3,
  CELLSTEP_KIND_SCENERY = 4,  ///< static: stays exactly where it is put
  CELLSTEP_KIND_CORPSE = 5,   ///< this and the next two are forced into place, whatever is there
  CELLSTEP_KIND_HOOK = 6,
  CELLSTEP_KIND_STORAGE = 7,
};

/// A set of `cellstep_kind`.
typedef uint32_t cellstep_kinds;

/// What the host may switch while an object lives.
typedef uint8_t cellstep_flag;
enum {
  CELLSTEP_FLAG_GRAVITY = 0,  ///< on by default
  /// follows an edge rather than fall off; on by default, but for missiles
  CELLSTEP_FLAG_EDGE_SLIDE = 1,
  CELLSTEP_FLAG_REPORT_COLLISIONS = 2,  ///< gets collision events; on by default
  CELLSTEP_FLAG_ETHEREAL = 3,           ///< reports collisions but does not block
  CELLSTEP_FLAG_HIDDEN = 4,  ///< has no gait or integration, and is neither reported nor detected
  CELLSTEP_FLAG_FROZEN = 5,  ///< is not updated
  CELLSTEP_FLAG_ALIGN_PATH = 6,          ///< faces the way it travels
  CELLSTEP_FLAG_SLEDDING = 7,            ///< keeps gravity on the ground, and has little friction
  CELLSTEP_FLAG_INELASTIC = 8,           ///< stops rather than bounces
  CELLSTEP_FLAG_MISSILE = 9,             ///< stops at its first hit, and is no obstacle until then
  CELLSTEP_FLAG_IGNORE_COLLISIONS = 10,  ///< others get no report of it
  CELLSTEP_FLAG_REPORT_AS_ENVIRONMENT = 11,  ///< others get an environment report of it
  CELLSTEP_FLAG_IGNORE_CREATURES = 12,       ///< passes through creatures
  CELLSTEP_FLAG_IMPENETRABLE = 13,           ///< a player that blocks other players
  CELLSTEP_FLAG_PK = 14,  ///< two players that are both `pk`, or both `pk_lite`, block each other
  CELLSTEP_FLAG_PK_LITE = 15,
  CELLSTEP_FLAG_IGNORE_BARRIERS = 16,  ///< a player that may enter any restricted cell
};

/// A set of `cellstep_flag`.
typedef uint32_t cellstep_flags;

/// Where an object is kept.
typedef uint8_t cellstep_presence;
enum {
  CELLSTEP_PRESENCE_RESIDENT = 0,  ///< in a published cell
  CELLSTEP_PRESENCE_LOST = 1,      ///< waiting for its cell to be published
  CELLSTEP_PRESENCE_ATTACHED = 2,  ///< following a parent
  CELLSTEP_PRESENCE_OUTSIDE = 3,   ///< out of the world until it is placed
};

/// A new object.
typedef struct cellstep_object_def {
  uint32_t shape;
  cellstep_pose pose;
  cellstep_kind kind;
  float scale;
  float run_rate;
  cellstep_flags with;     ///< flags to add to the kind's defaults
  cellstep_flags without;  ///< flags to take from them
  uint64_t user_value;
} cellstep_object_def;

/// A copy of what the host can read of an object.
typedef struct cellstep_object_state {
  uint32_t size;
  uint32_t id;
  cellstep_kind kind;
  cellstep_presence presence;
  cellstep_flags flags;
  uint32_t shape;
  cellstep_pose pose;
  cellstep_vec3 velocity;  ///< the last step's displacement per second, or that of its claims
  cellstep_vec3 physics_velocity;  ///< what gravity, friction and `set_velocity` act on
  cellstep_plane contact_plane;    ///< meaningful with `contact`
  float scale;
  float radius;  ///< scaled
  float height;  ///< scaled
  float run_rate;
  cellstep_bool contact;      ///< touches a surface
  cellstep_bool on_walkable;  ///< that surface is a floor
  cellstep_bool in_water;
  cellstep_bool awake;
  cellstep_bool moving_to;  ///< a move or turn is running
  cellstep_bool stalled;    ///< that move is getting no nearer
  cellstep_bool interpolating;
  cellstep_bool constrained;
  cellstep_position leash_anchor;  ///< meaningful with `constrained`, as are the next two
  float leash_used;
  float leash_max;
  uint32_t target;  ///< the object that it watches
  uint32_t stuck_to;
  uint32_t parent;
  uint32_t voyeurs;  ///< how many objects watch it
  uint64_t user_value;
  cellstep_vec3 spin;          ///< rad/s about world axes
  cellstep_vec3 acceleration;  ///< gravity, or zero
  float friction;
  float elasticity;
  uint32_t missile_target;
} cellstep_object_state;

/// A motion that a creature can hold. Each belongs to one of three axes.
typedef uint8_t cellstep_motion;
enum {
  CELLSTEP_MOTION_NONE = 0,
  CELLSTEP_MOTION_FORWARD = 1,  ///< a walk, or a run under the run key
  CELLSTEP_MOTION_BACK = 2,
  CELLSTEP_MOTION_RUN = 3,  ///< a run whatever the key
  CELLSTEP_MOTION_SIDESTEP_RIGHT = 4,
  CELLSTEP_MOTION_SIDESTEP_LEFT = 5,
  CELLSTEP_MOTION_TURN_RIGHT = 6,
  CELLSTEP_MOTION_TURN_LEFT = 7,
};

/// The key under which a motion is requested.
typedef uint8_t cellstep_hold_key;
enum {
  CELLSTEP_HOLD_KEY_OWN = 0,  ///< the object's own key
  CELLSTEP_HOLD_KEY_NONE = 1,
  CELLSTEP_HOLD_KEY_RUN = 2,
};

/// How a move or turn behaves. Distances are in metres.
typedef struct cellstep_move_options {
  float distance;       ///< arrives this near
  float min_distance;   ///< a retreat ends this far away
  float fail_distance;  ///< gives up this far from its start
  float speed;
  float walk_run_threshold;  ///< runs when it has farther than this to go
  cellstep_optional final_heading;
  cellstep_bool sticky;  ///< sticks to the object on arrival
  cellstep_bool move_away;
  cellstep_bool move_towards;
  cellstep_bool can_walk;
  cellstep_bool can_run;
  cellstep_bool can_charge;   ///< always runs
  cellstep_bool use_spheres;  ///< measures between bodies rather than origins
  cellstep_bool stop_first;   ///< a turn begins with a full stop
  cellstep_hold_key key;
} cellstep_move_options;

/// How a move or turn ended.
typedef uint8_t cellstep_move_result;
enum {
  CELLSTEP_MOVE_RESULT_OK = 0,
  CELLSTEP_MOVE_RESULT_CANCELLED = 1,
  CELLSTEP_MOVE_RESULT_OBJECT_GONE = 2,
  CELLSTEP_MOVE_RESULT_NO_OBJECT = 3,
  CELLSTEP_MOVE_RESULT_TOO_FAR = 4,
  CELLSTEP_MOVE_RESULT_UNREACHABLE = 5,  ///< under shard rules: it came no nearer for too long
};

/// Which of the four commands began a move.
typedef uint8_t cellstep_move_kind;
enum {
  CELLSTEP_MOVE_KIND_NONE = 0,
  CELLSTEP_MOVE_KIND_TO_POSITION = 1,
  CELLSTEP_MOVE_KIND_TO_OBJECT = 2,
  CELLSTEP_MOVE_KIND_TURN_TO_OBJECT = 3,
  CELLSTEP_MOVE_KIND_TURN_TO_HEADING = 4,
};

/// A running move or turn, as the network's messages describe it.
typedef struct cellstep_move_state {
  uint32_t size;
  cellstep_move_kind kind;
  uint32_t target;                ///< of the two kinds about an object
  cellstep_position goal;         ///< the position, or where the target was last seen
  float heading;                  ///< of a turn
  cellstep_move_options options;  ///< once it travels, `key` is the one that it chose
  uint32_t token;
} cellstep_move_state;

/// Why the rules turned down a well-formed command.
typedef uint8_t cellstep_refusal;
enum {
  CELLSTEP_REFUSAL_NONE = 0,
  CELLSTEP_REFUSAL_NO_GAIT = 1,      ///< the object is not a creature, and has no motion table
  CELLSTEP_REFUSAL_UNSUPPORTED = 2,  ///< a jump or action in the air
  CELLSTEP_REFUSAL_FULLY_CONSTRAINED = 3,  ///< a jump at the end of the leash
  CELLSTEP_REFUSAL_VETOED = 4,             ///< a jump that the host forbade
  CELLSTEP_REFUSAL_TOO_MANY_ACTIONS = 5,   ///< six are outstanding
  CELLSTEP_REFUSAL_OBSTRUCTED = 6,         ///< it stays ethereal until nobody is in the way
  CELLSTEP_REFUSAL_ATTACHED = 7,           ///< a child cannot enter the world
  CELLSTEP_REFUSAL_CYCLE = 8,          ///< an object cannot be attached to itself or its descendant
  CELLSTEP_REFUSAL_STALE = 9,          ///< a position report that is not newer than the last
  CELLSTEP_REFUSAL_AIRBORNE = 10,      ///< a position report from a remote object in the air
  CELLSTEP_REFUSAL_NOT_RESIDENT = 11,  ///< a client move for an object that is not in a cell
  /// the object has no motion table, or its table cannot start that motion
  CELLSTEP_REFUSAL_NO_MOTION = 12,
  CELLSTEP_REFUSAL_IN_COMBAT = 13,  ///< a crouch, sit, sleep or chat emote in a combat style
  /// a move about an object that does not exist, or about the mover itself
  CELLSTEP_REFUSAL_NO_TARGET = 14,
};

/// What becomes of a player whose claimed pose could not be reached.
typedef uint8_t cellstep_client_verdict;
enum {
  CELLSTEP_CLIENT_VERDICT_ACCEPT = 0,  ///< it goes as far as the sweep got
  CELLSTEP_CLIENT_VERDICT_FORCE = 1,   ///< it goes to the claimed pose all the same
  CELLSTEP_CLIENT_VERDICT_REFUSE = 2,  ///< it stays where it was
};

/// Why a claimed pose was not reached.
typedef uint8_t cellstep_claim_fault;
enum {
  CELLSTEP_CLAIM_FAULT_NONE = 0,
  CELLSTEP_CLAIM_FAULT_BLOCKED = 1,      ///< by the ground, a wall or an object
  CELLSTEP_CLAIM_FAULT_ABSENT_CELL = 2,  ///< the way leaves the cells that are published
  CELLSTEP_CLAIM_FAULT_RESTRICTED = 3,   ///< it enters a cell whose house does not admit the player
  CELLSTEP_CLAIM_FAULT_TOO_FAST = 4,     ///< see `max_speed` of `cellstep_client_move`
  CELLSTEP_CLAIM_FAULT_TOO_HIGH = 5,     ///< see its `max_rise`
  CELLSTEP_CLAIM_FAULT_FROZEN = 6,       ///< a frozen object does not move, whatever the verdict
};

/// Retail's placement flags. A set of them is retail's word.
typedef uint8_t cellstep_placement_flag;
enum {
  CELLSTEP_PLACEMENT_FLAG_PLACEMENT = 0,
  CELLSTEP_PLACEMENT_FLAG_TELEPORT = 1,  ///< the teleport hook runs first
  CELLSTEP_PLACEMENT_FLAG_RESTORE = 2,
  CELLSTEP_PLACEMENT_FLAG_SLIDE = 4,                ///< a nearby pose will do
  CELLSTEP_PLACEMENT_FLAG_DO_NOT_CREATE_CELLS = 5,  ///< only passed back to the host, in `lost`
  CELLSTEP_PLACEMENT_FLAG_SCATTER = 8,              ///< try random poses if the requested one fails
  CELLSTEP_PLACEMENT_FLAG_RANDOM_SCATTER = 9,       ///< try only random poses
  CELLSTEP_PLACEMENT_FLAG_LINE = 10,
  CELLSTEP_PLACEMENT_FLAG_SEND_POSITION_EVENT = 12,
};

/// A set of `cellstep_placement_flag`.
typedef uint32_t cellstep_placement_flags;

/// Random poses to try around the requested one.
typedef struct cellstep_scatter {
  float x_radius;
  float y_radius;
  uint32_t count;
} cellstep_scatter;

/// Retail's placement errors, with retail's values.
typedef uint16_t cellstep_placement_error;
enum {
  CELLSTEP_PLACEMENT_ERROR_OK = 0,  ///< committed, or deferred
  CELLSTEP_PLACEMENT_ERROR_GENERAL_FAILURE = 1,
  CELLSTEP_PLACEMENT_ERROR_NO_VALID_POSITION = 2,  ///< no room, and no collision was reported
  CELLSTEP_PLACEMENT_ERROR_NO_CELL = 3,
  CELLSTEP_PLACEMENT_ERROR_COLLIDED = 4,  ///< no room, and a collision was reported
  CELLSTEP_PLACEMENT_ERROR_INVALID_ARGS = 256,
};

/// What a placement did with the object.
typedef uint8_t cellstep_residence;
enum {
  CELLSTEP_RESIDENCE_COMMITTED = 0,
  CELLSTEP_RESIDENCE_DEFERRED = 1,   ///< it is lost until its cell is published
  CELLSTEP_RESIDENCE_UNCHANGED = 2,  ///< there was an error
};

#endif

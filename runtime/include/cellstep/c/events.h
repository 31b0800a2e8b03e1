// What a tick, a command or a query tells the host. Include <cellstep/cellstep.h>.
#ifndef CELLSTEP_C_EVENTS_H
#define CELLSTEP_C_EVENTS_H

#include "cellstep/c/animation.h"
#include "cellstep/c/object.h"

/// Why a watcher hears from its target.
typedef uint8_t cellstep_target_status;
enum {
  CELLSTEP_TARGET_STATUS_UNDEFINED = 0,
  CELLSTEP_TARGET_STATUS_OK = 1,
  CELLSTEP_TARGET_STATUS_EXIT_WORLD = 2,
  CELLSTEP_TARGET_STATUS_TELEPORTED = 3,
  CELLSTEP_TARGET_STATUS_CONTAINED = 4,
  CELLSTEP_TARGET_STATUS_PARENTED = 5,
  CELLSTEP_TARGET_STATUS_TIMED_OUT = 6,
  CELLSTEP_TARGET_STATUS_LOST = 7,  ///< under shard rules: the target is in no cell
};

// `./dev generate` writes the part between the clang-format markers, from cellstep/events.hpp.
// clang-format off

/// The kinds of event. Skip any that you do not know: later releases may add some.
typedef uint8_t cellstep_event_kind;
enum {
  CELLSTEP_EVENT_TARGET_UPDATE = 0,
  CELLSTEP_EVENT_MOVE_DONE = 1,
  CELLSTEP_EVENT_ACTION_DONE = 2,
  CELLSTEP_EVENT_PLACED = 3,
  CELLSTEP_EVENT_COLLISION_BEGAN = 4,
  CELLSTEP_EVENT_COLLISION_ENDED = 5,
  CELLSTEP_EVENT_ENVIRONMENT_HIT = 6,
  CELLSTEP_EVENT_CELL_CHANGED = 7,
  CELLSTEP_EVENT_DETECTION = 8,
  CELLSTEP_EVENT_LOST = 9,
  CELLSTEP_EVENT_STILL_LOST = 10,
  CELLSTEP_EVENT_FOUND = 11,
  CELLSTEP_EVENT_SPAWNED = 12,
  CELLSTEP_EVENT_DESPAWNED = 13,
  CELLSTEP_EVENT_ATTACHED = 14,
  CELLSTEP_EVENT_DETACHED = 15,
  CELLSTEP_EVENT_CLIENT_MOVED = 16,
  CELLSTEP_EVENT_REFUSED = 17,
  CELLSTEP_EVENT_COMMAND_FAILED = 18,
  CELLSTEP_EVENT_MOTION_DONE = 19,
  CELLSTEP_EVENT_ANIMATION_HOOK = 20,
  CELLSTEP_EVENT_FLAGS_CHANGED = 21,
  CELLSTEP_EVENT_STALLED = 22,
};

/// The object took an update from the target that it watches.
typedef struct cellstep_target_update {
  uint32_t target;
  uint32_t context;
  cellstep_target_status status;
  float radius;
  float quantum;
  cellstep_position position;
  cellstep_vec3 predicted;  ///< in the coordinates of `position`
  cellstep_vec3 velocity;
  cellstep_vec3 direction;  ///< the unit vector from the watcher to `predicted`
} cellstep_target_update;

/// A move or turn ended.
typedef struct cellstep_move_done {
  cellstep_move_result result;
  uint32_t token;  ///< from the command that began it
} cellstep_move_done;

/// An action left the queue.
typedef struct cellstep_action_done {
  uint32_t action;
  cellstep_bool finished;  ///< false if it was cut short
} cellstep_action_done;

/// A placement that a command asked for ended.
typedef struct cellstep_placed {
  cellstep_placement_error error;
  cellstep_residence residence;
  cellstep_pose pose;
} cellstep_placed;

/// The object began to touch another.
typedef struct cellstep_collision_began {
  uint32_t other;
  cellstep_vec3 relative_velocity;  ///< the mover's physics velocity minus the obstacle's
  cellstep_bool is_mover;  ///< this object ran into the other
  cellstep_bool contact;
  cellstep_bool other_contact;
} cellstep_collision_began;

/// The object no longer touches another.
typedef struct cellstep_collision_ended {
  uint32_t other;
} cellstep_collision_ended;

/// The object struck terrain, a wall or scenery, or landed.
typedef struct cellstep_environment_hit {
  cellstep_vec3 velocity;
  cellstep_bool had_contact;
} cellstep_environment_hit;

/// The object moved to another cell.
typedef struct cellstep_cell_changed {
  uint32_t from;
  uint32_t to;
} cellstep_cell_changed;

/// Something entered or left one of the object's detectors.
typedef struct cellstep_detection {
  uint32_t context;
  uint32_t other;
  cellstep_bool entered;
} cellstep_detection;

/// The object's cell is absent, so it waits.
typedef struct cellstep_lost {
  uint32_t cell;
  cellstep_placement_flags flags;
} cellstep_lost;

/// The object has been lost for 25 s. Retail would now destroy it; the host decides.
typedef struct cellstep_still_lost {
  uint32_t cell;
} cellstep_still_lost;

/// The object is no longer lost.
typedef struct cellstep_found {
  uint32_t cell;
} cellstep_found;

/// The object was created.
typedef struct cellstep_spawned {
  cellstep_kind kind;
  cellstep_pose pose;
} cellstep_spawned;

/// The object was destroyed.
typedef struct cellstep_despawned {
  uint64_t user_value;
  cellstep_bool expired;  ///< its lifetime ran out
} cellstep_despawned;

/// The object became a child.
typedef struct cellstep_attached {
  uint32_t parent;
} cellstep_attached;

/// The object stopped being a child.
typedef struct cellstep_detached {
  uint32_t parent;
} cellstep_detached;

/// A client's move was swept.
typedef struct cellstep_client_moved {
  cellstep_pose reached;
  cellstep_bool arrived;  ///< `reached` is within tolerance of the claim
  cellstep_client_verdict verdict;  ///< what was done
  cellstep_bool hit_environment;
  uint32_t hit;  ///< the last object that blocked it, else the first that it touched
  cellstep_claim_fault fault;  ///< why it did not arrive
} cellstep_client_moved;

/// The rules turned down a command.
typedef struct cellstep_refused {
  cellstep_refusal reason;
  uint32_t token;  ///< of a move or a turn
} cellstep_refused;

/// A submitted or batched command was skipped, where `cellstep_world_apply` would have returned an
/// error.
typedef struct cellstep_command_failed {
  cellstep_status code;
  uint32_t index;  ///< its place in its batch, or among the tick's submitted commands
} cellstep_command_failed;

/// A motion that the host started or stopped by its id has finished playing.
typedef struct cellstep_motion_done {
  uint32_t motion;  ///< as resolved; for a stop, Ready
  cellstep_bool finished;  ///< false if it was cut short
} cellstep_motion_done;

/// The object's animation reached a hook.
typedef struct cellstep_animation_hook {
  cellstep_hook_kind hook;
  cellstep_bool ethereal;  ///< what an ethereal hook makes the object
  uint32_t animation;
  uint32_t frame;
  cellstep_attack_cone attack;  ///< of an attack hook
} cellstep_animation_hook;

/// The rules changed the object's flags, as when a door turns solid or a missile lands.
typedef struct cellstep_flags_changed {
  cellstep_flags flags;  ///< all that it now has
  cellstep_flags changed;
} cellstep_flags_changed;

/// The object's move has stopped getting nearer; see `ObjectState::stalled`.
typedef struct cellstep_stalled {
  uint32_t token;  ///< from the command that began it
} cellstep_stalled;

/// The details of an event, under the name of its kind.
typedef union cellstep_event_data {
  cellstep_target_update target_update;
  cellstep_move_done move_done;
  cellstep_action_done action_done;
  cellstep_placed placed;
  cellstep_collision_began collision_began;
  cellstep_collision_ended collision_ended;
  cellstep_environment_hit environment_hit;
  cellstep_cell_changed cell_changed;
  cellstep_detection detection;
  cellstep_lost lost;
  cellstep_still_lost still_lost;
  cellstep_found found;
  cellstep_spawned spawned;
  cellstep_despawned despawned;
  cellstep_attached attached;
  cellstep_detached detached;
  cellstep_client_moved client_moved;
  cellstep_refused refused;
  cellstep_command_failed command_failed;
  cellstep_motion_done motion_done;
  cellstep_animation_hook animation_hook;
  cellstep_flags_changed flags_changed;
  cellstep_stalled stalled;
} cellstep_event_data;

// clang-format on

/// A set of `cellstep_event_kind`.
typedef uint32_t cellstep_event_kinds;

/// Something that happened to an object. It may grow.
typedef struct cellstep_event {
  cellstep_event_kind kind;
  uint32_t object;
  cellstep_event_data as;
} cellstep_event;

/// What a well-formed command came to. Each part is also raised as an event.
typedef struct cellstep_outcome {
  uint32_t size;
  cellstep_refusal refusal;
  cellstep_bool has_placement;
  cellstep_bool has_client_move;
  cellstep_placed placement;
  cellstep_client_moved client_move;
} cellstep_outcome;

/// An object whose pose, velocities or contact changed. It may grow.
typedef struct cellstep_change {
  uint32_t object;
  cellstep_pose pose;
  cellstep_vec3 velocity;  ///< as in `cellstep_object_state`
  cellstep_bool contact;
  cellstep_vec3 physics_velocity;
  cellstep_bool on_walkable;
} cellstep_change;

/// An object that entered or left an observer's view. It may grow.
typedef struct cellstep_sighting {
  uint32_t observer;
  uint32_t object;
  cellstep_bool entered;
} cellstep_sighting;

/// Where a cast ended.
typedef struct cellstep_cast {
  uint32_t size;
  cellstep_bool hit;  ///< false if it went the whole way
  uint32_t object;    ///< what it hit; 0 for terrain, a wall, or the end of published space
  float distance;     ///< metres travelled
  cellstep_position position;  ///< of the sphere's centre
  cellstep_vec3 normal;        ///< of the surface, if it hit
} cellstep_cast;

/// An object that a radius or a cone found. It may grow.
typedef struct cellstep_nearby {
  uint32_t object;
  float distance;  ///< to the nearest point of its `radius` and `height`; 0 from inside
} cellstep_nearby;

/// The surface under a point.
typedef struct cellstep_ground {
  uint32_t size;
  cellstep_bool found;
  float height;
  cellstep_vec3 normal;
  cellstep_bool walkable;
} cellstep_ground;

#endif

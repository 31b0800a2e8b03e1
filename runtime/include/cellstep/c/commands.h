// Everything a host can ask of an object. Include <cellstep/cellstep.h>.
#ifndef CELLSTEP_C_COMMANDS_H
#define CELLSTEP_C_COMMANDS_H

#include "cellstep/c/object.h"

// `./dev generate` writes the part between the clang-format markers, from cellstep/commands.hpp.
// clang-format off

/// The kinds of command. One with arguments is explained at its struct.
typedef uint32_t cellstep_command_kind;
enum {
  CELLSTEP_COMMAND_SPAWN = 0,
  /// Takes the object out of the world and destroys it.
  CELLSTEP_COMMAND_DESPAWN = 1,
  CELLSTEP_COMMAND_ENTER_WORLD = 2,
  /// Takes the object out of its cell, without telling its voyeurs.
  CELLSTEP_COMMAND_LEAVE_WORLD = 3,
  /// Ends all that the object does, tells its voyeurs `exit_world`, and leaves the world.
  CELLSTEP_COMMAND_EXIT_WORLD = 4,
  /// Leaves the world for a container, and tells the voyeurs `contained`.
  CELLSTEP_COMMAND_CONTAIN = 5,
  CELLSTEP_COMMAND_ATTACH = 6,
  /// Ends an attachment. The object stays out of the world until it is placed.
  CELLSTEP_COMMAND_DETACH = 7,
  /// Stops updating the object until something wakes it.
  CELLSTEP_COMMAND_SLEEP = 8,
  /// Resumes updating it.
  CELLSTEP_COMMAND_WAKE = 9,
  CELLSTEP_COMMAND_SET_POSITION = 10,
  CELLSTEP_COMMAND_REPORT_POSITION = 11,
  CELLSTEP_COMMAND_CLIENT_MOVE = 12,
  CELLSTEP_COMMAND_SET_VELOCITY = 13,
  CELLSTEP_COMMAND_SET_SPIN = 14,
  CELLSTEP_COMMAND_HOLD_MOTIONS = 15,
  CELLSTEP_COMMAND_START_MOTION = 16,
  CELLSTEP_COMMAND_STOP_MOTION = 17,
  CELLSTEP_COMMAND_SET_MOTION_RATE = 18,
  CELLSTEP_COMMAND_SET_RUN_KEY = 19,
  /// Cancels any move and clears all three axes.
  CELLSTEP_COMMAND_FULL_STOP = 20,
  /// Prepares a jump. From a standstill it makes a standing long jump.
  CELLSTEP_COMMAND_CHARGE_JUMP = 21,
  CELLSTEP_COMMAND_JUMP = 22,
  CELLSTEP_COMMAND_START_ACTION = 23,
  CELLSTEP_COMMAND_MOVE_TO_OBJECT = 24,
  CELLSTEP_COMMAND_MOVE_TO_POSITION = 25,
  CELLSTEP_COMMAND_TURN_TO_OBJECT = 26,
  CELLSTEP_COMMAND_TURN_TO_HEADING = 27,
  /// Ends the running move, if any.
  CELLSTEP_COMMAND_CANCEL_MOVE = 28,
  CELLSTEP_COMMAND_STICK_TO = 29,
  /// Ends a stick.
  CELLSTEP_COMMAND_UNSTICK = 30,
  CELLSTEP_COMMAND_CONSTRAIN_TO = 31,
  /// Stops the leash's braking.
  CELLSTEP_COMMAND_UNCONSTRAIN = 32,
  CELLSTEP_COMMAND_INTERPOLATE_TO = 33,
  /// Empties that queue.
  CELLSTEP_COMMAND_STOP_INTERPOLATING = 34,
  CELLSTEP_COMMAND_SET_TARGET = 35,
  /// Stops watching.
  CELLSTEP_COMMAND_CLEAR_TARGET = 36,
  CELLSTEP_COMMAND_SET_TARGET_QUANTUM = 37,
  CELLSTEP_COMMAND_ADD_DETECTOR = 38,
  CELLSTEP_COMMAND_REMOVE_DETECTOR = 39,
  CELLSTEP_COMMAND_OBSERVE = 40,
  /// Makes it an ordinary object again, silently.
  CELLSTEP_COMMAND_STOP_OBSERVING = 41,
  CELLSTEP_COMMAND_SET_VIEWER = 42,
  CELLSTEP_COMMAND_SET_FLAGS = 43,
  CELLSTEP_COMMAND_SET_RUN_RATE = 44,
  CELLSTEP_COMMAND_SET_SCALE = 45,
  CELLSTEP_COMMAND_SET_MATERIAL = 46,
  CELLSTEP_COMMAND_SET_MISSILE_TARGET = 47,
  CELLSTEP_COMMAND_SET_LIFETIME = 48,
  CELLSTEP_COMMAND_SET_USER_VALUE = 49,
  CELLSTEP_COMMAND_DO_MOTION = 50,
  CELLSTEP_COMMAND_END_MOTION = 51,
  CELLSTEP_COMMAND_SET_MOTION_TABLE = 52,
  /// Abandons the links and actions that have yet to finish playing.
  CELLSTEP_COMMAND_FLUSH_MOTIONS = 53,
  CELLSTEP_COMMAND_SET_ROTATION = 54,
  CELLSTEP_COMMAND_LAUNCH = 55,
  CELLSTEP_COMMAND_SET_SHAPE = 56,
  CELLSTEP_COMMAND_FORGET = 57,
  CELLSTEP_COMMAND_ADMIT = 58,
};

/// Creates the object and places it. One that cannot be placed is left out.
typedef struct cellstep_spawn {
  cellstep_object_def def;
  uint32_t motion_table;  ///< the id of a table that the world has, or 0 for none
  /// Without `slide` it stays where it is put. No flags at all mean these.
  cellstep_placement_flags flags;
  cellstep_scatter scatter;
  cellstep_vec3 velocity;  ///< in world axes
  uint32_t missile_target;  ///< as for `set_missile_target`, and in force for the placement
  /// If not 0, the object is attached to this one rather than placed, at its pose in that one's
  /// axes.
  uint32_t parent;
} cellstep_spawn;

/// Places an object that has left the world, with sliding.
typedef struct cellstep_enter_world {
  cellstep_pose pose;
} cellstep_enter_world;

/// Makes the object a child, which follows `parent` at a frame in the parent's own axes.
typedef struct cellstep_attach {
  uint32_t parent;
  cellstep_vec3 origin;
  cellstep_quat rotation;
} cellstep_attach;

/// Detaches the object and puts it at a pose.
typedef struct cellstep_set_position {
  cellstep_pose pose;
  cellstep_placement_flags flags;
  cellstep_scatter scatter;
} cellstep_set_position;

/// An authoritative position for an object that is simulated elsewhere. It arms the leash.
typedef struct cellstep_report_position {
  cellstep_pose pose;
  uint32_t sequence;  ///< must be newer than the last report's, modulo 2^32
  cellstep_bool teleport;
  cellstep_bool grounded;
} cellstep_report_position;

/// Looks for a way to the pose that a player's client claims, and moves the player along it.
typedef struct cellstep_client_move {
  cellstep_pose pose;
  cellstep_client_verdict if_blocked;
  float tolerance;  ///< metres by which the sweep may fall short and still have arrived
  float max_speed;  ///< m/s over the ground; 0 is no limit
  float max_rise;  ///< metres above its last support; 0 is no limit
} cellstep_client_move;

/// Sets the physics velocity, in world axes.
typedef struct cellstep_set_velocity {
  cellstep_vec3 velocity;
} cellstep_set_velocity;

/// Sets the angular velocity, in rad/s about world axes.
typedef struct cellstep_set_spin {
  cellstep_vec3 spin;
} cellstep_set_spin;

/// Sets the object's own key and replaces the motions of all three axes, at speed 1.
typedef struct cellstep_hold_motions {
  cellstep_motion forward;  ///< `forward`, `back` or `run`
  cellstep_motion sidestep;  ///< `sidestep_right` or `sidestep_left`
  cellstep_motion turn;  ///< `turn_right` or `turn_left`
  cellstep_bool run_key;
} cellstep_hold_motions;

/// Starts a motion, in place of whatever its axis held.
typedef struct cellstep_start_motion {
  cellstep_motion motion;
  float speed;
  cellstep_hold_key key;
} cellstep_start_motion;

/// Stops a motion, if it is held.
typedef struct cellstep_stop_motion {
  cellstep_motion motion;
} cellstep_stop_motion;

/// Holds a motion at exactly this rate, whatever the key and the run rate.
typedef struct cellstep_set_motion_rate {
  cellstep_motion motion;
  float rate;
} cellstep_set_motion_rate;

/// Holds or releases the object's own run key.
typedef struct cellstep_set_run_key {
  cellstep_bool held;
} cellstep_set_run_key;

/// Jumps.
typedef struct cellstep_jump {
  float extent;
  float speed;  ///< m/s upwards; see `cellstep_jump_speed`
  cellstep_bool vetoed;  ///< the host's own rules forbid it
} cellstep_jump;

/// Queues a timed action, for a creature without a motion table. Its end unsticks the object, and
/// raises `action_done`.
typedef struct cellstep_start_action {
  uint32_t action;
  float duration;
} cellstep_start_action;

/// Travels to another object.
typedef struct cellstep_move_to_object {
  uint32_t target;
  cellstep_move_options options;
  uint32_t token;  ///< the host's own, given back in its events
} cellstep_move_to_object;

/// Travels to a position.
typedef struct cellstep_move_to_position {
  cellstep_position position;
  cellstep_move_options options;
  uint32_t token;  ///< the host's own, given back in its events
} cellstep_move_to_position;

/// Turns to face another object.
typedef struct cellstep_turn_to_object {
  uint32_t target;
  cellstep_move_options options;
  uint32_t token;  ///< the host's own, given back in its events
} cellstep_turn_to_object;

/// Turns to a heading.
typedef struct cellstep_turn_to_heading {
  float heading;
  cellstep_move_options options;
  uint32_t token;  ///< the host's own, given back in its events
} cellstep_turn_to_heading;

/// Holds the object 0.3 m from a target's edge, facing it, for a second.
typedef struct cellstep_stick_to {
  uint32_t target;
} cellstep_stick_to;

/// Puts the object on a leash that brakes from `start` metres used, and holds at `max`.
typedef struct cellstep_constrain_to {
  cellstep_position anchor;
  float start;
  float max;
} cellstep_constrain_to;

/// Queues a pose for the object to glide to.
typedef struct cellstep_interpolate_to {
  cellstep_pose pose;
  cellstep_bool keep_heading;
} cellstep_interpolate_to;

/// Watches a target, which sends a `target_update` whenever it has drifted by more than `radius`.
typedef struct cellstep_set_target {
  uint32_t target;
  float radius;
  float quantum;  ///< seconds of look-ahead
  uint32_t context;  ///< in context 0, MoveTo and Sticky hear the updates too
} cellstep_set_target;

/// Changes the look-ahead of the present subscription.
typedef struct cellstep_set_target_quantum {
  float quantum;
} cellstep_set_target_quantum;

/// Adds a detector, in place of any with that context.
typedef struct cellstep_add_detector {
  uint32_t context;
  float radius;
  uint32_t target;  ///< 0 detects everything in the cells that the radius overlaps
} cellstep_add_detector;

/// Removes a detector.
typedef struct cellstep_remove_detector {
  uint32_t context;
} cellstep_remove_detector;

/// Makes the object an observer; see `cellstep_world_sightings`.
typedef struct cellstep_observe {
  float range;  ///< metres, outdoors
  float forget_after;  ///< seconds out of view before an object is reported as gone
  float keep_range;  ///< what it knows stays in view this far, if that is beyond `range`
  cellstep_kinds ignored;  ///< the kinds that it never sees
} cellstep_observe;

/// Makes the object a client's own player, or ends that. While a world has one, exactly the objects
/// within 96 m of it are awake.
typedef struct cellstep_set_viewer {
  cellstep_bool enabled;
  cellstep_bool server_controlled;  ///< position reports move it
} cellstep_set_viewer;

/// Adds and removes flags. Losing `ethereal` waits until nobody is in the way.
typedef struct cellstep_set_flags {
  cellstep_flags with;
  cellstep_flags without;
} cellstep_set_flags;

/// Changes the run rate, for held motions too.
typedef struct cellstep_set_run_rate {
  float run_rate;
} cellstep_set_run_rate;

/// Changes the scale, and resolves the cell again: a foot that ends up in none is lost.
typedef struct cellstep_set_scale {
  float scale;
} cellstep_set_scale;

/// Changes friction (0 to 1) and elasticity (kept within 0 to 0.1).
typedef struct cellstep_set_material {
  float friction;
  float elasticity;
} cellstep_set_material;

/// Gives a missile the one creature that it can hit; 0 lets it hit any.
typedef struct cellstep_set_missile_target {
  uint32_t target;
} cellstep_set_missile_target;

/// Despawns the object after so many seconds; none lets it live.
typedef struct cellstep_set_lifetime {
  cellstep_optional seconds;
} cellstep_set_lifetime;

/// Stores a value of the host's own.
typedef struct cellstep_set_user_value {
  uint64_t value;
} cellstep_set_user_value;

/// Starts any motion of the object's table, and raises `motion_done` when that has played.
typedef struct cellstep_do_motion {
  uint32_t motion;
  float speed;
  cellstep_hold_key key;
} cellstep_do_motion;

/// Stops a substate or a modifier, and raises `motion_done` when that has played.
typedef struct cellstep_end_motion {
  uint32_t motion;
  cellstep_hold_key key;
} cellstep_end_motion;

/// Gives the object another motion table, in which it goes on with the motions that it holds.
typedef struct cellstep_set_motion_table {
  uint32_t table;  ///< the id of a table that the world has, or 0 for none
} cellstep_set_motion_table;

/// Turns the object where it stands, without a placement.
typedef struct cellstep_set_rotation {
  cellstep_quat rotation;
} cellstep_set_rotation;

/// Jumps at a velocity in the object's own axes, such as a client reports.
typedef struct cellstep_launch {
  cellstep_vec3 velocity;
} cellstep_launch;

/// Changes the shape, as `set_scale` changes the scale.
typedef struct cellstep_set_shape {
  uint32_t shape;
} cellstep_set_shape;

/// Makes an observer forget an object, silently. If that is still in view, it enters again.
typedef struct cellstep_forget {
  uint32_t object;
} cellstep_forget;

/// Says whether a player may enter the restricted cells that name this object as their house.
typedef struct cellstep_admit {
  uint32_t guest;  ///< 0 stands for everyone, and leaves the list of guests as it is
  cellstep_bool allowed;
} cellstep_admit;

/// The arguments of a command, under the name of its kind.
typedef union cellstep_command_data {
  cellstep_spawn spawn;
  cellstep_enter_world enter_world;
  cellstep_attach attach;
  cellstep_set_position set_position;
  cellstep_report_position report_position;
  cellstep_client_move client_move;
  cellstep_set_velocity set_velocity;
  cellstep_set_spin set_spin;
  cellstep_hold_motions hold_motions;
  cellstep_start_motion start_motion;
  cellstep_stop_motion stop_motion;
  cellstep_set_motion_rate set_motion_rate;
  cellstep_set_run_key set_run_key;
  cellstep_jump jump;
  cellstep_start_action start_action;
  cellstep_move_to_object move_to_object;
  cellstep_move_to_position move_to_position;
  cellstep_turn_to_object turn_to_object;
  cellstep_turn_to_heading turn_to_heading;
  cellstep_stick_to stick_to;
  cellstep_constrain_to constrain_to;
  cellstep_interpolate_to interpolate_to;
  cellstep_set_target set_target;
  cellstep_set_target_quantum set_target_quantum;
  cellstep_add_detector add_detector;
  cellstep_remove_detector remove_detector;
  cellstep_observe observe;
  cellstep_set_viewer set_viewer;
  cellstep_set_flags set_flags;
  cellstep_set_run_rate set_run_rate;
  cellstep_set_scale set_scale;
  cellstep_set_material set_material;
  cellstep_set_missile_target set_missile_target;
  cellstep_set_lifetime set_lifetime;
  cellstep_set_user_value set_user_value;
  cellstep_do_motion do_motion;
  cellstep_end_motion end_motion;
  cellstep_set_motion_table set_motion_table;
  cellstep_set_rotation set_rotation;
  cellstep_launch launch;
  cellstep_set_shape set_shape;
  cellstep_forget forget;
  cellstep_admit admit;
} cellstep_command_data;

// clang-format on

/// One request to one object. `cellstep_command_init` gives its arguments their defaults.
typedef struct cellstep_command {
  uint32_t size;
  cellstep_command_kind kind;
  uint32_t object;
  cellstep_command_data as;
} cellstep_command;

#endif

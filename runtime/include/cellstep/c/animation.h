// Animations and motion tables. Any number of threads may call one table at once. Include
// <cellstep/cellstep.h>.
#ifndef CELLSTEP_C_ANIMATION_H
#define CELLSTEP_C_ANIMATION_H

#include "cellstep/c/geometry.h"
#include "cellstep/c/motions.h"
#include "cellstep/export.hpp"

#ifdef __cplusplus
extern "C" {
#endif

/// A checked, immutable motion table with its animations, which any number of worlds can share.
typedef uint64_t cellstep_motion_table;

/// The hooks that matter to a server.
typedef uint8_t cellstep_hook_kind;
enum {
  CELLSTEP_HOOK_KIND_ATTACK = 0,    ///< the moment at which a blow lands
  CELLSTEP_HOOK_KIND_ETHEREAL = 1,  ///< the object becomes passable, or solid
};

/// The way in which a clip must be playing for a hook to fire.
typedef uint8_t cellstep_hook_direction;
enum {
  CELLSTEP_HOOK_DIRECTION_BOTH = 0,
  CELLSTEP_HOOK_DIRECTION_FORWARD = 1,
  CELLSTEP_HOOK_DIRECTION_BACKWARD = 2,
};

/// What an attack reaches, in the attacker's own axes at scale 1. The host decides what is hit.
typedef struct cellstep_attack_cone {
  uint32_t part;  ///< of the body, that strikes
  float left_x;   ///< the direction of the cone's left edge
  float left_y;
  float right_x;  ///< and of its right edge
  float right_y;
  float radius;
  float height;
} cellstep_attack_cone;

/// Something that happens when an animation leaves a frame. It may grow.
typedef struct cellstep_hook_def {
  uint32_t frame;
  cellstep_hook_kind kind;
  cellstep_hook_direction direction;
  cellstep_bool ethereal;  ///< what an ethereal hook makes the object
  cellstep_attack_cone attack;
} cellstep_hook_def;

/// One frame's root motion: how far the object moves and turns, in its own axes.
typedef struct cellstep_position_frame {
  cellstep_vec3 origin;
  cellstep_quat rotation;
} cellstep_position_frame;

/// What a server keeps of an animation. It may grow.
typedef struct cellstep_animation_def {
  uint32_t id;
  uint32_t frames;
  const cellstep_position_frame* position_frames;  ///< one for each frame, or none
  size_t position_frame_count;
  const cellstep_hook_def* hooks;  ///< those of one frame fire in this order
  size_t hook_count;
  size_t hook_stride;
} cellstep_animation_def;

/// Some frames of an animation. A frame that is out of range, such as -1, means the last.
typedef struct cellstep_clip_def {
  uint32_t animation;  ///< if the table lacks it, the clip is left out
  int32_t low;
  int32_t high;
  float rate;  ///< frames a second; a negative rate plays backwards
} cellstep_clip_def;

/// A cycle, a modifier or a link. It may grow.
typedef struct cellstep_motion_entry_def {
  uint32_t style;   ///< for a modifier, 0 is any
  uint32_t from;    ///< the substate that a link leaves; 0 is any
  uint32_t motion;  ///< for a link, the one that it leads to
  const cellstep_clip_def* clips;
  size_t clip_count;
  cellstep_vec3 velocity;           ///< m/s, in own axes
  cellstep_vec3 omega;              ///< rad/s, about own axes
  cellstep_bool no_modifiers;       ///< a cycle that takes none
  cellstep_bool from_default_only;  ///< a cycle that can only follow its style's default
} cellstep_motion_entry_def;

/// A stance, and the substate in which it rests.
typedef struct cellstep_style_def {
  uint32_t style;
  uint32_t default_substate;
} cellstep_style_def;

/// Which clips each motion plays. Of entries with the same key, the last counts.
typedef struct cellstep_motion_table_def {
  uint32_t size;
  uint32_t id;  ///< by which commands name it; not 0
  uint32_t default_style;
  const cellstep_style_def* styles;
  size_t style_count;
  const cellstep_motion_entry_def* cycles;
  size_t cycle_count;
  const cellstep_motion_entry_def* modifiers;
  size_t modifier_count;
  const cellstep_motion_entry_def* links;
  size_t link_count;
  size_t entry_stride;                       ///< of the cycles, the modifiers and the links
  const cellstep_animation_def* animations;  ///< those that its clips name
  size_t animation_count;
  size_t animation_stride;
} cellstep_motion_table_def;

/// The bytes of one record of `client_portal.dat`.
typedef struct cellstep_record {
  const uint8_t* bytes;
  size_t byte_count;
} cellstep_record;

/// How long a motion would play. A clip of rate 0 lasts for ever.
typedef struct cellstep_motion_timing {
  uint32_t size;
  float length;        ///< s until `motion_done`
  float cycle_length;  ///< s for one loop of the clip that plays after that
} cellstep_motion_timing;

/// An attack hook, and when it fires. It may grow.
typedef struct cellstep_timed_attack {
  float time;  ///< s from the start of the motion
  cellstep_attack_cone cone;
} cellstep_timed_attack;

/// A motion at a speed.
typedef struct cellstep_held_motion {
  uint32_t motion;  ///< 0 is none
  float speed;
} cellstep_held_motion;

/// What an object is doing, as the network's messages describe it. The held style and the three
/// axes are what was asked of it, resolved by its key and run rate.
typedef struct cellstep_motion_state {
  uint32_t size;
  uint32_t table;  ///< 0 for a creature that moves by its shape's constant gait
  uint32_t held_style;
  cellstep_held_motion forward;
  cellstep_held_motion sidestep;
  cellstep_held_motion turn;
  cellstep_bool run_key;
  cellstep_bool long_jump;  ///< it is charging a jump from a standstill
  cellstep_bool pending;    ///< some request has not finished playing
  uint32_t style;           ///< the one that its table is in, as is the next
  uint32_t substate;
  uint32_t animation;  ///< that of the clip that is playing
  uint32_t frame;
} cellstep_motion_state;

/// Checks a definition and prepares it for playing.
CELLSTEP_API cellstep_status cellstep_motion_table_build(const cellstep_motion_table_def* def,
                                                         cellstep_motion_table* table);
/// The animations that the clips of a motion table's record name, ascending.
CELLSTEP_API cellstep_status cellstep_motion_table_animation_ids(cellstep_record record,
                                                                 uint32_t* ids, size_t capacity,
                                                                 size_t* count);
/// Builds a table from its record and those of its animations. A clip whose animation is not among
/// them is left out.
CELLSTEP_API cellstep_status cellstep_motion_table_from_records(cellstep_record record,
                                                                const cellstep_record* animations,
                                                                size_t count,
                                                                cellstep_motion_table* table);
/// Gives up a table. The worlds that have defined it keep it.
CELLSTEP_API cellstep_status cellstep_motion_table_destroy(cellstep_motion_table table);

/// The id by which commands name it.
CELLSTEP_API cellstep_status cellstep_motion_table_id(cellstep_motion_table table, uint32_t* id);
/// How a motion would play if it were started in a style, from a substate that is held at speed
/// one, with an array read of its attacks. For `style` and `from`, 0 means the default. It fails if
/// the table cannot start the motion.
CELLSTEP_API cellstep_status cellstep_motion_table_timing(
    cellstep_motion_table table, uint32_t motion, float speed, uint32_t style, uint32_t from,
    cellstep_motion_timing* timing, cellstep_timed_attack* attacks, size_t capacity, size_t stride,
    size_t* count);
/// The mean speeds of a style's walk, run, sidestep and turn at speed 1; 0 for one that it lacks.
CELLSTEP_API cellstep_status cellstep_motion_table_speeds(cellstep_motion_table table,
                                                          uint32_t style,
                                                          cellstep_gait_def* speeds);

#ifdef __cplusplus
}
#endif

#endif

// Numbers, places and errors. Include <cellstep/cellstep.h>.
#ifndef CELLSTEP_C_BASICS_H
#define CELLSTEP_C_BASICS_H

#include <stddef.h>
#include <stdint.h>

/// 0 is false, and anything else true.
typedef uint8_t cellstep_bool;

/// Geometry, objects and a clock.
typedef uint64_t cellstep_world;

/// The set of one enumerator. Join sets with `|`.
#define CELLSTEP_BIT(member) (UINT32_C(1) << (member))

/// What a call came to. After any but `CELLSTEP_OK`, see `cellstep_last_error`.
typedef uint8_t cellstep_status;
enum {
  CELLSTEP_OK = 0,
  CELLSTEP_INVALID_ARGUMENT = 1,  ///< null, not finite, out of range or meaningless
  CELLSTEP_UNKNOWN_OBJECT = 2,
  CELLSTEP_DUPLICATE_ID = 3,  ///< a spawn with an id that is in use, or 0
  CELLSTEP_UNKNOWN_SHAPE = 4,
  CELLSTEP_BROKEN_GEOMETRY = 5,
  CELLSTEP_OVER_LIMIT = 6,
  CELLSTEP_OUT_OF_MEMORY = 7,  ///< the only error that can harm a world; see `cellstep_world_info`
  CELLSTEP_BAD_FILE = 8,       ///< malformed, damaged, or written by a later release
  CELLSTEP_IO = 9,
  CELLSTEP_BAD_HANDLE = 128,  ///< 0, destroyed, or of another type
  CELLSTEP_BUSY = 129,        ///< another thread is in a call that this one may not overlap
  CELLSTEP_FULL = 130,        ///< the lane has no room until the next step
  CELLSTEP_INTERNAL = 131,    ///< a fault in cellstep or in the system below it
};

/// A number that may be absent.
typedef struct cellstep_optional {
  cellstep_bool present;
  float value;
} cellstep_optional;

/// A point or a direction.
typedef struct cellstep_vec3 {
  float x, y, z;
} cellstep_vec3;

/// An orientation. The world normalizes what it is given.
typedef struct cellstep_quat {
  float w, x, y, z;
} cellstep_quat;

/// The points p for which normal·p + d = 0.
typedef struct cellstep_plane {
  cellstep_vec3 normal;
  float d;
} cellstep_plane;

/// A point, measured from the south-west corner of its cell's landblock.
typedef struct cellstep_position {
  uint32_t cell;
  cellstep_vec3 origin;
} cellstep_position;

/// A position and an orientation. An object's own axes are +X right, +Y forward and +Z up.
typedef struct cellstep_pose {
  uint32_t cell;
  cellstep_vec3 origin;
  cellstep_quat rotation;
} cellstep_pose;

#endif

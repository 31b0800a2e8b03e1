// Landblocks and shapes. The library copies every array before the call returns.
// Include <cellstep/cellstep.h>.
#ifndef CELLSTEP_C_GEOMETRY_H
#define CELLSTEP_C_GEOMETRY_H

#include "cellstep/c/basics.h"

/// The vertices of a convex, flat face, counter-clockwise as seen from its front.
typedef struct cellstep_face {
  const uint32_t* indices;
  size_t index_count;
} cellstep_face;

/// Solid one-sided polygons.
typedef struct cellstep_mesh_def {
  const cellstep_vec3* vertices;
  size_t vertex_count;
  const cellstep_face* polygons;
  size_t polygon_count;
} cellstep_mesh_def;

/// An open face of an indoor cell, with its front towards the inside.
typedef struct cellstep_portal_def {
  cellstep_face polygon;
  uint32_t to;  ///< an indoor cell of the same landblock; outdoor or `0x....FFFF` leads outside
} cellstep_portal_def;

/// An indoor cell. Its volume is the convex hull of its vertices. It may grow.
typedef struct cellstep_cell_def {
  uint32_t id;
  cellstep_bool seen_outside;  ///< placement may fall back to the outdoors
  cellstep_vec3 origin;        ///< with `rotation`, carries the vertices into the landblock
  cellstep_quat rotation;      ///< `{1, 0, 0, 0}` for none
  cellstep_mesh_def mesh;      ///< fronts face the open space
  const cellstep_portal_def* portals;
  size_t portal_count;
  const uint32_t* visible;  ///< the cells seen from this one; null for all that its portals reach
  size_t visible_count;
} cellstep_cell_def;

/// A building that stands in an outdoor cell. It may grow.
typedef struct cellstep_building_def {
  uint32_t cell;
  cellstep_mesh_def shell;  ///< in the landblock's coordinates, with fronts facing out
  const uint32_t* entrances;
  size_t entrance_count;
} cellstep_building_def;

/// Some or all of one landblock's geometry. Its defaults are zeros.
typedef struct cellstep_landblock_def {
  uint32_t size;
  uint16_t id;
  const float* heights;      ///< 9 by 9, 24 m apart, at index `x * 9 + y`; null for no terrain
  const cellstep_bool* wet;  ///< the same 81 vertices; null if all are dry
  const cellstep_cell_def* cells;
  size_t cell_count;
  size_t cell_stride;
  const cellstep_building_def* buildings;
  size_t building_count;
  size_t building_stride;
} cellstep_landblock_def;

/// A ball, in its object's own axes.
typedef struct cellstep_sphere {
  cellstep_vec3 center;
  float radius;
} cellstep_sphere;

/// An upright, flat-ended cylinder. Its base is in its object's own axes.
typedef struct cellstep_cylinder {
  cellstep_vec3 base;
  float radius;
  float height;
} cellstep_cylinder;

/// How fast a creature's motions are at rate 1.
typedef struct cellstep_gait_def {
  float walk;      ///< m/s
  float run;       ///< m/s
  float sidestep;  ///< m/s
  float turn;      ///< rad/s
} cellstep_gait_def;

/// A body at scale 1. Others collide with its mesh, else its cylinders, else its spheres.
typedef struct cellstep_shape_def {
  uint32_t size;
  float radius;  ///< with `height`, used for distances only
  float height;
  float step_up;
  float step_down;
  cellstep_bool free_heading;  ///< a sweep takes its wanted orientation at once, not by degrees
  cellstep_gait_def gait;
  const cellstep_sphere* spheres;  ///< a mover sweeps the first two: its foot and its head
  size_t sphere_count;
  const cellstep_cylinder* cylinders;
  size_t cylinder_count;
  cellstep_mesh_def mesh;  ///< fronts face out
} cellstep_shape_def;

#endif

// Landblocks and shapes. The library copies every array before the call returns.
// Include <cellstep/cellstep.h>.
#ifndef CELLSTEP_C_GEOMETRY_H
#define CELLSTEP_C_GEOMETRY_H

#include "cellstep/c/basics.h"

/// A checked, immutable shape for statics and buildings. It belongs to no world.
typedef uint64_t cellstep_shared_shape;
/// A checked, immutable room that any number of cells can share.
typedef uint64_t cellstep_room_shape;
/// Checked, immutable geometry that any number of worlds can publish.
typedef uint64_t cellstep_landblock;

/// As a child of a BSP node: a leaf of open space, and a leaf inside the solid.
#define CELLSTEP_BSP_EMPTY (-1)
#define CELLSTEP_BSP_SOLID (-2)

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

/// A node of a solid-leaf BSP tree, which says which points are inside a mesh. The root is first.
/// A point goes to the front if it is on the plane or before it.
typedef struct cellstep_bsp_node {
  cellstep_plane plane;
  int32_t front;  ///< -1 for open space, -2 for the solid, or the index of a later node
  int32_t back;
} cellstep_bsp_node;

/// The inside of a room, in its own axes. Its defaults are zeros.
typedef struct cellstep_room_shape_def {
  uint32_t size;
  cellstep_mesh_def walls;       ///< fronts face the open space; portals use its vertices too
  const cellstep_bsp_node* bsp;  ///< of the walls; without it, the polygons decide
  size_t bsp_count;
  const cellstep_plane* volume;  ///< unit planes that face in; none for the hull of the vertices
  size_t volume_count;
} cellstep_room_shape_def;

/// An open face of an indoor cell, with its front towards the inside.
typedef struct cellstep_portal_def {
  cellstep_face polygon;
  uint32_t to;  ///< an indoor cell of the same landblock; outdoor or `0x....FFFF` leads outside
} cellstep_portal_def;

/// An indoor cell. Without a `shape`, its volume is the convex hull of its vertices. It may grow.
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
  cellstep_room_shape shape;  ///< takes the place of `mesh`, which is then empty; 0 for none
} cellstep_cell_def;

/// A building that stands in an outdoor cell. It may grow.
typedef struct cellstep_building_def {
  uint32_t cell;
  cellstep_mesh_def shell;  ///< in the landblock's coordinates, with fronts facing out
  const uint32_t* entrances;
  size_t entrance_count;
  const cellstep_bsp_node* bsp;  ///< of the shell; without it, the polygons decide
  size_t bsp_count;
  cellstep_shared_shape shape;  ///< its mesh takes the place of `shell`; 0 for none
  cellstep_vec3 origin;         ///< with `rotation`, carries `shape` into the landblock
  cellstep_quat rotation;       ///< `{1, 0, 0, 0}` for none; neither is read without a `shape`
} cellstep_building_def;

/// A tree, a rock or a stair that blocks as scenery does, but is not an object. It may grow.
typedef struct cellstep_static_def {
  cellstep_shared_shape shape;
  cellstep_pose pose;  ///< in an indoor cell of the landblock, or outdoors inside it
  float scale;
} cellstep_static_def;

/// A cell that only some players may enter. No rule reads this. It may grow.
typedef struct cellstep_restriction_def {
  uint32_t cell;
  uint32_t object;  ///< the house that decides who may
} cellstep_restriction_def;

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
  const cellstep_static_def* statics;  ///< in the order in which a cell tests them
  size_t static_count;
  size_t static_stride;
  const cellstep_restriction_def* restrictions;
  size_t restriction_count;
  size_t restriction_stride;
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
  cellstep_mesh_def mesh;        ///< fronts face out
  const cellstep_bsp_node* bsp;  ///< of the mesh; without it, the polygons decide
  size_t bsp_count;
} cellstep_shape_def;

#endif

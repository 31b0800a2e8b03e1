// What a host describes once and the world then only reads: landblocks and shapes.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <vector>

#include "cellstep/space.hpp"

namespace cellstep {

/// The vertices of a convex, flat face, counter-clockwise as seen from its front.
using Face = std::vector<std::uint32_t>;

/// Solid one-sided polygons.
struct MeshDef {
  std::vector<Vec3> vertices{};
  std::vector<Face> polygons{};
};

/// A landblock's ground: 9 by 9 vertices 24 m apart, at index `x * 9 + y`.
struct TerrainDef {
  std::array<float, 81> heights{};
  std::bitset<81> wet{};
};

/// An open face of an indoor cell, with its front towards the inside.
struct PortalDef {
  Face polygon{};
  CellId to = 0;  ///< an indoor cell of the same landblock; outdoor or `0x....FFFF` leads outside
};

/// An indoor cell. Its volume is the convex hull of its vertices.
struct CellDef {
  CellId id = 0;
  std::vector<Vec3> vertices{};
  std::vector<Face> polygons{};  ///< solid, with their fronts towards the open space
  std::vector<PortalDef> portals{};
  bool seen_outside = false;  ///< placement may fall back to the outdoors
  /// The cell's own frame, which carries its vertices into the landblock's coordinates.
  Vec3 origin{};
  Quat rotation{};
  /// The cells that can be seen from this one. By default, all that its portals reach.
  std::optional<std::vector<CellId>> visible{};
};

/// A building that stands in an outdoor cell. A cell with a portal to the outside is an entrance
/// of the outdoor cells that it overlaps, listed here or not.
struct BuildingDef {
  CellId cell = 0;
  MeshDef shell{};  ///< in the landblock's coordinates, with fronts facing out
  std::vector<CellId> entrances{};
};

/// Some or all of one landblock's geometry.
struct LandblockDef {
  LandblockId id = 0;
  std::optional<TerrainDef> terrain{};
  std::vector<CellDef> cells{};
  std::vector<BuildingDef> buildings{};
};

/// A ball, in its object's own axes.
struct Sphere {
  Vec3 center{};
  float radius = 0;
};

/// An upright, flat-ended cylinder. Its base is in its object's own axes.
struct Cylinder {
  Vec3 base{};
  float radius = 0;
  float height = 0;
};

/// How fast a creature's motions are at rate 1.
struct GaitDef {
  float walk = 3.12F;      ///< m/s
  float run = 4;           ///< m/s
  float sidestep = 1.25F;  ///< m/s
  float turn = 1.5F;       ///< rad/s
};

/// A body at scale 1. Others collide with its mesh, else its cylinders, else its spheres.
struct ShapeDef {
  float radius = 0;  ///< with `height`, used for distances only
  float height = 0;
  float step_up = 0;
  float step_down = 0;
  std::vector<Sphere> spheres{};  ///< a mover sweeps the first two: its foot and its head
  std::vector<Cylinder> cylinders{};
  MeshDef mesh{};            ///< fronts face out
  bool free_heading = true;  ///< a sweep takes its wanted orientation at once, not by degrees
  GaitDef gait{};
};

/// Names a shape in the world that defined it. The first is 0, the next 1, and so on.
enum class ShapeId : std::uint32_t {};

}  // namespace cellstep

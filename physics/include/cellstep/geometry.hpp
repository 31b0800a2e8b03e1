// What a host describes once and the world then only reads: landblocks and shapes.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "cellstep/result.hpp"
#include "cellstep/space.hpp"

namespace cellstep {

namespace physics {
struct BuiltRoomShape;
struct BuiltSharedShape;
struct SharedAccess;
}  // namespace physics

/// The vertices of a convex, flat face, counter-clockwise as seen from its front.
using Face = std::vector<std::uint32_t>;

/// A node of a solid-leaf BSP tree. A point goes to the front if it is on the plane or before it.
struct BspNode {
  static constexpr std::int32_t empty = -1;  ///< a leaf of open space
  static constexpr std::int32_t solid = -2;  ///< a leaf inside the solid

  Plane plane{};
  std::int32_t front = empty;  ///< a leaf, or the index of a later node
  std::int32_t back = empty;
};

/// Solid one-sided polygons.
struct MeshDef {
  std::vector<Vec3> vertices{};
  std::vector<Face> polygons{};
  /// Says which points are inside the solid, with its root first. Without it, the polygons decide.
  std::vector<BspNode> bsp{};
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

/// A checked, immutable shape for statics and buildings. It belongs to no world, and all copies
/// share one set of polygons.
class CELLSTEP_API SharedShape {
 public:
  /// No shape.
  SharedShape() = default;
  /// Checks a definition and prepares it for collision. Any thread may call this.
  [[nodiscard]] static Result<SharedShape> build(ShapeDef def);

  /// Whether this is a shape.
  explicit operator bool() const { return built_ != nullptr; }
  /// The definition that it was built from, or an empty one. Copies give the same address.
  [[nodiscard]] const ShapeDef& def() const;

 private:
  friend struct physics::SharedAccess;
  std::shared_ptr<const physics::BuiltSharedShape> built_;
};

/// The inside of a room, in its own axes.
struct RoomShapeDef {
  MeshDef walls{};  ///< with their fronts towards the open space; portals use its vertices too
  /// Unit planes that face into the room. With none, its volume is the hull of the vertices.
  std::vector<Plane> volume{};
};

/// A checked, immutable room that any number of cells can share, in any number of worlds.
class CELLSTEP_API RoomShape {
 public:
  /// No shape.
  RoomShape() = default;
  /// Checks a definition and prepares it for collision. Any thread may call this.
  [[nodiscard]] static Result<RoomShape> build(RoomShapeDef def);

  /// Whether this is a shape.
  explicit operator bool() const { return built_ != nullptr; }
  /// The definition that it was built from, or an empty one. Copies give the same address.
  [[nodiscard]] const RoomShapeDef& def() const;

 private:
  friend struct physics::SharedAccess;
  std::shared_ptr<const physics::BuiltRoomShape> built_;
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

/// An indoor cell. Without a `shape`, its volume is the convex hull of its vertices.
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
  /// Takes the place of `vertices` and `polygons`, which are then empty.
  RoomShape shape{};
};

/// A building that stands in an outdoor cell. A cell with a portal to the outside is an entrance
/// of the outdoor cells that it overlaps, listed here or not.
struct BuildingDef {
  CellId cell = 0;
  MeshDef shell{};  ///< in the landblock's coordinates, with fronts facing out
  std::vector<CellId> entrances{};
  /// Its mesh takes the place of `shell`, carried into the landblock by the next two.
  SharedShape shape{};
  Vec3 origin{};
  Quat rotation{};
};

/// A tree, a rock or a stair that is part of a landblock. It blocks as `Kind::scenery` does, but is
/// not an object: it has no id, and nothing sights or detects it.
struct StaticDef {
  SharedShape shape{};
  Pose pose{};  ///< in an indoor cell of the landblock, or outdoors with its origin inside it
  float scale = 1;
};

/// A cell that players may enter only if its house admits them; see `Admit`.
struct RestrictionDef {
  CellId cell = 0;
  std::uint32_t object = 0;  ///< the house that decides who may
};

/// Some or all of one landblock's geometry.
struct LandblockDef {
  LandblockId id = 0;
  std::optional<TerrainDef> terrain{};
  std::vector<CellDef> cells{};
  std::vector<BuildingDef> buildings{};
  std::vector<StaticDef> statics{};  ///< in the order in which a cell tests them
  std::vector<RestrictionDef> restrictions{};
};

}  // namespace cellstep

// Small pieces of scenery, in the sizes that the worked examples of docs/rules/ use.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "cellstep/geometry.hpp"

namespace cellstep::scenes {

inline constexpr LandblockId home = 0xA9B4;
inline constexpr CellId first_cell = 0xA9B40001;
inline constexpr CellId first_room = 0xA9B40100;
/// The height of a human's origin when it stands on `flat_ground`.
inline constexpr float standing = 20.005F;

/// Two spheres of radius 0.48, in a body 1.835 high.
ShapeDef human();
/// One sphere about its origin.
ShapeDef ball(float radius);
/// One cylinder that stands on its origin.
ShapeDef post(float radius, float height);
/// A closed box with its fronts facing out.
MeshDef solid_box(const Vec3& low, const Vec3& high);

LandblockDef flat_ground(LandblockId id = home, float height = 20);

/// The faces of a box, in the order in which they are listed.
enum class Side : std::uint8_t { floor, ceiling, west, east, south, north };

/// A whole side of a room that is a portal.
struct Opening {
  Side side;
  CellId to;
};

CellDef box_room(CellId id = first_room, const Vec3& low = {}, const Vec3& high = {10, 10, 8},
                 std::initializer_list<Opening> openings = {});
/// Adds a solid polygon, whose corners run counter-clockwise as seen from its front.
void add_polygon(CellDef& room, const std::vector<Vec3>& corners);

/// The BSP tree of `solid_box`.
std::vector<BspNode> solid_box_bsp(const Vec3& low, const Vec3& high);
/// The six planes of a box, facing in.
std::vector<Plane> box_planes(const Vec3& low, const Vec3& high);

}  // namespace cellstep::scenes

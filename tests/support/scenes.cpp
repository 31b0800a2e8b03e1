#include "support/scenes.hpp"

#include <algorithm>

namespace cellstep::scenes {
namespace {

/// A box with its fronts facing in, and its faces in the order of `Side`.
MeshDef hollow_box(const Vec3& low, const Vec3& high) {
  MeshDef box{
      .polygons = {
          {0, 1, 3, 2}, {4, 6, 7, 5}, {0, 2, 6, 4}, {1, 5, 7, 3}, {0, 4, 5, 1}, {2, 3, 7, 6}}};
  for (const float z : {low.z, high.z}) {
    for (const float y : {low.y, high.y}) {
      for (const float x : {low.x, high.x}) box.vertices.push_back({x, y, z});
    }
  }
  return box;
}

}  // namespace

ShapeDef human() {
  return {.radius = 0.68F,
          .height = 1.835F,
          .step_up = 0.6F,
          .step_down = 1.5F,
          .spheres = {{{0, 0, 0.475F}, 0.48F}, {{0, 0, 1.35F}, 0.48F}}};
}

ShapeDef ball(float radius) {
  return {.radius = radius, .height = 2 * radius, .spheres = {{{}, radius}}};
}

ShapeDef post(float radius, float height) {
  return {.radius = radius, .height = height, .cylinders = {{{}, radius, height}}};
}

MeshDef solid_box(const Vec3& low, const Vec3& high) {
  MeshDef box = hollow_box(low, high);
  for (Face& face : box.polygons) std::reverse(face.begin(), face.end());
  return box;
}

LandblockDef flat_ground(LandblockId id, float height) {
  TerrainDef terrain;
  terrain.heights.fill(height);
  return {.id = id, .terrain = terrain};
}

CellDef box_room(CellId id, const Vec3& low, const Vec3& high,
                 std::initializer_list<Opening> openings) {
  MeshDef box = hollow_box(low, high);
  CellDef room{.id = id, .vertices = box.vertices, .polygons = box.polygons};
  for (const Opening& opening : openings) {
    const Face& face = box.polygons[static_cast<std::size_t>(opening.side)];
    room.portals.push_back({face, opening.to});
    std::erase(room.polygons, face);
  }
  return room;
}

void add_polygon(CellDef& room, const std::vector<Vec3>& corners) {
  Face& face = room.polygons.emplace_back();
  for (const Vec3& corner : corners) {
    face.push_back(static_cast<std::uint32_t>(room.vertices.size()));
    room.vertices.push_back(corner);
  }
}

std::vector<Plane> box_planes(const Vec3& low, const Vec3& high) {
  return {{{1, 0, 0}, -low.x},  {{0, 1, 0}, -low.y},  {{0, 0, 1}, -low.z},
          {{-1, 0, 0}, high.x}, {{0, -1, 0}, high.y}, {{0, 0, -1}, high.z}};
}

std::vector<BspNode> solid_box_bsp(const Vec3& low, const Vec3& high) {
  std::vector<BspNode> nodes;
  for (const Plane& plane : box_planes(low, high)) {
    nodes.push_back({plane, static_cast<std::int32_t>(nodes.size()) + 1, BspNode::empty});
  }
  nodes.back().front = BspNode::solid;
  return nodes;
}

}  // namespace cellstep::scenes

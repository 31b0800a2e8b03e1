#include "space/shared_shapes.hpp"

#include <algorithm>

#include "cellstep/limits.hpp"
#include "space/hull.hpp"
#include "space/polytope.hpp"

namespace cellstep::physics {
namespace {

Fault check_volume(std::span<const Plane> planes) {
  if (Fault fault = check_count("planes", planes.size(), limits::max_cell_planes)) return fault;
  return check_each("volume", planes, [](const Plane& plane) {
    if (Fault fault = check_plane(plane)) return fault;
    return check_range("the normal's length", length(plane.normal), 0.99, 1.01);
  });
}

}  // namespace

Result<std::shared_ptr<BuiltSharedShape>> build_shared_shape(ShapeDef def) {
  if (Fault fault = check_shape(def)) return *fault;
  return std::make_shared<BuiltSharedShape>(std::move(def));
}

Result<std::shared_ptr<BuiltRoomShape>> build_room_shape(RoomShapeDef def) {
  if (Fault fault = first_fault(
          [&] { return check_vertices(def.walls.vertices, limits::max_cell_vertices); },
          [&] { return check_mesh(def.walls); }, [&] { return check_volume(def.volume); })) {
    return *fault;
  }
  auto built = std::make_shared<BuiltRoomShape>();
  built->def = std::move(def);
  const MeshDef& walls = built->def.walls;
  for (const Vec3& vertex : walls.vertices) built->bounds.add(vertex);
  if (built->def.volume.empty()) {
    built->volume = hull_planes(walls.vertices);
    if (built->volume.empty()) return broken_geometry("the vertices enclose no volume");
  } else {
    if (walls.vertices.empty()) built->bounds.add(Vec3{});
    built->volume = built->def.volume;
    built->bounds.add(close_volume(built->volume, built->bounds));
  }
  built->walls = Mesh(walls);
  built->prisms = find_floor_prisms(built->walls, built->volume);
  built->free_prisms = find_free_prisms(built->prisms, {}, {});
  return built;
}

}  // namespace cellstep::physics

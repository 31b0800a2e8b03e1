#include "dat/rooms.hpp"

#include "cellstep/limits.hpp"
#include "dat/meshes.hpp"

namespace cellstep::dat {
namespace {

using namespace physics;

/// The planes on the way from the root through front children.
std::vector<Plane> volume_of(const StoredTree& tree, const Reporter& report) {
  std::vector<Plane> volume;
  for (std::int32_t at = tree.nodes.empty() ? -1 : 0; at >= 0; at = tree.nodes[at].front) {
    const Plane& plane = tree.nodes[at].plane;
    const float size = length(plane.normal);
    if (size > epsilon && !check_plane(plane)) {
      volume.push_back({plane.normal * (1 / size), plane.d / size});
    } else {
      report(DataProblemKind::dropped, "node " + std::to_string(at) +
                                           " of the cell tree is left out: it has no usable plane");
    }
  }
  if (const Fault fault = check_count("planes", volume.size(), limits::max_cell_planes)) {
    report(DataProblemKind::over_limit, fault->message + "; the hull takes their place");
    return {};
  }
  if (volume.empty()) {
    report(DataProblemKind::repaired, "the cell tree has no planes; the hull takes their place");
  }
  return volume;
}

Result<Room> build_room(const Environment::Shape& stored, const Reporter& report) {
  Room room;
  RawMesh walls;
  VertexIndexer indexer(stored.vertices, walls.def.vertices);
  fill_in_tree_order(walls, indexer, stored.polygons, stored.tree, report);
  for (const std::uint16_t id : stored.portal_ids) {
    const auto polygon = stored.drawn.find(id);
    if (polygon == stored.drawn.end() || room.drawn.contains(id)) continue;
    room.drawn[id] = indexer.face_of(polygon->second);
  }
  // The other drawn polygons make the room's bounds whole where it has no wall. They must not put
  // it over the limit.
  for (const auto& [id, corners] : stored.drawn) {
    if (walls.def.vertices.size() + corners.size() > limits::max_cell_vertices) break;
    if (!room.drawn.contains(id)) room.drawn[id] = indexer.face_of(corners);
  }
  Result<RoomShape> shape = RoomShape::build({.walls = sound_mesh(std::move(walls), report),
                                              .volume = volume_of(stored.cell_tree, report)});
  if (shape) {
    room.shape = *std::move(shape);
    return room;
  }
  throw_if_transient(shape.error());
  Error error = shape.error();
  error.message = name_of(report.record) + ": " + report.prefix + error.message;
  report.log.add(report.record, error);
  return error;
}

}  // namespace

Rooms build_rooms(std::uint32_t id, const Environment& environment, ProblemLog& log) {
  Rooms rooms;
  for (const Environment::Shape& shape : environment.shapes) {
    rooms.emplace(shape.id, build_room(shape, room_reporter(log, id, shape.id)));
  }
  return rooms;
}

Reporter room_reporter(ProblemLog& log, std::uint32_t environment, std::uint32_t shape) {
  return {log, {DataFile::portal, environment}, "shape " + std::to_string(shape) + ": "};
}

}  // namespace cellstep::dat

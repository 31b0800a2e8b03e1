#include "space/built_landblock.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "cellstep/limits.hpp"
#include "space/checks.hpp"
#include "space/hull.hpp"

namespace cellstep::physics {
namespace {

Error broken_landblock(std::string message) {
  return {ErrorCode::broken_geometry, std::move(message)};
}

Fault check_room_id(const char* name, CellId id, LandblockId landblock) {
  if (is_room(id) && landblock_of(id) == landblock) return std::nullopt;
  return broken_landblock(std::string(name) + " " + hex(id) +
                          " is not an indoor cell of landblock " + hex(landblock, 4));
}

Fault check_room_ids(const char* name, std::span<const CellId> ids, LandblockId landblock) {
  for (const CellId id : ids) {
    if (Fault fault = check_room_id(name, id, landblock)) return fault;
  }
  return std::nullopt;
}

/// A room whose parts are not in the arena yet.
struct RoomDraft {
  Room room;
  std::vector<Portal> portals;
  std::vector<Plane> volume;
  Mesh walls;
  std::vector<Clearing> clearings;
};

Fault add_portal(RoomDraft& draft, std::span<const Vec3> vertices, const PortalDef& def) {
  if (Fault fault = check_face(vertices, def.polygon)) return fault;
  const bool outside = is_outdoor(def.to) || low_bits(def.to) == 0xFFFF;
  if (!outside) {
    if (Fault fault = check_room_id("`to`", def.to, landblock_of(draft.room.id))) return fault;
  }
  std::vector<Vec3> corners;
  for (const std::uint32_t vertex : def.polygon) corners.push_back(vertices[vertex]);
  draft.portals.push_back({plane_of(corners), outside ? 0 : def.to, {}});
  draft.room.leads_outside |= outside;
  return std::nullopt;
}

Fault build_room(RoomDraft& draft, const CellDef& def, LandblockId landblock) {
  if (Fault fault = first_fault(
          [&] { return check_room_id("the id", def.id, landblock); },
          [&] { return check_vertices(def.vertices, limits::max_cell_vertices); },
          [&] { return check_vector("origin", def.origin, limits::max_coordinate); },
          [&] { return check_rotation("rotation", def.rotation); },
          [&] { return check_count("portals", def.portals.size(), limits::max_cell_portals); },
          [&] {
            return def.visible ? check_room_ids("visible cell", *def.visible, landblock) : Fault{};
          })) {
    return fault;
  }
  Room& room = draft.room;
  room.id = def.id;
  room.def = &def;
  std::vector<Vec3> vertices = def.vertices;
  const Quat rotation = normalized(def.rotation);
  for (Vec3& vertex : vertices) {
    vertex = def.origin + rotate(rotation, vertex);
    room.bounds.add(vertex);
  }
  if (Fault fault = check_vertices(vertices, limits::max_cell_vertices)) return fault;
  if (Fault fault = check_faces(vertices, def.polygons)) return fault;
  draft.volume = hull_planes(vertices);
  if (draft.volume.empty()) return broken_landblock("the vertices enclose no volume");
  draft.portals.reserve(def.portals.size());
  for (std::size_t index = 0; index < def.portals.size(); ++index) {
    if (Fault fault = add_portal(draft, vertices, def.portals[index])) {
      return located("portals[" + std::to_string(index) + "]", *fault);
    }
  }
  draft.walls = Mesh(vertices, def.polygons);
  return std::nullopt;
}

void add_fences(std::span<RoomDraft> drafts) {
  std::map<CellId, std::span<const Plane>> volumes;
  for (const RoomDraft& draft : drafts) volumes[draft.room.id] = draft.volume;
  for (RoomDraft& draft : drafts) {
    for (Portal& portal : draft.portals) {
      const auto behind = volumes.find(portal.to);
      if (behind == volumes.end()) continue;
      portal.fence = std::ranges::min(behind->second, {}, [&](const Plane& plane) {
        return dot(plane.normal, portal.plane.normal);
      });
    }
  }
}

/// Lays out each room with its parts behind it, in the order of how often sweeps read them.
void pack_rooms(std::span<RoomDraft> drafts, BuiltLandblock& built) {
  std::size_t bytes = 0;
  for (RoomDraft& draft : drafts) {
    Room& room = draft.room;
    room.portals = draft.portals;
    room.volume = draft.volume;
    room.walls = draft.walls;
    room.clearings = draft.clearings = find_clearings(room);
    bytes += Arena::bytes_for(std::span(&room, 1)) + Arena::bytes_for(room.clearings) +
             Arena::bytes_for(room.portals) + Arena::bytes_for(room.volume) + room.walls.bytes();
  }
  Arena& arena = built.arena = Arena(bytes);
  built.rooms.reserve(drafts.size());
  for (const RoomDraft& draft : drafts) {
    Room& room = arena.keep<Room>({&draft.room, 1}).front();
    room.clearings = arena.keep(room.clearings);
    room.portals = arena.keep(room.portals);
    room.volume = arena.keep(room.volume);
    room.walls = room.walls.copied_to(arena);
    built.rooms.push_back(&room);
  }
}

Fault build_building(Building& building, const BuildingDef& def, LandblockId landblock) {
  if (!is_outdoor(def.cell) || landblock_of(def.cell) != landblock) {
    return broken_landblock("that is not an outdoor cell of landblock " + hex(landblock, 4));
  }
  if (Fault fault = check_room_ids("entrance", def.entrances, landblock)) return fault;
  if (Fault fault = check_mesh(def.shell)) return located("shell", *fault);
  building = {Mesh(def.shell.vertices, def.shell.polygons), &def};
  return std::nullopt;
}

Fault build_parts(BuiltLandblock& built) {
  const LandblockDef& def = built.def;
  if ((def.id >> 8U) >= landblocks_per_side || (def.id & 0xFFU) >= landblocks_per_side) {
    return broken_landblock("it is off the map, whose columns and rows end at 0xFE");
  }
  if (def.terrain) {
    for (std::size_t index = 0; index < def.terrain->heights.size(); ++index) {
      if (Fault fault = check_range("the height", def.terrain->heights[index],
                                    -limits::max_coordinate, limits::max_coordinate)) {
        return located("heights[" + std::to_string(index) + "]", *fault);
      }
    }
    built.terrain.emplace(def.id, *def.terrain);
  }
  std::set<CellId> seen;
  const auto once = [&](CellId id) -> Fault {
    if (seen.insert(id).second) return std::nullopt;
    return broken_landblock("it is defined twice");
  };
  std::vector<RoomDraft> drafts;
  drafts.reserve(def.cells.size());
  for (const CellDef& cell : def.cells) {
    if (Fault fault = first_fault([&] { return build_room(drafts.emplace_back(), cell, def.id); },
                                  [&] { return once(cell.id); })) {
      return located("cell " + hex(cell.id), *fault);
    }
  }
  add_fences(drafts);
  pack_rooms(drafts, built);
  for (const BuildingDef& building : def.buildings) {
    if (Fault fault = first_fault(
            [&] { return build_building(built.buildings.emplace_back(), building, def.id); },
            [&] { return once(building.cell); })) {
      return located("building in " + hex(building.cell), *fault);
    }
  }
  return std::nullopt;
}

template <class T>
std::size_t heap_bytes(const std::vector<T>& items) {
  return items.capacity() * sizeof(T);  // NOLINT(bugprone-sizeof-expression): may be a pointer
}

std::size_t face_bytes(const std::vector<Vec3>& vertices, const std::vector<Face>& faces) {
  std::size_t bytes = heap_bytes(vertices) + heap_bytes(faces);
  for (const Face& face : faces) bytes += heap_bytes(face);
  return bytes;
}

std::size_t count_bytes(const BuiltLandblock& built) {
  std::size_t bytes = sizeof built + built.arena.bytes() + heap_bytes(built.rooms) +
                      heap_bytes(built.buildings) + heap_bytes(built.def.cells) +
                      heap_bytes(built.def.buildings);
  for (const CellDef& cell : built.def.cells) {
    bytes += face_bytes(cell.vertices, cell.polygons) + heap_bytes(cell.portals);
    for (const PortalDef& portal : cell.portals) bytes += heap_bytes(portal.polygon);
    if (cell.visible) bytes += heap_bytes(*cell.visible);
  }
  for (const Building& building : built.buildings) {
    const MeshDef& shell = building.def->shell;
    bytes += building.shell.bytes() + face_bytes(shell.vertices, shell.polygons);
  }
  return bytes;
}

}  // namespace

Result<std::shared_ptr<const BuiltLandblock>> build_landblock(LandblockDef def) {
  auto built = std::make_shared<BuiltLandblock>();
  built->def = std::move(def);
  if (Fault fault = build_parts(*built)) {
    return located("landblock " + hex(built->def.id, 4), *fault);
  }
  built->bytes = count_bytes(*built);
  return {std::move(built)};
}

}  // namespace cellstep::physics

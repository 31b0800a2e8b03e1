#include "space/room_builder.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "cellstep/limits.hpp"
#include "space/hull.hpp"

namespace cellstep::physics {
namespace {

/// A room whose parts are not in the arena yet.
struct RoomDraft {
  Room room;
  absl::InlinedVector<Portal, 4> portals;
  absl::InlinedVector<std::uint16_t, 20> portal_faces;
  std::vector<std::uint16_t> visible;
  std::vector<Plane> volume;
  Mesh own_walls;
  FreePrisms own_free_prisms;
};

/// `vertices` are in the coordinates of the room's walls.
Fault add_portal(RoomDraft& draft, std::span<const Vec3> vertices, const PortalDef& def) {
  Room& room = draft.room;
  if (Fault fault = check_face(vertices, def.polygon)) return fault;
  const bool outside = is_outdoor(def.to) || low_bits(def.to) == 0xFFFF;
  if (!outside) {
    if (Fault fault = check_room_ids("`to`", {&def.to, 1}, landblock_of(room.id))) return fault;
  }
  absl::InlinedVector<Vec3, 8> corners;
  for (const std::uint32_t vertex : def.polygon) corners.push_back(vertices[vertex]);
  draft.portals.push_back({room.frame().plane_out(plane_of(corners)), outside ? 0 : def.to, {}});
  room.leads_outside |= outside;
  if (room.shape == nullptr) return std::nullopt;
  draft.portal_faces.push_back(static_cast<std::uint16_t>(def.polygon.size()));
  for (const std::uint32_t vertex : def.polygon) {
    draft.portal_faces.push_back(static_cast<std::uint16_t>(vertex));
  }
  return std::nullopt;
}

Fault add_portals(RoomDraft& draft, std::span<const Vec3> vertices, const CellDef& def) {
  return check_each("portals", def.portals,
                    [&](const PortalDef& portal) { return add_portal(draft, vertices, portal); });
}

Fault use_own_polygons(RoomDraft& draft, const CellDef& def) {
  std::vector<Vec3> vertices = def.vertices;
  const Quat rotation = normalized(def.rotation);
  for (Vec3& vertex : vertices) {
    vertex = def.origin + rotate(rotation, vertex);
    draft.room.bounds.add(vertex);
  }
  if (Fault fault = check_vertices(vertices, limits::max_cell_vertices)) return fault;
  if (Fault fault = check_faces(vertices, def.polygons)) return fault;
  draft.volume = hull_planes(vertices);
  if (draft.volume.empty()) return broken_geometry("the vertices enclose no volume");
  draft.own_walls = Mesh(vertices, def.polygons);
  return add_portals(draft, vertices, def);
}

Fault use_shape(RoomDraft& draft, const CellDef& def) {
  if (!def.vertices.empty() || !def.polygons.empty()) {
    return broken_geometry("a cell with a shape has no vertices or polygons of its own");
  }
  Room& room = draft.room;
  const BuiltRoomShape& shape = *(room.shape = SharedAccess::built(def.shape));
  room.pose = {def.id, def.origin, stable_normalized(def.rotation)};
  room.bounds = room.frame().box_out(shape.bounds);
  for (const Vec3& corner : {room.bounds.low, room.bounds.high}) {
    if (Fault fault = check_vector("a corner", corner, limits::max_coordinate)) return fault;
  }
  draft.volume.reserve(shape.volume.size());
  for (const Plane& plane : shape.volume) draft.volume.push_back(room.frame().plane_out(plane));
  return add_portals(draft, shape.def.walls.vertices, def);
}

Fault draft_room(RoomDraft& draft, const CellDef& def, LandblockId landblock) {
  if (Fault fault = first_fault(
          [&] {
            return check_room_ids("the id", {&def.id, 1}, landblock);
          },
          [&] { return check_vertices(def.vertices, limits::max_cell_vertices); },
          [&] { return check_vector("origin", def.origin, limits::max_coordinate); },
          [&] { return check_rotation("rotation", def.rotation); },
          [&] { return check_count("portals", def.portals.size(), limits::max_cell_portals); },
          [&] {
            return def.visible ? check_room_ids("visible cell", *def.visible, landblock) : Fault{};
          })) {
    return fault;
  }
  draft.room.id = def.id;
  draft.room.seen_outside = def.seen_outside;
  draft.room.has_visible_list = def.visible.has_value();
  if (def.visible) {
    draft.visible.resize(def.visible->size());
    std::ranges::transform(*def.visible, draft.visible.begin(),
                           [](CellId cell) { return static_cast<std::uint16_t>(cell); });
  }
  return def.shape ? use_shape(draft, def) : use_own_polygons(draft, def);
}

void add_cull_planes(std::span<RoomDraft> drafts, const std::map<CellId, const RoomDraft*>& by_id) {
  for (RoomDraft& draft : drafts) {
    for (Portal& portal : draft.portals) {
      const auto behind = by_id.find(portal.to);
      if (behind == by_id.end()) continue;
      portal.cull_plane = std::ranges::min(behind->second->volume, {}, [&](const Plane& plane) {
        return dot(plane.normal, portal.plane.normal);
      });
    }
  }
}

/// Most portals leave a shape's free prisms as they are, and the room then needs none of its own.
void add_free_prisms(RoomDraft& draft) {
  const BuiltRoomShape* const shape = draft.room.shape;
  if (shape == nullptr) {
    draft.own_free_prisms =
        find_free_prisms(find_floor_prisms(draft.own_walls, draft.volume), draft.portals, {});
    return;
  }
  draft.own_free_prisms = find_free_prisms(shape->prisms, draft.portals, draft.room.frame());
  if (std::ranges::equal(draft.own_free_prisms, shape->free_prisms, {}, &FreePrism::headroom,
                         &FreePrism::headroom)) {
    draft.own_free_prisms.clear();
    draft.room.free_prisms = shape->free_prisms;
  }
}

std::size_t packed_bytes(const RoomDraft& draft) {
  const std::size_t walls =
      draft.room.shape == nullptr ? sizeof(MeshView) + draft.own_walls.bytes() : 0;
  return sizeof(Room) + Arena::bytes_for(draft.own_free_prisms) + Arena::bytes_for(draft.portals) +
         Arena::bytes_for(draft.volume) + walls + Arena::bytes_for(draft.visible) +
         Arena::bytes_for(draft.portal_faces);
}

/// Lays out a room with its parts behind it, in the order of how often sweeps read them.
Room& pack(const RoomDraft& draft, Arena& arena) {
  Room& room = arena.keep<Room>({&draft.room, 1}).front();
  if (!draft.own_free_prisms.empty())
    room.free_prisms = arena.keep<FreePrism>(draft.own_free_prisms);
  room.portals = arena.keep<Portal>(draft.portals);
  room.volume = arena.keep<Plane>(draft.volume);
  if (room.shape != nullptr) {
    room.walls = &room.shape->walls;
  } else {
    const MeshView& own = draft.own_walls;
    MeshView& walls = arena.keep<MeshView>({&own, 1}).front();
    room.walls = &(walls = own.copied_to(arena));
  }
  room.visible = arena.keep<std::uint16_t>(draft.visible);
  room.portal_faces = arena.keep<std::uint16_t>(draft.portal_faces);
  return room;
}

}  // namespace

Fault check_room_ids(const char* name, std::span<const CellId> ids, LandblockId landblock) {
  for (const CellId id : ids) {
    if (is_room(id) && landblock_of(id) == landblock) continue;
    return broken_geometry(std::string(name) + " " + hex(id) +
                           " is not an indoor cell of landblock " + hex(landblock, 4));
  }
  return std::nullopt;
}

Fault build_rooms(std::vector<CellDef> cells, BuiltLandblock& built) {
  std::vector<RoomDraft> drafts;
  drafts.reserve(cells.size());
  std::map<CellId, const RoomDraft*> by_id;
  for (const CellDef& cell : cells) {
    Fault fault = draft_room(drafts.emplace_back(), cell, built.def.id);
    if (!fault && !by_id.emplace(cell.id, &drafts.back()).second) {
      fault = broken_geometry("it is defined twice");
    }
    if (fault) return located("cell " + hex(cell.id), *fault);
  }
  add_cull_planes(drafts, by_id);
  std::size_t bytes = 0;
  for (RoomDraft& draft : drafts) {
    add_free_prisms(draft);
    bytes += packed_bytes(draft);
  }

  built.arena = Arena(bytes);
  built.rooms.reserve(drafts.size());
  built.def.cells.reserve(std::ranges::count_if(cells, [](const CellDef& c) { return !c.shape; }));
  std::set<const BuiltRoomShape*> shapes;
  for (std::size_t index = 0; index < cells.size(); ++index) {
    Room& room = pack(drafts[index], built.arena);
    built.rooms.push_back(&room);
    if (room.shape == nullptr) {
      room.def = &built.def.cells.emplace_back(std::move(cells[index]));
    } else if (shapes.insert(room.shape).second) {
      built.room_shapes.push_back(cells[index].shape);
    }
  }
  return std::nullopt;
}

}  // namespace cellstep::physics

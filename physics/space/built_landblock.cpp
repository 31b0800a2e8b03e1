#include "space/built_landblock.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "cellstep/limits.hpp"
#include "space/room_builder.hpp"

namespace cellstep::physics {
namespace {

Fault build_terrain(BuiltLandblock& built) {
  const LandblockDef& def = built.def;
  if (!def.terrain) return std::nullopt;
  Fault fault = check_each("heights", def.terrain->heights, [](float height) {
    return check_range("the height", height, -limits::max_coordinate, limits::max_coordinate);
  });
  if (!fault) built.terrain.emplace(def.id, *def.terrain);
  return fault;
}

Fault build_building(Building& building, const BuildingDef& def, LandblockId landblock) {
  if (!is_outdoor(def.cell) || landblock_of(def.cell) != landblock) {
    return broken_geometry("that is not an outdoor cell of landblock " + hex(landblock, 4));
  }
  if (Fault fault =
          first_fault([&] { return check_room_ids("entrance", def.entrances, landblock); },
                      [&] { return check_vector("origin", def.origin, limits::max_coordinate); },
                      [&] { return check_rotation("rotation", def.rotation); })) {
    return fault;
  }
  if (Fault fault = check_mesh(def.shell)) return located("shell", *fault);
  if (def.shape && !def.shell.vertices.empty()) {
    return broken_geometry("a building with a shape has no shell of its own");
  }
  if (!def.shape && (def.origin != Vec3{} || def.rotation != Quat{})) {
    return broken_geometry("only a building with a shape has an origin and a rotation");
  }
  building = {&def,
              SharedAccess::built(def.shape),
              {def.cell, def.origin, normalized(def.rotation)},
              Mesh(def.shell)};
  return std::nullopt;
}

Fault build_buildings(BuiltLandblock& built) {
  std::set<CellId> seen;
  for (const BuildingDef& building : built.def.buildings) {
    Fault fault = build_building(built.buildings.emplace_back(), building, built.def.id);
    if (!fault && !seen.insert(building.cell).second)
      fault = broken_geometry("it is defined twice");
    if (fault) return located("building in " + hex(building.cell), *fault);
  }
  return std::nullopt;
}

Fault check_own_cell(CellId cell, LandblockId landblock) {
  if (landblock_of(cell) == landblock && (is_outdoor(cell) || is_room(cell))) return std::nullopt;
  return broken_geometry(hex(cell) + " is not a cell of landblock " + hex(landblock, 4));
}

Fault add_static(const StaticDef& def, BuiltLandblock& built) {
  const BuiltSharedShape* const shape = SharedAccess::built(def.shape);
  if (shape == nullptr) return broken_geometry("it has no shape");
  Pose pose = def.pose;
  if (low_bits(pose.cell) == 0) pose.cell |= 1U;
  if (Fault fault =
          first_fault([&] { return check_own_cell(pose.cell, built.def.id); },
                      [&] { return check_vector("origin", pose.origin, limits::max_coordinate); },
                      [&] { return check_rotation("rotation", pose.rotation); },
                      [&] { return shape->check_scale(def.scale); })) {
    return fault;
  }
  if (is_outdoor(pose.cell)) {
    const MapCell under = MapCell::under(pose.cell, pose.origin);
    if (!under.on_map() || landblock_of(under.id()) != built.def.id) {
      return broken_geometry("it is outdoors, but its origin is not over its landblock");
    }
    pose.cell = under.id();
  }
  pose.rotation = stable_normalized(pose.rotation);
  built.statics.push_back({shape, pose, def.scale, shape->extent(pose.rotation) * def.scale});
  return std::nullopt;
}

Fault build_statics(const std::vector<StaticDef>& defs, BuiltLandblock& built) {
  if (Fault fault = check_count("statics", defs.size(), limits::max_statics)) return fault;
  built.statics.reserve(defs.size());
  std::set<const BuiltSharedShape*> shapes;
  return check_each("statics", defs, [&](const StaticDef& def) {
    if (shapes.insert(SharedAccess::built(def.shape)).second)
      built.static_shapes.push_back(def.shape);
    return add_static(def, built);
  });
}

Fault check_restrictions(const LandblockDef& def) {
  std::set<CellId> seen;
  return check_each("restrictions", def.restrictions, [&](const RestrictionDef& one) -> Fault {
    if (!seen.insert(one.cell).second) return broken_geometry(hex(one.cell) + " has one already");
    return check_own_cell(one.cell, def.id);
  });
}

Fault build_parts(BuiltLandblock& built) {
  LandblockDef& def = built.def;
  if ((def.id >> 8U) >= landblocks_per_side || (def.id & 0xFFU) >= landblocks_per_side) {
    return broken_geometry("it is off the map, whose columns and rows end at 0xFE");
  }
  return first_fault([&] { return build_terrain(built); },
                     [&] { return build_rooms(std::exchange(def.cells, {}), built); },
                     [&] { return build_buildings(built); },
                     [&] { return build_statics(std::exchange(def.statics, {}), built); },
                     [&] { return check_restrictions(def); });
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
                      heap_bytes(built.def.buildings) + heap_bytes(built.statics) +
                      heap_bytes(built.room_shapes) + heap_bytes(built.static_shapes) +
                      heap_bytes(built.def.restrictions);
  for (const CellDef& cell : built.def.cells) {
    bytes += face_bytes(cell.vertices, cell.polygons) + heap_bytes(cell.portals);
    for (const PortalDef& portal : cell.portals) bytes += heap_bytes(portal.polygon);
    if (cell.visible) bytes += heap_bytes(*cell.visible);
  }
  for (const Building& building : built.buildings) {
    const MeshDef& shell = building.def->shell;
    bytes += building.own_shell.bytes() + face_bytes(shell.vertices, shell.polygons);
  }
  return bytes;
}

}  // namespace

LandblockDef BuiltLandblock::definition() const {
  LandblockDef whole{def.id, def.terrain, {}, def.buildings, {}, def.restrictions};
  whole.cells.reserve(rooms.size());
  for (const Room* room : rooms) whole.cells.push_back(room->definition());
  whole.statics.reserve(statics.size());
  for (const Static& one : statics) whole.statics.push_back(one.definition());
  return whole;
}

Result<std::shared_ptr<BuiltLandblock>> build_landblock(LandblockDef def) {
  auto built = std::make_shared<BuiltLandblock>();
  built->def = std::move(def);
  if (Fault fault = build_parts(*built)) {
    return located("landblock " + hex(built->def.id, 4), *fault);
  }
  built->bytes = count_bytes(*built);
  return built;
}

}  // namespace cellstep::physics

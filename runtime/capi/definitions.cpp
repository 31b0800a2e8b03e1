#include "definitions.hpp"

#include <algorithm>
#include <vector>

#include "handles.hpp"
#include "hosted_shape.hpp"
#include "lists.hpp"
#include "mirror.hpp"
#include "sized.hpp"

namespace cellstep::capi {
namespace {

std::vector<std::uint32_t> read_numbers(std::string_view name, const std::uint32_t* first,
                                        std::size_t count) {
  return read_list(name, first, count, [](std::uint32_t number) { return number; });
}

Face read_face(const cellstep_face& face) {
  return read_numbers("indices", face.indices, face.index_count);
}

/// The tree is beside the mesh, because a struct that others embed cannot grow.
MeshDef read_mesh(const cellstep_mesh_def& mesh, const cellstep_bsp_node* bsp = nullptr,
                  std::size_t bsp_count = 0) {
  return {read_list("vertices", mesh.vertices, mesh.vertex_count, &mirrored<Vec3, cellstep_vec3>),
          read_list("polygons", mesh.polygons, mesh.polygon_count, &read_face),
          read_list("bsp", bsp, bsp_count, &mirrored<BspNode, cellstep_bsp_node>)};
}

PortalDef read_portal(const cellstep_portal_def& portal) {
  return {read_face(portal.polygon), portal.to};
}

CellDef read_cell(const cellstep_cell_def& cell) {
  MeshDef mesh = read_mesh(cell.mesh);
  CellDef def{.id = cell.id,
              .vertices = std::move(mesh.vertices),
              .polygons = std::move(mesh.polygons),
              .portals = read_list("portals", cell.portals, cell.portal_count, &read_portal),
              .seen_outside = cell.seen_outside != 0,
              .origin = mirrored<Vec3>(cell.origin),
              .rotation = mirrored<Quat>(cell.rotation)};
  if (cell.visible != nullptr || cell.visible_count != 0) {
    def.visible = read_numbers("visible", cell.visible, cell.visible_count);
  }
  if (cell.shape != 0) def.shape = *Pinned<RoomShape>(cell.shape);
  return def;
}

BuildingDef read_building(const cellstep_building_def& building) {
  BuildingDef def{building.cell, read_mesh(building.shell, building.bsp, building.bsp_count)};
  def.entrances = read_numbers("entrances", building.entrances, building.entrance_count);
  if (building.shape != 0) {
    def.shape = Pinned<HostedShape>(building.shape)->shape();
    def.origin = mirrored<Vec3>(building.origin);
    def.rotation = mirrored<Quat>(building.rotation);
  }
  return def;
}

StaticDef read_static(const cellstep_static_def& from) {
  return {Pinned<HostedShape>(from.shape)->shape(), mirrored<Pose>(from.pose), from.scale};
}

TerrainDef read_terrain(const float& heights, const cellstep_bool* wet) {
  TerrainDef terrain;
  std::copy_n(&heights, terrain.heights.size(), terrain.heights.begin());
  for (std::size_t i = 0; wet != nullptr && i < terrain.wet.size(); ++i)
    terrain.wet[i] = wet[i] != 0;
  return terrain;
}

}  // namespace

WorldDef read_def(const cellstep_world_def* given) {
  const cellstep_world_def from = read_sized(given, "def");
  WorldDef def{.tick_rate = from.tick_rate,
               .seed = from.seed,
               .threads = from.threads,
               .events = EventKinds::from_bits(from.events),
               .track_changes = from.track_changes != 0,
               .profile = from.profile != 0,
               .lanes = from.lanes,
               .lane_capacity = from.lane_capacity,
               .rules = static_cast<Rules>(from.rules)};
  if (from.pool != 0) def.pool = *Pinned<ThreadPool>(from.pool);
  return def;
}

ShapeDef read_def(const cellstep_shape_def* given) {
  const cellstep_shape_def from = read_sized(given, "def");
  ShapeDef def{.radius = from.radius,
               .height = from.height,
               .step_up = from.step_up,
               .step_down = from.step_down,
               .free_heading = from.free_heading != 0,
               .gait = mirrored<GaitDef>(from.gait)};
  def.spheres =
      read_list("spheres", from.spheres, from.sphere_count, &mirrored<Sphere, cellstep_sphere>);
  def.cylinders = read_list("cylinders", from.cylinders, from.cylinder_count,
                            &mirrored<Cylinder, cellstep_cylinder>);
  def.mesh = read_mesh(from.mesh, from.bsp, from.bsp_count);
  return def;
}

RoomShapeDef read_def(const cellstep_room_shape_def* given) {
  const cellstep_room_shape_def from = read_sized(given, "def");
  RoomShapeDef def{read_mesh(from.walls, from.bsp, from.bsp_count)};
  def.volume =
      read_list("volume", from.volume, from.volume_count, &mirrored<Plane, cellstep_plane>);
  return def;
}

LandblockDef read_def(const cellstep_landblock_def* given) {
  const cellstep_landblock_def from = read_sized(given, "def");
  LandblockDef def{.id = from.id};
  if (from.heights != nullptr || from.wet != nullptr) {
    def.terrain = read_terrain(required(from.heights, "heights"), from.wet);
  }
  def.cells = read_list("cells", from.cells, from.cell_count, &read_cell, from.cell_stride);
  def.buildings = read_list("buildings", from.buildings, from.building_count, &read_building,
                            from.building_stride);
  def.statics =
      read_list("statics", from.statics, from.static_count, &read_static, from.static_stride);
  def.restrictions =
      read_list("restrictions", from.restrictions, from.restriction_count,
                &mirrored<RestrictionDef, cellstep_restriction_def>, from.restriction_stride);
  return def;
}

}  // namespace cellstep::capi

using namespace cellstep;
using namespace cellstep::capi;

cellstep_status cellstep_world_def_init(cellstep_world_def* def, size_t size) {
  return guard(__func__, [&] {
    const WorldDef usual;
    Output(def, "def", size)
        .write({.threads = usual.threads,
                .tick_rate = usual.tick_rate,
                .seed = usual.seed,
                .events = usual.events.bits(),
                .track_changes = usual.track_changes,
                .lanes = usual.lanes,
                .lane_capacity = usual.lane_capacity,
                .rules = static_cast<cellstep_rules>(usual.rules),
                .profile = usual.profile});
  });
}

cellstep_status cellstep_shape_def_init(cellstep_shape_def* def, size_t size) {
  return guard(__func__, [&] {
    const ShapeDef usual;
    Output(def, "def", size)
        .write(
            {.free_heading = usual.free_heading, .gait = mirrored<cellstep_gait_def>(usual.gait)});
  });
}

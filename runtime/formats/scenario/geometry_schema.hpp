// The keys of geometry and shapes.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <string>

#include "formats/scenario/scenario.hpp"
#include "formats/scenario/schema.hpp"

namespace cellstep::formats {

/// One entry of `terrain`.
struct TerrainEntry {
  LandblockId landblock = 0;
  TerrainDef terrain{};
};

/// One entry of `cells`. Its `shape` is a key of `room_shapes`.
struct CellEntry {
  CellDef def{};
  std::optional<std::string> shape{};
};

/// One entry of `buildings`.
struct BuildingEntry {
  BuildingDef def{};
  std::optional<ShapeId> shape{};
};

/// One entry of `statics`.
struct StaticEntry {
  ShapeId shape{};
  Pose pose{};
  float scale = 1;
};

using Heights = decltype(TerrainDef::heights);

inline bool is_flat(const Heights& heights) {
  return std::all_of(heights.begin(), heights.end(), [&](float height) {
    return std::bit_cast<std::uint32_t>(height) == std::bit_cast<std::uint32_t>(heights[0]);
  });
}

constexpr auto schema(Of<TerrainDef>) {
  return record("terrain",
                DerivedField<TerrainDef, float>{
                    {.name = "height", .required = true, .rival = "heights"},
                    [](TerrainDef& def, const float& height) { def.heights.fill(height); },
                    [](const TerrainDef& def) {
                      return is_flat(def.heights) ? std::optional(def.heights[0]) : std::nullopt;
                    }},
                DerivedField<TerrainDef, Heights>{
                    {"heights"},
                    [](TerrainDef& def, const Heights& heights) { def.heights = heights; },
                    [](const TerrainDef& def) {
                      return is_flat(def.heights) ? std::nullopt : std::optional(def.heights);
                    }},
                defaulted("wet", &TerrainDef::wet));
}
constexpr auto schema(Of<TerrainEntry>) {
  return record("terrain", in_hex(required("landblock", &TerrainEntry::landblock)),
                part(&TerrainEntry::terrain));
}

template <std::int32_t BspNode::*Child>
constexpr DerivedField<BspNode, BspChild> bsp_child_field(std::string_view name) {
  return {{.name = name, .required = true},
          [](BspNode& node, const BspChild& child) { node.*Child = child.index; },
          [](const BspNode& node) { return std::optional(BspChild{node.*Child}); }};
}
constexpr auto schema(Of<BspNode>) {
  return record("node", required("plane", &BspNode::plane),
                bsp_child_field<&BspNode::front>("front"), bsp_child_field<&BspNode::back>("back"));
}
constexpr auto schema(Of<MeshDef>) {
  return record("mesh", required("vertices", &MeshDef::vertices),
                required("polygons", &MeshDef::polygons), defaulted("bsp", &MeshDef::bsp));
}
constexpr auto schema(Of<PortalDef>) {
  return record("portal", required("polygon", &PortalDef::polygon),
                in_hex(required("to", &PortalDef::to)));
}
constexpr auto schema(Of<CellDef>) {
  return record("cell", in_hex(required("id", &CellDef::id)),
                defaulted("vertices", &CellDef::vertices),
                defaulted("polygons", &CellDef::polygons), defaulted("portals", &CellDef::portals),
                defaulted("seen_outside", &CellDef::seen_outside),
                defaulted("origin", &CellDef::origin), defaulted("rotation", &CellDef::rotation),
                heading_field<CellDef>(), in_hex(defaulted("visible", &CellDef::visible)));
}
constexpr auto schema(Of<CellEntry>) {
  return record("cell", part(&CellEntry::def),
                DerivedField<CellEntry, std::string>{
                    {.name = "shape", .required = true, .rival = "vertices"},
                    [](CellEntry& entry, const std::string& name) { entry.shape = name; },
                    [](const CellEntry& entry) { return entry.shape; }});
}
constexpr auto schema(Of<BuildingDef>) {
  return record("building", in_hex(required("cell", &BuildingDef::cell)),
                defaulted("shell", &BuildingDef::shell),
                in_hex(defaulted("entrances", &BuildingDef::entrances)),
                defaulted("origin", &BuildingDef::origin),
                defaulted("rotation", &BuildingDef::rotation), heading_field<BuildingDef>());
}
constexpr auto schema(Of<BuildingEntry>) {
  return record("building", part(&BuildingEntry::def), defaulted("shape", &BuildingEntry::shape),
                setup_field<BuildingEntry>());
}
constexpr auto schema(Of<StaticEntry>) {
  return record("static", shape_field<StaticEntry>(), setup_field<StaticEntry>(),
                part(&StaticEntry::pose), defaulted("scale", &StaticEntry::scale));
}
constexpr auto schema(Of<RestrictionDef>) {
  return record("restriction", in_hex(required("cell", &RestrictionDef::cell)),
                in_hex(required("object", &RestrictionDef::object)));
}
constexpr auto schema(Of<Unpublished>) {
  return record("unpublished", in_hex(defaulted("landblocks", &Unpublished::landblocks)),
                in_hex(defaulted("cells", &Unpublished::cells)));
}

// Shapes.

constexpr auto schema(Of<RoomShapeDef>) {
  return record("room shape", required("walls", &RoomShapeDef::walls),
                defaulted("volume", &RoomShapeDef::volume));
}
constexpr auto schema(Of<Sphere>) {
  return record("sphere", defaulted("center", &Sphere::center),
                required("radius", &Sphere::radius));
}
constexpr auto schema(Of<Cylinder>) {
  return record("cylinder", defaulted("base", &Cylinder::base),
                required("radius", &Cylinder::radius), required("height", &Cylinder::height));
}
constexpr auto schema(Of<GaitDef>) {
  return record("gait", defaulted("walk", &GaitDef::walk), defaulted("run", &GaitDef::run),
                defaulted("sidestep", &GaitDef::sidestep), defaulted("turn", &GaitDef::turn));
}
constexpr auto schema(Of<ShapeDef>) {
  return record(
      "shape", defaulted("radius", &ShapeDef::radius), defaulted("height", &ShapeDef::height),
      defaulted("step_up", &ShapeDef::step_up), defaulted("step_down", &ShapeDef::step_down),
      defaulted("spheres", &ShapeDef::spheres), defaulted("cylinders", &ShapeDef::cylinders),
      defaulted("mesh", &ShapeDef::mesh), defaulted("free_heading", &ShapeDef::free_heading),
      defaulted("gait", &ShapeDef::gait));
}

}  // namespace cellstep::formats

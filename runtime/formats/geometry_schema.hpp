// The keys of terrain, cells, buildings and shapes.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "formats/scenario.hpp"
#include "schema.hpp"

namespace cellstep::formats {

/// One entry of `terrain`.
struct TerrainEntry {
  LandblockId landblock = 0;
  TerrainDef terrain{};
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
constexpr auto schema(Of<MeshDef>) {
  return record("mesh", required("vertices", &MeshDef::vertices),
                required("polygons", &MeshDef::polygons));
}
constexpr auto schema(Of<PortalDef>) {
  return record("portal", required("polygon", &PortalDef::polygon),
                in_hex(required("to", &PortalDef::to)));
}
constexpr auto schema(Of<CellDef>) {
  return record("cell", in_hex(required("id", &CellDef::id)),
                required("vertices", &CellDef::vertices), defaulted("polygons", &CellDef::polygons),
                defaulted("portals", &CellDef::portals),
                defaulted("seen_outside", &CellDef::seen_outside),
                defaulted("origin", &CellDef::origin), defaulted("rotation", &CellDef::rotation),
                heading_field<CellDef>(), in_hex(defaulted("visible", &CellDef::visible)));
}
constexpr auto schema(Of<BuildingDef>) {
  return record("building", in_hex(required("cell", &BuildingDef::cell)),
                defaulted("shell", &BuildingDef::shell),
                in_hex(defaulted("entrances", &BuildingDef::entrances)));
}
constexpr auto schema(Of<Unpublished>) {
  return record("unpublished", in_hex(defaulted("landblocks", &Unpublished::landblocks)),
                in_hex(defaulted("cells", &Unpublished::cells)));
}

// Shapes.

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

#include "formats/scenario/geometry_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "formats/scenario/geometry_schema.hpp"
#include "formats/scenario/json_encoder.hpp"

namespace cellstep::formats {
namespace {

/// Shared shapes have no names, so each is numbered at its first use. Its copies are known by the
/// address of their definition.
class GeometryWriter {
 public:
  GeometryWriter(const Scenario& scenario, JsonWriter& json, Output& output)
      : scenario_(scenario), json_(json), output_(output) {}

  std::vector<NamedShape> write() {
    json_.wrap().key("terrain").open('[');
    for (const Landblock& landblock : scenario_.landblocks) {
      const LandblockDef& def = landblock.def();
      if (def.terrain) write_entry(TerrainEntry{def.id, *def.terrain});
    }
    json_.close(']');
    write_list("cells", &LandblockDef::cells);
    write_list("buildings", &LandblockDef::buildings);
    // Release 0.1.0 knows none of the remaining keys, and still reads a file that needs none.
    if (any_has(&LandblockDef::statics)) write_list("statics", &LandblockDef::statics);
    if (any_has(&LandblockDef::restrictions)) {
      write_list("restrictions", &LandblockDef::restrictions);
    }
    if (!rooms_.empty()) write_room_shapes();
    return std::move(shapes_);
  }

 private:
  template <class Def>
  [[nodiscard]] bool any_has(std::vector<Def> LandblockDef::*list) const {
    return std::ranges::any_of(scenario_.landblocks,
                               [&](const Landblock& one) { return !(one.def().*list).empty(); });
  }

  template <class Def>
  void write_list(std::string_view key, std::vector<Def> LandblockDef::*list) {
    json_.wrap().key(key).open('[');
    for (const Landblock& landblock : scenario_.landblocks) {
      for (const Def& def : landblock.def().*list) write_entry(entry_for(def));
    }
    json_.close(']');
  }

  template <class T>
  void write_entry(const T& entry) {
    JsonEncoder(json_.wrap(), shapes_).write(entry);
    json_.flush(output_);
  }

  void write_room_shapes() {
    json_.wrap().key("room_shapes").open('{');
    for (const RoomShapeDef* room : rooms_) {
      JsonEncoder(json_.wrap().key(room_names_.at(room))).write(*room);
    }
    json_.close('}');
  }

  CellEntry entry_for(const CellDef& def) {
    if (!def.shape) return {def};
    const auto [named, is_new] = room_names_.try_emplace(&def.shape.def());
    if (is_new) {
      rooms_.push_back(named->first);
      named->second = fmt::format("room-{}", rooms_.size());
    }
    return {def, named->second};
  }

  BuildingEntry entry_for(const BuildingDef& def) {
    if (def.shape) return {def, id_of(def.shape)};
    return {{.cell = def.cell, .shell = def.shell, .entrances = def.entrances}};
  }

  StaticEntry entry_for(const StaticDef& def) { return {id_of(def.shape), def.pose, def.scale}; }
  static RestrictionDef entry_for(const RestrictionDef& def) { return def; }

  ShapeId id_of(const SharedShape& shape) {
    const auto [known, is_new] =
        shape_ids_.try_emplace(&shape.def(), static_cast<ShapeId>(shapes_.size()));
    if (is_new) shapes_.push_back({unused_name(), shape.def()});
    return known->second;
  }

  std::string unused_name() {
    while (true) {
      std::string name = fmt::format("shape-{}", ++last_number_);
      if (!std::ranges::binary_search(scenario_.shapes, name, {}, &NamedShape::name)) return name;
    }
  }

  const Scenario& scenario_;
  JsonWriter& json_;
  Output& output_;
  std::vector<NamedShape> shapes_;
  std::map<const ShapeDef*, ShapeId> shape_ids_;
  std::size_t last_number_ = 0;
  std::vector<const RoomShapeDef*> rooms_;
  std::map<const RoomShapeDef*, std::string> room_names_;
};

}  // namespace

std::vector<NamedShape> write_geometry(const Scenario& scenario, JsonWriter& json, Output& output) {
  return GeometryWriter(scenario, json, output).write();
}

}  // namespace cellstep::formats

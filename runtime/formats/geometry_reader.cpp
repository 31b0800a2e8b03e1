#include "geometry_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/failure.hpp"

namespace cellstep::formats {

void GeometryReader::add_terrain(JsonValue json) {
  TerrainEntry entry;
  decoder_.read(json, entry);
  if (!terrains_seen_.insert(entry.landblock).second) {
    json.fail(fmt::format("landblock 0x{:04X} already has terrain", entry.landblock));
  }
  parts_[entry.landblock].push_back({std::make_unique<TerrainDef>(entry.terrain), json.place()});
}

void GeometryReader::add_cell(JsonValue json) {
  CellEntry entry;
  decoder_.read(json, entry);
  const CellId id = entry.def.id;
  if (!cells_seen_.insert(id).second) {
    json.fail(fmt::format("duplicate id: cell 0x{:08X} is already defined", id));
  }
  if (entry.shape && json.find("polygons")) json.fail(R"(give "polygons" or "shape", not both)");
  parts_[landblock_of(id)].push_back({std::move(entry), json.place()});
}

void GeometryReader::add_building(JsonValue json) {
  BuildingEntry entry;
  decoder_.read(json, entry);
  if (entry.shape && json.find("shell")) json.fail(R"(give "shell" or a shape, not both)");
  if (!entry.shape && (json.find("origin") || json.find("rotation") || json.find("heading"))) {
    json.fail(R"(a frame needs a "shape"; a "shell" is in the landblock's coordinates)");
  }
  const LandblockId id = landblock_of(entry.def.cell);
  parts_[id].push_back({std::move(entry), json.place()});
}

void GeometryReader::add_static(JsonValue json) {
  StaticEntry entry;
  decoder_.read(json, entry);
  parts_[landblock_of(entry.pose.cell)].push_back({entry, json.place()});
}

void GeometryReader::add_restriction(JsonValue json) {
  RestrictionDef restriction;
  decoder_.read(json, restriction);
  parts_[landblock_of(restriction.cell)].push_back({restriction, json.place()});
}

LandblockDef GeometryReader::assemble(LandblockDef def, std::span<const Part> parts,
                                      const ShapeTable& shapes) const {
  const auto shared = [&](ShapeId id) { return shared_[static_cast<std::size_t>(id)]; };
  for (const auto& [entry, place] : parts) {
    if (const auto* terrain = std::get_if<TerrainPart>(&entry)) {
      def.terrain = **terrain;
    } else if (const auto* cell = std::get_if<CellEntry>(&entry)) {
      def.cells.push_back(cell->def);
      if (cell->shape) def.cells.back().shape = shapes.room_shape(*cell->shape, place);
    } else if (const auto* building = std::get_if<BuildingEntry>(&entry)) {
      def.buildings.push_back(building->def);
      if (building->shape) def.buildings.back().shape = shared(*building->shape);
    } else if (const auto* one = std::get_if<StaticEntry>(&entry)) {
      def.statics.push_back({shared(one->shape), one->pose, one->scale});
    } else {
      def.restrictions.push_back(std::get<RestrictionDef>(entry));
    }
  }
  return def;
}

Landblock GeometryReader::build_one(const LandblockDef& base, std::span<Part> parts,
                                    const ShapeTable& shapes) const {
  std::stable_sort(parts.begin(), parts.end(),
                   [](const Part& a, const Part& b) { return a.entry.index() < b.entry.index(); });
  const auto build_up_to = [&](const Part& last) {
    return Landblock::build(assemble(base, parts.first(&last - parts.data() + 1), shapes));
  };
  Result<Landblock> whole = build_up_to(parts.back());
  if (whole) return *std::move(whole);
  // The part at fault is the first that cannot be built along with those before it.
  Error error = whole.error();
  const Part& faulty = *std::partition_point(parts.begin(), parts.end() - 1, [&](const Part& part) {
    const Result<Landblock> built = build_up_to(part);
    if (!built) error = built.error();
    return static_cast<bool>(built);
  });
  throw Failure(error.code, faulty.place + ": " + error.message);
}

std::vector<Landblock> GeometryReader::build(ShapeTable& shapes) {
  shared_ = shapes.share(decoder_.shape_uses());
  std::vector<Landblock> landblocks;
  landblocks.reserve(parts_.size());
  for (auto next = parts_.begin(); next != parts_.end(); next = parts_.erase(next)) {
    landblocks.push_back(build_one({.id = next->first}, next->second, shapes));
  }
  return landblocks;
}

}  // namespace cellstep::formats

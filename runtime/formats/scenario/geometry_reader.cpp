#include "formats/scenario/geometry_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/failure.hpp"

namespace cellstep::formats {
namespace {

/// Puts in front of the stated parts those of `base` whose cell none of them has.
template <class Def>
void keep_unreplaced(std::vector<Def> base, CellId Def::*cell, std::vector<Def>& stated) {
  if (base.empty()) return;
  std::unordered_set<CellId> replaced;
  for (const Def& def : stated) replaced.insert(def.*cell);
  std::erase_if(base, [&](const Def& def) { return replaced.contains(def.*cell); });
  stated.insert(stated.begin(), base.begin(), base.end());
}

}  // namespace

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

LandblockDef GeometryReader::assemble(const LandblockDef& base, std::span<const Part> parts,
                                      const ShapeTable& shapes) const {
  const auto shared = [&](ShapeId id) { return shared_[static_cast<std::size_t>(id)]; };
  LandblockDef def{.id = base.id, .terrain = base.terrain, .statics = base.statics};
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
  keep_unreplaced(base.cells, &CellDef::id, def.cells);
  keep_unreplaced(base.buildings, &BuildingDef::cell, def.buildings);
  keep_unreplaced(base.restrictions, &RestrictionDef::cell, def.restrictions);
  return def;
}

Landblock GeometryReader::build_one(const LandblockDef& base, std::span<Part> parts,
                                    const ShapeTable& shapes) const {
  std::stable_sort(parts.begin(), parts.end(),
                   [](const Part& a, const Part& b) { return a.entry.index() < b.entry.index(); });
  // A world lets a static wait for its cell, but a scenario has all its cells already.
  for (const auto& [entry, place] : parts) {
    const auto* one = std::get_if<StaticEntry>(&entry);
    if (one == nullptr) continue;
    const CellId cell = one->pose.cell;
    if (is_indoor_cell(cell) && !cells_seen_.contains(cell) &&
        std::ranges::find(base.cells, cell, &CellDef::id) == base.cells.end()) {
      throw Failure(ErrorCode::bad_file,
                    fmt::format("{}: the scenario has no indoor cell 0x{:08X}", place, cell));
    }
  }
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

std::set<LandblockId> GeometryReader::landblock_ids() const {
  std::set<LandblockId> ids;
  for (const auto& entry : parts_) ids.insert(entry.first);
  return ids;
}

std::vector<Landblock> GeometryReader::build(ShapeTable& shapes,
                                             std::map<LandblockId, Landblock> loaded) {
  shared_ = shapes.share(decoder_.shape_uses());
  for (auto next = parts_.begin(); next != parts_.end(); next = parts_.erase(next)) {
    auto& [id, parts] = *next;
    const auto base = loaded.extract(id);
    loaded.emplace(id,
                   build_one(base ? base.mapped().def() : LandblockDef{.id = id}, parts, shapes));
  }
  std::vector<Landblock> landblocks;
  landblocks.reserve(loaded.size());
  for (auto& entry : loaded) landblocks.push_back(std::move(entry.second));
  return landblocks;
}

}  // namespace cellstep::formats

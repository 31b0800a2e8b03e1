#include "geometry_reader.hpp"

#include <fmt/core.h>

#include "cellstep/world.hpp"
#include "formats/failure.hpp"
#include "geometry_schema.hpp"

namespace cellstep::formats {

GeometryReader::Draft& GeometryReader::draft_of(LandblockId id) {
  Draft& draft = drafts_[id];
  draft.def.id = id;
  return draft;
}

void GeometryReader::add_terrain(JsonValue json) {
  TerrainEntry entry;
  decoder_.read(json, entry);
  Draft& draft = draft_of(entry.landblock);
  if (draft.def.terrain) {
    json.fail(fmt::format("landblock 0x{:04X} already has terrain", entry.landblock));
  }
  draft.def.terrain = entry.terrain;
  draft.terrain_place = json.place();
}

void GeometryReader::add_cell(JsonValue json) {
  CellDef cell;
  decoder_.read(json, cell);
  if (!cells_seen_.insert(cell.id).second) {
    json.fail(fmt::format("duplicate id: cell 0x{:08X} is already defined", cell.id));
  }
  Draft& draft = draft_of(landblock_of(cell.id));
  draft.def.cells.push_back(std::move(cell));
  draft.cell_places.push_back(json.place());
}

void GeometryReader::add_building(JsonValue json) {
  BuildingDef building;
  decoder_.read(json, building);
  Draft& draft = draft_of(landblock_of(building.cell));
  draft.def.buildings.push_back(std::move(building));
  draft.building_places.push_back(json.place());
}

// The part at fault is the one that gives the same error on its own. A fault between parts goes to
// the last of them.
std::string GeometryReader::place_of_fault(const Draft& draft, const Error& error) {
  std::string place;
  const auto is_at_fault = [&](const std::string& candidate, LandblockDef part) {
    place = candidate;
    const Result<Landblock> alone = Landblock::build(std::move(part));
    return !alone && alone.error().code == error.code;
  };
  const LandblockDef& def = draft.def;
  if (def.terrain && is_at_fault(draft.terrain_place, {.id = def.id, .terrain = def.terrain})) {
    return place;
  }
  for (std::size_t n = 0; n < def.cells.size(); ++n) {
    if (is_at_fault(draft.cell_places[n], {.id = def.id, .cells = {def.cells[n]}})) return place;
  }
  for (std::size_t n = 0; n < def.buildings.size(); ++n) {
    if (is_at_fault(draft.building_places[n], {def.id, def.terrain, def.cells, {def.buildings[n]}}))
      break;
  }
  return place;
}

std::vector<Landblock> GeometryReader::build() {
  std::vector<Landblock> landblocks;
  landblocks.reserve(drafts_.size());
  for (auto next = drafts_.begin(); next != drafts_.end(); next = drafts_.erase(next)) {
    Result<Landblock> built = Landblock::build(next->second.def);
    if (!built) {
      const Error& error = built.error();
      throw Failure(error.code, place_of_fault(next->second, error) + ": " + error.message);
    }
    landblocks.push_back(*std::move(built));
  }
  return landblocks;
}

std::vector<NamedShape> read_shapes(JsonValue json) {
  json.expect(JsonType::object);
  // Only a world can check a shape.
  World judge = must(World::create({.threads = 1, .lanes = 1, .lane_capacity = 1}));
  Decoder decoder;
  std::map<std::string_view, ShapeDef> by_name;
  for (const JsonValue member : json) {
    const auto [entry, is_new] = by_name.try_emplace(member.key());
    if (!is_new) member.fail("this shape is defined twice");
    decoder.read(member, entry->second);
    if (const auto id = judge.define_shape(entry->second); !id) member.fail(id.error().message);
  }
  std::vector<NamedShape> shapes;
  shapes.reserve(by_name.size());
  for (auto& [name, def] : by_name) shapes.push_back({std::string(name), std::move(def)});
  return shapes;
}

}  // namespace cellstep::formats

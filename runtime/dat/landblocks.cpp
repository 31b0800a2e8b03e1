#include "dat/landblocks.hpp"

#include <algorithm>

#include "dat/models.hpp"
#include "space/cell.hpp"

namespace cellstep::dat {
namespace {

using namespace physics;

template <class Items>
void tally(std::uint32_t& count, const Items& items) {
  count += static_cast<std::uint32_t>(items.size());
}

TerrainDef terrain_of(const Ground& ground, const Region& region) {
  TerrainDef terrain;
  for (std::size_t vertex = 0; vertex < terrain.heights.size(); ++vertex) {
    terrain.heights[vertex] = region.heights[ground.height_indexes[vertex]];
    terrain.wet[vertex] = ground.is_wet(vertex);
  }
  return terrain;
}

class Drafter {
 public:
  Drafter(Reader& reader, LandblockDraft& draft, DataCounts& counts)
      : reader_(reader), draft_(draft), def_(draft.def), counts_(counts) {}

  /// A record of the cell file. One that is damaged is logged.
  template <class Record>
  Result<Record> read(const Entry& entry) {
    const RecordId record{DataFile::cell, entry.id};
    Result<Record> parsed = attempt(
        [&] { return parse_record<Record>(record, reader_.store(DataFile::cell).read(entry)); });
    if (!parsed) reader_.log().add(record, parsed.error());
    return parsed;
  }

  void add_info(const LandblockInfo& info) {
    const RecordId record{DataFile::cell, cell_in(def_.id, info_record)};
    tally(counts_.buildings, info.buildings);
    tally(counts_.outdoor_statics, info.statics);
    for (const LandblockInfo::Building& building : info.buildings) add_building(record, building);
    for (const Stab& stab : info.statics) {
      const CellId cell = outdoor_cell_of(record, stab);
      if (cell != 0) add_static(record, stab, cell);
    }
    for (const RestrictionDef& restriction : info.restrictions) {
      if (is_outdoor(restriction.cell) && landblock_of(restriction.cell) == def_.id &&
          std::ranges::count(def_.restrictions, restriction.cell, &RestrictionDef::cell) == 0) {
        def_.restrictions.push_back(restriction);
      }
    }
  }

  void add_cell(CellId id, const EnvCell& stored) {
    const RecordId record{DataFile::cell, id};
    tally(counts_.portals, stored.portals);
    tally(counts_.indoor_statics, stored.statics);
    const Room* room = room_of(record, stored);
    if (room == nullptr) return;
    CellDef cell{.id = id,
                 .seen_outside = stored.seen_outside,
                 .origin = stored.frame.origin,
                 .rotation = stored.frame.rotation,
                 .shape = room->shape};
    add_portals(cell, stored, *room);
    std::vector<CellId>& visible = cell.visible.emplace();
    visible.reserve(stored.visible.size());
    for (const std::uint16_t other : stored.visible) {
      if (names_room(record, "a visible cell", other)) visible.push_back(cell_in(def_.id, other));
    }
    def_.cells.push_back(std::move(cell));
    for (const Stab& stab : stored.statics) add_static(record, stab, id);
    if (stored.restriction != 0) def_.restrictions.push_back({id, stored.restriction});
  }

 private:
  void drop(RecordId record, const std::string& part, const std::string& cause) {
    reader_.log().add_dropped(record, part, {ErrorCode::broken_geometry, cause});
  }

  bool names_room(RecordId record, const char* part, std::uint16_t low) {
    if (!is_room(low)) drop(record, part, hex(low, 4) + " is not an indoor cell");
    return is_room(low);
  }

  /// Retail has no place for what stands in another landblock, so that is no problem.
  CellId outdoor_cell_of(RecordId record, const Stab& stab) {
    if (!is_finite(stab.frame.origin)) {
      drop(record, "model " + hex(stab.model), "its origin is not finite");
      return 0;
    }
    return outdoor_cell_under(def_.id, stab.frame.origin);
  }

  void add_static(RecordId record, const Stab& stab, CellId cell) {
    if (const Model* model = model_for(reader_, record, stab.model)) {
      draft_.statics.push_back({stab.model, model, {cell, stab.frame.origin, stab.frame.rotation}});
    }
  }

  void add_building(RecordId record, const LandblockInfo::Building& stored) {
    tally(counts_.doorways, stored.doorways);
    const auto& [model, frame] = stored.stab;
    const CellId cell = outdoor_cell_of(record, stored.stab);
    if (cell == 0 || std::ranges::count(def_.buildings, cell, &BuildingDef::cell) > 0) return;
    BuildingDef building{.cell = cell};
    std::vector<bool> taken(stored.doorways.empty() ? 0 : 0x10000);
    for (const auto& [low, portal] : stored.doorways) {
      if (portal < 0 || !names_room(record, "a doorway", low) || taken[low]) continue;
      taken[low] = true;
      building.entrances.push_back(cell_in(def_.id, low));
    }
    // Without its shell a building still has its entrances, and still keeps scenery away.
    const Fault bad_id = check_model_id(model);
    const Result<Model> shell = bad_id ? Result<Model>(*bad_id) : reader_.shell(model);
    if (!shell) {
      reader_.log().add_dropped(record, "the shell of the building in " + hex(cell), shell.error());
    } else if (shell->collides_as == CollidesAs::mesh) {
      building.shape = shell->shape;
      building.origin = frame.origin;
      building.rotation = frame.rotation;
    }
    def_.buildings.push_back(std::move(building));
  }

  const Room* room_of(RecordId record, const EnvCell& stored) {
    const Result<Rooms>& rooms = reader_.rooms(stored.environment);
    if (!rooms) {
      reader_.log().add_dropped(record, "the cell", rooms.error());
      return nullptr;
    }
    const auto room = rooms->find(stored.shape);
    if (room == rooms->end()) {
      drop(record, "the cell",
           "Environment " + hex(stored.environment) + " has no shape " +
               std::to_string(stored.shape));
      return nullptr;
    }
    if (room->second) return &*room->second;
    reader_.log().add_dropped(record, "the cell", room->second.error());
    return nullptr;
  }

  void add_portals(CellDef& cell, const EnvCell& stored, const Room& room) {
    const RecordId record{DataFile::cell, cell.id};
    const Reporter report = room_reporter(reader_.log(), stored.environment, stored.shape);
    cell.portals.reserve(stored.portals.size());
    for (const EnvCell::Portal& portal : stored.portals) {
      if (!portal.leads_outside() && !names_room(record, "a portal", portal.to)) continue;
      const auto drawn = room.drawn.find(portal.polygon);
      Face face;
      if (drawn != room.drawn.end()) {
        face = drawn->second;
        if (!portal.faces_in()) std::ranges::reverse(face);
        face =
            sound_portal(room.shape.def().walls.vertices, std::move(face), portal.polygon, report);
      }
      if (face.empty()) {
        drop(record, "a portal", "there is no usable polygon " + std::to_string(portal.polygon));
        continue;
      }
      const unsigned to = portal.leads_outside() ? 0xFFFF : portal.to;
      cell.portals.push_back({std::move(face), cell_in(def_.id, to)});
    }
  }

  Reader& reader_;
  LandblockDraft& draft_;
  LandblockDef& def_;
  DataCounts& counts_;
};

}  // namespace

bool is_ground_id(std::uint32_t id) {
  return low_bits(id) == ground_record && landblock_column(id) < landblocks_per_side &&
         landblock_row(id) < landblocks_per_side;
}

LandblockDraft draft_landblock(Reader& reader, LandblockId id, DataCounts& counts) {
  const RecordId ground_id{DataFile::cell, cell_in(id, ground_record)};
  std::vector<Entry> entries =
      reader.store(DataFile::cell).list(cell_in(id, 0x100), ground_id.id, {});
  if (entries.empty() || !is_ground_id(entries.back().id))
    throw Failure(Reader::no_such(ground_id));
  LandblockDraft draft{.def = {.id = id}};
  Drafter drafter(reader, draft, counts);
  const Ground ground = must(drafter.read<Ground>(entries.back()));
  entries.pop_back();
  const Result<Region>& region = reader.region();
  if (!region) throw Failure(region.error());
  draft.def.terrain = terrain_of(ground, *region);
  if (!entries.empty() && low_bits(entries.back().id) == info_record) {
    if (const auto info = drafter.read<LandblockInfo>(entries.back())) drafter.add_info(*info);
    entries.pop_back();
  }
  draft.def.cells.reserve(entries.size());
  for (const Entry& entry : entries) {
    if (const auto cell = drafter.read<EnvCell>(entry)) drafter.add_cell(entry.id, *cell);
  }
  draft.scenery = generate_scenery(reader, *region, ground, draft.def);
  tally(counts.scenery, draft.scenery);
  return draft;
}

}  // namespace cellstep::dat

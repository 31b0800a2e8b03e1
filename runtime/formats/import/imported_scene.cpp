// The scenario around imported rows: their objects, and something for the creatures to do.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "common/failure.hpp"
#include "formats/import/import.hpp"
#include "formats/import/synthetic_geometry.hpp"
#include "formats/scenario/named_landblocks.hpp"
#include "formats/workloads/builtin_assets.hpp"
#include "formats/workloads/python_random.hpp"

namespace cellstep::formats {
namespace {

constexpr std::uint32_t ticks_per_turn = 60;
constexpr std::uint32_t largest_pack = 4;

/// A ball around the origin, so that it is in its cell whichever way it is turned.
ShapeDef prop_shape() { return {.radius = 0.2F, .height = 0.4F, .spheres = {{{}, 0.2F}}}; }

void order_run(Script& script, Script::Timing timing, ObjectId runner) {
  const Motion turn = runner % 2 == 0 ? Motion::turn_left : Motion::turn_right;
  script.add({timing.tick, timing.every, Command{runner, CancelMove{}}});
  script.add(
      {timing.tick, timing.every,
       Command{runner, HoldMotions{.forward = Motion::forward, .turn = turn, .run_key = true}}});
}

/// Each in turn runs in circles while the others chase it. One that is alone runs for one turn in
/// four, and then goes home.
void script_pack(Script& script, PythonRandom& random, std::span<const SpawnRow* const> pack) {
  const auto size = static_cast<std::uint32_t>(pack.size());
  if (size == 1) {
    const std::uint32_t every = largest_pack * ticks_per_turn;
    const std::uint32_t start = random.whole(1, every);
    order_run(script, {start, every}, pack[0]->guid);
    script.add({start + ticks_per_turn, every,
                Command{pack[0]->guid, MoveToPosition{pack[0]->pose.position()}}});
    return;
  }
  Script::Timing turn{random.whole(1, ticks_per_turn), size * ticks_per_turn};
  for (const SpawnRow* runner : pack) {
    order_run(script, turn, runner->guid);
    for (const SpawnRow* chaser : pack) {
      if (chaser != runner)
        script.add({turn.tick, turn.every, Command{chaser->guid, chase(runner->guid)}});
    }
    turn.tick += ticks_per_turn;
  }
}

/// Creatures that can reach each other form packs: those of one room, or of one landblock's
/// outdoors.
void script_load(Script& script, const std::vector<SpawnRow>& rows) {
  std::map<CellId, std::vector<const SpawnRow*>> by_space;
  for (const SpawnRow& row : rows) {
    const CellId cell = row.pose.cell;
    if (walks(row.kind)) by_space[is_indoor_cell(cell) ? cell : cell & 0xFFFF0000U].push_back(&row);
  }
  PythonRandom random(1);
  for (const auto& [space, creatures] : by_space) {
    for (std::span rest(creatures); !rest.empty();) {
      const std::size_t size = std::min<std::size_t>(largest_pack, rest.size());
      script_pack(script, random, rest.first(size));
      rest = rest.subspan(size);
    }
  }
}

/// The rows as objects with their load, but without geometry. `about` has its first sentence.
Scenario populated(const std::vector<SpawnRow>& rows) {
  Scenario scenario{.ticks = made_up_ticks,
                    .shapes = {{"human", human_shape()}, {"prop", prop_shape()}}};
  scenario.objects.reserve(rows.size());
  std::size_t creatures = 0;
  for (const auto& [guid, kind, pose] : rows) {
    scenario.objects.push_back(
        {guid, {.shape = ShapeId{walks(kind) ? 0U : 1U}, .pose = pose, .kind = kind}});
    if (walks(kind)) ++creatures;
  }
  script_load(scenario.script, rows);
  scenario.about = fmt::format("{} imported objects, {} of them creatures with a scripted load.",
                               rows.size(), creatures);
  return scenario;
}

/// The guids of the spawns that have no cell, by a description of what they lack.
using LostSpawns = std::map<std::string, std::vector<ObjectId>>;

/// Builds every landblock that the scenario will load, so that a damaged one is an error now.
LostSpawns find_lost_spawns(const Scenario& scenario, const DataFiles& files) {
  std::map<LandblockId, std::vector<const InitialObject*>> by_landblock;
  for (const InitialObject& object : scenario.objects) {
    by_landblock[landblock_at(object.def.pose.position())].push_back(&object);
  }
  LostSpawns lost;
  for (const LandblockId id : named_landblocks(scenario)) {
    std::set<CellId> cells;
    const bool is_present = must(files.has_landblock(id));
    if (is_present) {
      const Landblock landblock = must(files.landblock(id));
      for (const CellDef& cell : landblock.def().cells) cells.insert(cell.id);
    }
    for (const InitialObject* object : by_landblock[id]) {
      const CellId cell = object->def.pose.cell;
      if (!is_present) {
        lost[fmt::format("landblock 0x{:04X}", id)].push_back(object->id);
      } else if (is_indoor_cell(cell) && !cells.contains(cell)) {
        lost[fmt::format("cell 0x{:08X}", cell)].push_back(object->id);
      }
    }
  }
  return lost;
}

}  // namespace

Result<ImportedScene> scenario_in(const DataFiles& files, const std::vector<SpawnRow>& rows) {
  return caught([&] {
    ImportedScene scene{populated(rows)};
    std::size_t total = 0;
    for (const auto& [lacking, guids] : find_lost_spawns(scene.scenario, files)) {
      const std::string spawns =
          guids.size() == 1 ? fmt::format("spawn 0x{:08X}", guids[0])
                            : fmt::format("{} spawns, from 0x{:08X},", guids.size(), guids[0]);
      scene.remarks.push_back(
          fmt::format("the data files lack {}, so {} will wait as lost", lacking, spawns));
      total += guids.size();
    }
    std::string& about = scene.scenario.about;
    about += " The geometry is that of the data files, and the shapes are stand-ins.";
    if (total > 0) about += fmt::format(" The files lack the cells of {} of the objects.", total);
    return scene;
  });
}

Result<Scenario> scenario_around(const std::vector<SpawnRow>& rows) {
  return caught([&] {
    Scenario scenario = populated(rows);
    scenario.landblocks = synthetic_geometry(rows);
    std::size_t terrains = 0;
    std::size_t rooms = 0;
    for (const Landblock& landblock : scenario.landblocks) {
      if (landblock.def().terrain) ++terrains;
      rooms += landblock.def().cells.size();
    }
    scenario.about += fmt::format(
        " Spawn data holds no geometry or shapes, so these are stand-ins: terrain fitted to the "
        "outdoor spawns in {} landblocks, and {} closed rooms around the indoor ones.",
        terrains, rooms);
    return scenario;
  });
}

}  // namespace cellstep::formats

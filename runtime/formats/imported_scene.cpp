// The scenario around imported rows: their objects, and something for the creatures to do.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>

#include "dice.hpp"
#include "formats/failure.hpp"
#include "formats/import.hpp"
#include "formats/stock.hpp"
#include "stand_in.hpp"

namespace cellstep::formats {
namespace {

constexpr std::uint32_t ticks_per_turn = 60;
constexpr std::uint32_t largest_pack = 4;

/// A ball around the origin, so that it is in its cell whichever way it is turned.
ShapeDef prop_shape() { return {.radius = 0.2F, .height = 0.4F, .spheres = {{{}, 0.2F}}}; }

void order_run(Script& script, Script::Beat beat, ObjectId runner) {
  const Motion turn = runner % 2 == 0 ? Motion::turn_left : Motion::turn_right;
  script.add({beat.tick, beat.every, Command{runner, CancelMove{}}});
  script.add(
      {beat.tick, beat.every,
       Command{runner, HoldMotions{.forward = Motion::forward, .turn = turn, .run_key = true}}});
}

/// Each in turn runs in circles while the others chase it. One that is alone runs for one turn in
/// four, and then goes home.
void script_pack(Script& script, Dice& dice, std::span<const SpawnRow* const> pack) {
  const auto size = static_cast<std::uint32_t>(pack.size());
  if (size == 1) {
    const std::uint32_t every = largest_pack * ticks_per_turn;
    const std::uint32_t start = dice.whole(1, every);
    order_run(script, {start, every}, pack[0]->guid);
    script.add({start + ticks_per_turn, every,
                Command{pack[0]->guid, MoveToPosition{pack[0]->pose.position()}}});
    return;
  }
  Script::Beat turn{dice.whole(1, ticks_per_turn), size * ticks_per_turn};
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
  Dice dice(1);
  for (const auto& [space, creatures] : by_space) {
    for (std::span rest(creatures); !rest.empty();) {
      const std::size_t size = std::min<std::size_t>(largest_pack, rest.size());
      script_pack(script, dice, rest.first(size));
      rest = rest.subspan(size);
    }
  }
}

}  // namespace

Result<Scenario> scenario_around(const std::vector<SpawnRow>& rows) {
  return caught([&] {
    Scenario scenario{.ticks = made_up_ticks,
                      .landblocks = stand_in_geometry(rows),
                      .shapes = {{"human", human_shape()}, {"prop", prop_shape()}}};
    scenario.objects.reserve(rows.size());
    std::size_t creatures = 0;
    for (const auto& [guid, kind, pose] : rows) {
      scenario.objects.push_back(
          {guid, {.shape = ShapeId{walks(kind) ? 0U : 1U}, .pose = pose, .kind = kind}});
      if (walks(kind)) ++creatures;
    }
    script_load(scenario.script, rows);

    std::size_t terrains = 0;
    std::size_t rooms = 0;
    for (const Landblock& landblock : scenario.landblocks) {
      if (landblock.def().terrain) ++terrains;
      rooms += landblock.def().cells.size();
    }
    scenario.about = fmt::format(
        "{} imported objects, {} of them creatures with a scripted load. Spawn data holds no "
        "geometry "
        "or shapes, so these are stand-ins: terrain fitted to the outdoor spawns in {} landblocks, "
        "and "
        "{} closed rooms around the indoor ones.",
        rows.size(), creatures, terrains, rooms);
    return scenario;
  });
}

}  // namespace cellstep::formats

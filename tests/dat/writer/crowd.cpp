#include "dat/writer/crowd.hpp"

#include <algorithm>

#include "common/failure.hpp"
#include "dat/writer/catalog.hpp"
#include "formats/workloads/builtin_assets.hpp"
#include "space/terrain.hpp"

namespace cellstep::dat::writer {
namespace {

using namespace physics;

constexpr Vec3 above_floor{0, 0, 0.05F};

class CrowdMaker {
 public:
  explicit CrowdMaker(formats::Scenario& scenario) : scenario_(scenario) {}

  [[nodiscard]] std::size_t size() const { return scenario_.objects.size(); }

  /// A pack in every fourth room, whose runner goes to the next room and back.
  void fill_dungeon(const LandblockDef& def, std::size_t until) {
    for (std::size_t index = 0; index < def.cells.size() && size() < until; index += 4) {
      const CellDef& room = def.cells[index];
      const CellDef& next = def.cells.at(low_bits(room.portals.front().to) - 0x100);
      // The room's own x axis is level, on a ramp too.
      const auto beside = [&](const CellDef& cell, float offset) {
        return Position{cell.id, cell.origin + rotate(cell.rotation, {offset, 0, 0}) + above_floor};
      };
      add_shuttle(
          beside(room, 0), beside(next, 0),
          {beside(room, 1.1F), beside(room, -1.1F), beside(next, 1.1F), beside(next, -1.1F)});
    }
  }

  void fill_outdoors(const LandblockDef& def, std::size_t until) {
    const Terrain terrain(def.id, def.terrain.value());
    const auto on_ground = [&](Vec3 point) {
      const CellId cell = MapCell::under(cell_in(def.id, 1), point).id();
      const Plane& plane = terrain.plane_under(cell, point);
      point.z -= distance_to(plane, point) / plane.normal.z;
      return Position{cell, point + above_floor};
    };
    for (std::size_t slot = 0; slot < 20 && size() < until; ++slot) {
      if (slot < def.buildings.size()) {
        // Every house has a doorway on its own north side.
        const BuildingDef& house = def.buildings[slot];
        const auto before = [&](float x, float y) {
          return on_ground(house.origin + rotate(house.rotation, {x, y, 0}));
        };
        add_shuttle(before(0, 9), {house.entrances.front(), house.origin},
                    {before(3, 8), before(-3, 8), before(7, 0), before(-7, 0)});
        continue;
      }
      const Vec3 home{chance_.between(15, 175), chance_.between(15, 175), 0};
      const auto at = [&](float x, float y) { return on_ground(home + Vec3{x, y, 0}); };
      const ObjectId runner = add(at(0, 0));
      const Motion turn = chance_.one_in(2) ? Motion::turn_left : Motion::turn_right;
      formats::order_circling(scenario_.script, 1 + chance_.below(30), runner, turn);
      add_chasers(runner, {at(6, 0), at(-3, 5), at(-3, -5), at(9, 9)});
    }
  }

 private:
  ObjectId add(const Position& at, float run_rate = 1) {
    const auto id = static_cast<ObjectId>(size() + 1);
    const Pose pose{at.cell, at.origin, upright(chance_.between(0, 360))};
    scenario_.objects.push_back({id, {.pose = pose, .run_rate = run_rate}});
    return id;
  }

  void add_chasers(ObjectId runner, const std::array<Position, 4>& places) {
    for (const Position& place : places) {
      scenario_.script.add(
          {1 + chance_.below(60), 60, Command{add(place, 1.25F), formats::chase(runner)}});
    }
  }

  void add_shuttle(const Position& from, const Position& to,
                   const std::array<Position, 4>& chasers) {
    constexpr std::uint32_t leg = 90;  // ticks
    const ObjectId runner = add(from);
    const std::uint32_t start = 1 + chance_.below(30);
    const auto run_to = [&](const Position& goal) {
      return Command{runner, MoveToPosition{goal, {.walk_run_threshold = 1}}};
    };
    scenario_.script.add({start, 2 * leg, run_to(to)});
    scenario_.script.add({start + leg, 2 * leg, run_to(from)});
    add_chasers(runner, chasers);
  }

  formats::Scenario& scenario_;
  Chance chance_{3};
};

}  // namespace

formats::Scenario make_crowd(const DataFiles& files, std::uint32_t count) {
  formats::Scenario scenario{.ticks = formats::made_up_ticks};
  scenario.shapes = {{"human", must(files.shape(human_setup))}};
  const std::vector<LandblockId> ids = must(files.landblock_ids());
  for (const LandblockId id : ids) scenario.landblocks.push_back(must(files.landblock(id)));

  // `def` keeps a copy in the landblock, so it is asked of one that is then thrown away.
  const auto def_of = [&](LandblockId id) { return LandblockDef(must(files.landblock(id)).def()); };
  CrowdMaker maker(scenario);
  for (const LandblockId id : ids) {
    if (maker.size() >= count / 3) break;
    const LandblockDef def = def_of(id);
    if (def.buildings.empty()) maker.fill_dungeon(def, count / 3);
  }
  // The woods fill from the middle of the island outwards.
  std::vector<LandblockId> by_distance = ids;
  std::ranges::stable_sort(by_distance, {}, [middle = (ids.back() & 0xFF) / 2](int id) {
    return std::max(std::abs((id >> 8) - middle), std::abs((id & 0xFF) - middle));
  });
  for (const LandblockId id : by_distance) {
    if (maker.size() >= count) break;
    const LandblockDef def = def_of(id);
    const bool is_dungeon = def.buildings.empty() && !def.cells.empty();
    if (!is_dungeon && def.terrain.value().wet.none()) maker.fill_outdoors(def, count);
  }
  return scenario;
}

}  // namespace cellstep::dat::writer

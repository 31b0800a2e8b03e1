#include "dat/writer/world.hpp"

#include <algorithm>

#include "dat/writer/dungeon.hpp"
#include "dat/writer/records.hpp"
#include "math/functions.hpp"
#include "space/cell.hpp"

namespace cellstep::dat::writer {
namespace {

using namespace physics;

/// The `index`th of `parts` shares of `total`, which differ by one at most.
std::uint32_t share_of(std::uint64_t total, std::uint64_t parts, std::uint64_t index) {
  return static_cast<std::uint32_t>(total * (index + 1) / parts - total * index / parts);
}

class WorldMaker {
 public:
  WorldMaker(const WorldPlan& plan, const RecordSink& add)
      : plan_(plan),
        catalog_(plan),
        add_(add),
        dungeon_columns_((plan.dungeons - 1) / plan.side + 1) {
    for (std::uint32_t vertex = 0; vertex <= plan.side * 8; ++vertex) {
      const auto wave = [&](double step) { return sine_cosine(vertex * step).sine; };
      east_wave_.push_back(2.5 * wave(0.37) + 12 * wave(0.031));
      north_wave_.push_back(2.5 * wave(0.29) + 12 * wave(0.043));
    }
  }

  void make() {
    catalog_.write(add_);
    std::vector<LandblockId> inland;
    for (std::uint32_t n = 0; n < plan_.side * plan_.side; ++n) {
      const auto id = static_cast<LandblockId>(n / plan_.side << 8U | n % plan_.side);
      const Ground ground = n < plan_.dungeons ? Ground{} : ground_of(id);
      if (n < plan_.dungeons) add_dungeon(id, n);
      if (n >= plan_.dungeons && ground.terrain_type(40) == woodland) {
        inland.push_back(id);
      } else {
        put(id, ground_record, ground);
      }
    }
    std::uint32_t towns = 0;
    for (std::size_t index = 0; index < inland.size(); ++index) {
      Ground ground = ground_of(inland[index]);
      if (share_of(plan_.towns, inland.size(), index) > 0) add_town(inland[index], towns++, ground);
      put(inland[index], ground_record, ground);
    }
    for (const DataFile file : {DataFile::portal, DataFile::cell}) {
      add_(file, 0xFFFF0001, Packer().put(std::array{1, -1, 1}).bytes);
    }
  }

 private:
  template <class Record>
  void put(LandblockId landblock, std::size_t low, const Record& record) {
    const std::uint32_t id = cell_in(landblock, static_cast<unsigned>(low));
    add_(DataFile::cell, id, encode(id, record));
  }

  /// The island is an ellipse that fills what the dungeons leave, less a strip of sea.
  [[nodiscard]] Ground ground_of(LandblockId id) const {
    Ground ground;
    const double west = dungeon_columns_ * 8.0;
    const double side = plan_.side * 8.0;
    for (std::uint32_t vertex = 0; vertex < ground.words.size(); ++vertex) {
      const std::uint32_t x = (id >> 8U) * 8U + vertex / 9;
      const std::uint32_t y = (id & 0xFFU) * 8U + vertex % 9;
      const double u = 2 * (x - west) / (side - west) - 1;
      const double v = 2 * y / side - 1;
      const double inland = (0.95 - std::sqrt(u * u + v * v)) * side / 2;  // in cells
      const unsigned road = x % 40 == 20 || y % 40 == 20 ? 1 : 0;
      const unsigned slot = (x / 5 * 7 + y / 5 * 3) % scene_slots;
      ground.words.at(vertex) = static_cast<std::uint16_t>(
          inland > 0 ? road | woodland << 2U | slot << 11U : sea_water << 2U);
      ground.height_indexes.at(vertex) = static_cast<std::uint8_t>(
          std::clamp(2 * inland, 0.0, 30 + east_wave_[x] + north_wave_[y]));
    }
    return ground;
  }

  void add_dungeon(LandblockId id, std::uint32_t index) {
    std::uint32_t cells = plan_.largest_dungeon_cells;
    if (index > 0) {
      // Dungeons come in pairs, of which the second has what the first leaves.
      const std::uint32_t total = plan_.cells - plan_.buildings - cells;
      cells = share_of(total, plan_.dungeons - 1, index - 1);
      if (index % 2 == 1)
        spare_cells_ = index + 1 < plan_.dungeons ? chance_.below(cells * 9 / 10) : 0;
      cells = index % 2 == 1 ? cells - spare_cells_ : cells + spare_cells_;
    }
    const float linked = std::clamp(0.25F + missing_portals_ / 2000, 0.0F, 1.0F);
    const Catalog theme = plan_.themed_dungeons ? catalog_.themed(chance_) : catalog_;
    const std::vector<EnvCell> dungeon = make_dungeon(theme, cells, linked, chance_);
    for (std::size_t cell = 0; cell < dungeon.size(); ++cell) {
      constexpr float retail_portals_per_cell = 2.5423F;
      missing_portals_ +=
          retail_portals_per_cell - static_cast<float>(dungeon[cell].portals.size());
      put(id, 0x100 + cell, dungeon[cell]);
    }
    put(id, info_record, LandblockInfo{});
  }

  /// Levels one of nine cells that share no corner, and puts a house of one room in its middle.
  LandblockInfo::Building add_house(LandblockId id, std::uint32_t index, Ground& ground) {
    const std::uint32_t i = 1 + index / 3 * 2;
    const std::uint32_t j = 1 + index % 3 * 2;
    const std::uint8_t level = ground.height_indexes.at(i * 9 + j);
    for (const std::uint32_t corner : {1U, 9U, 10U})
      ground.height_indexes.at(i * 9 + j + corner) = level;
    const Vec3 middle{cell_size / 2, cell_size / 2, 2.0F * level + 0.02F};
    const std::size_t kind = chance_.below(ramp_kind);
    EnvCell room{
        .seen_outside = true,
        .environment = Catalog::house_room(kind),
        .frame = {corner_of(i * 8 + j + 1) + middle,
                  upright(90 * static_cast<float>(chance_.below(4)) + chance_.within(30))}};
    LandblockInfo::Building building{{Catalog::house_model(kind), room.frame}};
    const auto cell = static_cast<std::uint16_t>(0x100 + index);
    for (std::uint16_t side = 0; side < 4; ++side) {
      if ((room_kinds.at(kind) >> side & 1U) == 0) continue;
      building.doorways.push_back({cell, static_cast<std::int16_t>(room.portals.size())});
      room.portals.push_back({7, side, 0xFFFF});
    }
    furnish(room, catalog_, chance_);
    put(id, cell, room);
    return building;
  }

  void add_town(LandblockId id, std::uint32_t index, Ground& ground) {
    LandblockInfo info;
    for (std::uint32_t n = 0; n < share_of(plan_.buildings, plan_.towns, index); ++n) {
      info.buildings.push_back(add_house(id, n, ground));
    }
    // Statics stand on vertices, where the height is known and no house is.
    for (std::uint32_t n = 0; n < share_of(plan_.outdoor_statics, plan_.towns, index); ++n) {
      const std::uint32_t cell = n * 27 % 64;
      const float height = 2.0F * ground.height_indexes.at(cell / 8 * 9 + cell % 8);
      info.statics.push_back(
          {catalog_.any_landmark(chance_),
           {corner_of(cell + 1) + up * height, upright(chance_.between(0, 360))}});
    }
    put(id, info_record, info);
  }

  const WorldPlan& plan_;
  Catalog catalog_;
  const RecordSink& add_;
  std::uint32_t dungeon_columns_;
  std::vector<double> east_wave_;
  std::vector<double> north_wave_;
  Chance chance_{2};
  std::uint32_t spare_cells_ = 0;
  float missing_portals_ = 0;
};

}  // namespace

void make_world(const WorldPlan& plan, const RecordSink& add) { WorldMaker(plan, add).make(); }

}  // namespace cellstep::dat::writer

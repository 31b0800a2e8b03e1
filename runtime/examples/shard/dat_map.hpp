// The land of the client's data files, which a streamer publishes and withdraws.
#pragma once

#include <cstdio>
#include <string>
#include <utility>
#include <vector>

#include "map.hpp"

namespace shard {

/// The game is played on the dry land that is nearest to Holtburg, or to where that would be.
class DatMap final : public Map {
 public:
  DatMap(const std::string& folder, unsigned monsters)
      : files_(must(DataFiles::open(folder))),
        streamer_(must(Streamer::create(files_, {.withdraw_after = 5}))),
        terrain_(must(World::create({.threads = 1}))),
        ids_(must(files_.landblock_ids())),
        wanted_sites_(std::size_t{std::max(monsters / monsters_per_block, 9U)} * 64) {
    std::vector<LandblockId> nearest = ids_;
    std::stable_sort(nearest.begin(), nearest.end(), [](LandblockId a, LandblockId b) {
      return distance_from_holtburg(a) < distance_from_holtburg(b);
    });
    for (const LandblockId id : nearest) {
      if (sites_.size() >= wanted_sites_) break;
      add_sites(id);
    }
    if (sites_.empty()) throw std::runtime_error(folder + " has no dry land to play on");
  }

  /// How much of the land that the monsters want the files have, from 0 to 1.
  [[nodiscard]] double share_of_land() const {
    return std::min(1.0, static_cast<double>(sites_.size()) / static_cast<double>(wanted_sites_));
  }

  [[nodiscard]] ShapeDef human() const override { return must(files_.shape(0x02000001)); }

  [[nodiscard]] Vec3 scatter(unsigned seed) const override {
    const double golden = std::fmod(seed * 0.6180339887, 1);
    const Vec3 site = sites_[static_cast<std::size_t>(golden * static_cast<double>(sites_.size()))];
    const Vec3 unit = spread(seed);
    return {site.x + unit.x * cell_metres, site.y + unit.y * cell_metres, 0};
  }

  void start(World& world, unsigned players) override {
    for (ObjectId player = 1; player <= players; ++player) check(streamer_.follow(player));
    check(streamer_.wait(world));
    count_events();
  }

  void stream(World& world) override {
    check(streamer_.update(world));
    count_events();
  }

 private:
  static constexpr float cell_metres = 24;

  /// A real shard would spawn and despawn each landblock's monsters here.
  void count_events() {
    for (const StreamEvent& event : streamer_.events()) {
      if (event.kind == StreamEventKind::published) ++publications;
      if (event.kind == StreamEventKind::withdrawn) ++withdrawals;
      if (event.kind == StreamEventKind::failed) {
        std::fprintf(stderr, "shard: %s\n", event.error.message.c_str());
      }
    }
  }

  [[nodiscard]] float height(const Position& at) const override {
    const Result<Ground> ground = terrain_.ground_under(at);
    return ground && ground->found ? ground->height : 0;
  }

  static float distance_from_holtburg(LandblockId id) {
    const Vec3 way = offset_between({0xA9B40000}, {CellId{id} << 16U});
    return std::hypot(way.x, way.y);
  }

  /// Reads a landblock, and keeps its terrain. One that cannot be built has none.
  LandblockDef load(LandblockId id) {
    const Result<Landblock> built = files_.landblock(id);
    if (!built) return {};
    check(terrain_.publish(must(Landblock::build({.id = id, .terrain = built->def().terrain}))));
    return built->def();
  }

  /// Players run over borders, so a landblock needs all its neighbours.
  void add_sites(LandblockId id) {
    std::vector<LandblockId> around;
    for (const int step : {-257, -256, -255, -1, 1, 255, 256, 257}) {
      around.push_back(static_cast<LandblockId>(id + step));
      if (!std::binary_search(ids_.begin(), ids_.end(), around.back())) return;
    }
    const LandblockDef def = load(id);
    const Vec3 corner = offset_between({}, {CellId{id} << 16U});
    const std::size_t before = sites_.size();
    for (unsigned x = 0; x < 8; ++x) {
      for (unsigned y = 0; y < 8; ++y) {
        if (!is_open_ground(def, x, y)) continue;
        sites_.push_back({corner.x + static_cast<float>(x) * cell_metres,
                          corner.y + static_cast<float>(y) * cell_metres, 0});
      }
    }
    if (sites_.size() == before) return;
    for (const LandblockId near : around) {
      if (!terrain_.is_resident(CellId{near} << 16U)) load(near);
    }
  }

  /// Whether an outdoor cell is dry, gentle and without a building.
  static bool is_open_ground(const LandblockDef& def, unsigned x, unsigned y) {
    constexpr float max_rise = 12;  // m, from the cell's first corner to another
    if (!def.terrain) return false;
    const unsigned first = x * 9 + y;
    if (def.terrain->heights[first] == 0) return false;  // such as the unused ground of a dungeon
    for (const unsigned vertex : {first, first + 1, first + 9, first + 10}) {
      const float rise = def.terrain->heights[vertex] - def.terrain->heights[first];
      if (def.terrain->wet[vertex] || std::abs(rise) > max_rise) return false;
    }
    return std::none_of(def.buildings.begin(), def.buildings.end(), [&](const BuildingDef& built) {
      return (built.cell & 0xFFFFU) == x * 8 + y + 1;
    });
  }

  DataFiles files_;
  Streamer streamer_;
  World terrain_;  ///< the bare ground, as the simulated clients know it; it never steps
  std::vector<LandblockId> ids_;
  std::size_t wanted_sites_;
  std::vector<Vec3> sites_;  ///< the south-west corners of the outdoor cells to play in
};

}  // namespace shard

#include "formats/import/synthetic_geometry.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <unordered_map>

#include "cellstep/limits.hpp"
#include "common/failure.hpp"
#include "formats/workloads/builtin_assets.hpp"

namespace cellstep::formats {
namespace {

/// Placement looks up to 4 m around a spawn that is taken, and a body is half a metre more.
constexpr float room_margin = 5;
constexpr float room_headroom = 4;
/// Retail's spawns stand this far above their floors.
constexpr float floor_clearance = 0.005F;

using Drafts = std::map<LandblockId, LandblockDef>;

/// Shepard's inverse-distance weighting of the outdoor spawns.
class TerrainFit {
 public:
  void add(const SpawnRow& row) {
    const MapPoint point = map_point(row.pose.position());
    const Block block{static_cast<int>(point.x / landblock_metres),
                      static_cast<int>(point.y / landblock_metres)};
    // What falls stood on the ground. The rest may hang from a wall or stand on a roof.
    const bool falls = walks(row.kind) || row.kind == Kind::item;
    samples_[block].push_back({point, row.pose.origin.z - floor_clearance, falls ? 100.0 : 1.0});
    wanted_.insert(block);
    if (falls) for_each_near(block, [&](Block near) { wanted_.insert(near); });
  }

  void add_terrain_to(Drafts& drafts) {
    for (const Block& block : wanted_) {
      std::vector<Sample> near;
      for_each_near(block, [&](Block other) {
        const auto found = samples_.find(other);
        if (found != samples_.end())
          near.insert(near.end(), found->second.begin(), found->second.end());
      });
      TerrainDef& terrain =
          drafts[static_cast<LandblockId>(block.first << 8 | block.second)].terrain.emplace();
      for (int vertex = 0; vertex < 81; ++vertex) {
        terrain.heights.at(vertex) =
            height_at(block.first * 8 + vertex / 9, block.second * 8 + vertex % 9, near);
      }
    }
  }

 private:
  using Block = std::pair<int, int>;
  struct Sample {
    MapPoint point;
    double z;
    double trust;
  };

  template <class Visit>
  static void for_each_near(Block block, const Visit& visit) {
    constexpr int last = map_landblocks_across - 1;
    for (int column = std::max(0, block.first - 1); column <= std::min(last, block.first + 1);
         ++column) {
      for (int row = std::max(0, block.second - 1); row <= std::min(last, block.second + 1);
           ++row) {
        visit({column, row});
      }
    }
  }

  /// A vertex on a border is worked out once, so that its landblocks meet without a crack.
  float height_at(int i, int j, const std::vector<Sample>& near) {
    const auto [known, is_new] = heights_.try_emplace(i << 16 | j);
    if (!is_new) return known->second;
    double sum = 0;
    double weights = 0;
    for (const auto& [point, z, trust] : near) {
      const double dx = point.x - i * cell_metres;
      const double dy = point.y - j * cell_metres;
      const double squared = dx * dx + dy * dy + cell_metres;
      const double weight = trust / (squared * squared);
      sum += weight * z;
      weights += weight;
    }
    return known->second = static_cast<float>(std::round(sum / weights * 100) / 100);
  }

  std::map<Block, std::vector<Sample>> samples_;
  std::set<Block> wanted_;
  std::unordered_map<int, float> heights_;
};

struct SpawnBounds {
  Vec3 low;
  Vec3 high;

  void include(const Vec3& point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
  }
};

CellDef room_around(CellId id, const SpawnBounds& bounds) {
  const auto limited = [](float value) {
    return std::clamp(value, -limits::max_coordinate, limits::max_coordinate);
  };
  const auto below = [&](float value) { return limited(std::floor(value - room_margin)); };
  const auto above = [&](float value, float margin) { return limited(std::ceil(value + margin)); };
  const auto& [low, high] = bounds;
  MeshDef box = box_mesh(
      {below(low.x), below(low.y), limited(low.z - floor_clearance)},
      {above(high.x, room_margin), above(high.y, room_margin), above(high.z, room_headroom)},
      Facing::in);
  return {.id = id, .vertices = std::move(box.vertices), .polygons = std::move(box.polygons)};
}

}  // namespace

std::vector<Landblock> synthetic_geometry(const std::vector<SpawnRow>& rows) {
  TerrainFit fit;
  std::map<CellId, SpawnBounds> rooms;
  for (const SpawnRow& row : rows) {
    const auto& [cell, origin, rotation] = row.pose;
    if (is_indoor_cell(cell)) {
      rooms.try_emplace(cell, SpawnBounds{origin, origin}).first->second.include(origin);
    } else {
      fit.add(row);
    }
  }
  Drafts drafts;
  fit.add_terrain_to(drafts);
  for (const auto& [id, bounds] : rooms)
    drafts[landblock_of(id)].cells.push_back(room_around(id, bounds));

  std::vector<Landblock> landblocks;
  landblocks.reserve(drafts.size());
  for (auto& [id, def] : drafts) {
    def.id = id;
    landblocks.push_back(must(Landblock::build(std::move(def))));
  }
  return landblocks;
}

}  // namespace cellstep::formats

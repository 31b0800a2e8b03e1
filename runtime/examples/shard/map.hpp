// A square of flat landblocks, of which only those near a player are in the world.
#pragma once

#include <algorithm>
#include <cellstep/cellstep.hpp>
#include <cmath>
#include <span>
#include <stdexcept>
#include <vector>

namespace shard {

using namespace cellstep;

inline constexpr unsigned tick_rate = 30;

template <class T>
void check(const Result<T>& result) {
  if (!result) throw std::runtime_error(result.error().message);
}

class Map {
 public:
  static constexpr float block_metres = 192;
  static constexpr unsigned monsters_per_block = 80;

  explicit Map(unsigned monsters)
      : side_(std::max(3U, static_cast<unsigned>(std::sqrt(monsters / monsters_per_block)) + 1)),
        published_(std::size_t{side_} * side_) {}

  /// A place that depends only on `seed`, with room around it to run.
  [[nodiscard]] Vec3 scatter(unsigned seed) const {
    constexpr float margin = 64;
    const auto along = [&](double step) {
      const auto fraction = static_cast<float>(std::fmod(0.5 + seed * step, 1));
      return margin + fraction * (static_cast<float>(side_) * block_metres - 2 * margin);
    };
    return {along(0.7548776662), along(0.5698402910), 0};  // Roberts's R2 sequence
  }

  /// From metres across the whole map to a landblock and metres across that.
  static Position position(const Vec3& at) {
    return {CellId{id(index(at.x), index(at.y))} << 16U,
            {std::fmod(at.x, block_metres), std::fmod(at.y, block_metres), at.z}};
  }
  static Pose pose(const Vec3& at) { return {position(at).cell, position(at).origin}; }

  /// Publishes what the players can see, and withdraws the rest. Its monsters wait, lost.
  void stream(World& world, std::span<const Position> players) {
    const float view = Observe{}.range;
    std::vector<bool> wanted(published_.size());
    for (const Position& player : players) {
      const Vec3 at = offset_between(position({}), player);
      for (unsigned x = index(at.x - view); x <= index(at.x + view) && x < side_; ++x) {
        for (unsigned y = index(at.y - view); y <= index(at.y + view) && y < side_; ++y) {
          wanted[x * side_ + y] = true;
        }
      }
    }
    for (unsigned i = 0; i < wanted.size(); ++i) {
      if (wanted[i] == published_[i]) continue;
      const LandblockId block = id(i / side_, i % side_);
      if (wanted[i]) {
        // A real shard would read and build it on a loader thread.
        check(world.publish(*Landblock::build({.id = block, .terrain = TerrainDef{}})));
      } else {
        check(world.withdraw_landblock(block));
        ++withdrawals;
      }
    }
    published_ = wanted;
  }

  unsigned withdrawals = 0;

 private:
  static unsigned index(float metres) {
    return static_cast<unsigned>(std::max(metres, 0.0F) / block_metres);
  }
  static LandblockId id(unsigned x, unsigned y) {
    return static_cast<LandblockId>((x + 1) << 8U | (y + 1));
  }

  unsigned side_;
  std::vector<bool> published_;
};

}  // namespace shard

// Where the game is played. Points are in metres from the south-west corner of the whole map.
#pragma once

#include <algorithm>
#include <cellstep/cellstep.hpp>
#include <cmath>
#include <stdexcept>

namespace shard {

using namespace cellstep;

inline constexpr unsigned tick_rate = 30;

template <class T>
void check(const Result<T>& result) {
  if (!result) throw std::runtime_error(result.error().message);
}

/// The value of a call that the shard cannot do without.
template <class T>
T must(Result<T> result) {
  check(result);
  return *std::move(result);
}

/// The land, of which only what is near a player is in the world. The rest's monsters wait, lost.
class Map {
 public:
  static constexpr float block_metres = 192;
  static constexpr unsigned monsters_per_block = 80;

  virtual ~Map() = default;

  [[nodiscard]] virtual ShapeDef human() const = 0;
  /// A place that depends only on `seed`, with room around it to run.
  [[nodiscard]] virtual Vec3 scatter(unsigned seed) const = 0;
  /// Publishes the land around the players, whose ids run from 1, before the first tick.
  virtual void start(World& world, unsigned players) = 0;
  /// Keeps it so. Call it before each tick.
  virtual void stream(World& world) = 0;

  /// The ground under a point, as a landblock and metres across that. Any thread may call this.
  [[nodiscard]] Position position(const Vec3& at) const {
    Position found{CellId{landblock(index(at.x), index(at.y))} << 16U,
                   {std::fmod(at.x, block_metres), std::fmod(at.y, block_metres), 0}};
    found.origin.z = height(found);
    return found;
  }
  [[nodiscard]] Pose pose(const Vec3& at) const {
    const Position found = position(at);
    return {found.cell, found.origin};
  }

  unsigned publications = 0, withdrawals = 0;

 protected:
  [[nodiscard]] virtual float height(const Position& at) const = 0;

  /// Points of the unit square that spread evenly: Roberts's R2 sequence.
  static Vec3 spread(unsigned seed) {
    const auto along = [&](double step) {
      return static_cast<float>(std::fmod(0.5 + seed * step, 1));
    };
    return {along(0.7548776662), along(0.5698402910), 0};
  }
  static unsigned index(float metres) {
    return static_cast<unsigned>(std::max(metres, 0.0F) / block_metres);
  }
  static LandblockId landblock(unsigned column, unsigned row) {
    return static_cast<LandblockId>(column << 8U | row);
  }
};

}  // namespace shard

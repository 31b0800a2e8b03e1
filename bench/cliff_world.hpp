// What the cliff benchmarks share. A cliff is a scene in which one player or one command could
// stall a shard, so its row's time is that of its worst tick.
#pragma once

#include <benchmark/benchmark.h>

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>

#include "cellstep/world.hpp"
#include "formats/workloads/python_random.hpp"

namespace cellstep::bench {

/// A world on one thread that tracks changes, with flat land for 4 landblocks around the origin.
/// Everything throws `Failure`.
class CliffWorld {
 public:
  /// Gives the commands of a tick, which it takes by its number, counting from 0.
  using Commands = std::function<void(std::uint32_t)>;

  CliffWorld();

  /// A pose on the flat land, in the coordinates of its middle landblock.
  [[nodiscard]] static Pose at(float x, float y, float z = 0);
  [[nodiscard]] static Landblock flat_landblock(std::uint32_t id);

  [[nodiscard]] float between(float least, float most);
  [[nodiscard]] ShapeId define_ball(float radius);
  void apply(ObjectId id, const Command::Action& action);
  /// Gives a command to each of the objects 1 to `count`.
  void apply_to_first(std::uint32_t count, const Command::Action& action);
  /// Spawns an object that faces anywhere, and fails unless it finds a place.
  void spawn(ObjectId id, Pose pose, Kind kind, ShapeId shape);
  /// Spawns the players 1 to `count`, in a square about a point of the flat land.
  void spawn_players(std::uint32_t count, float gap, float x, float y);
  /// Makes the objects 1 to `count` walk in circles.
  void walk_in_circles(std::uint32_t count);

  /// Runs ticks that only set the scene.
  void warm_up(std::uint32_t ticks);
  /// Runs and times ticks, commands included. `stage` names them if one turns out the worst.
  void measure(const std::string& stage, std::uint32_t ticks, const Commands& commands = {});
  void report(benchmark::State& state) const;

  World world;
  ShapeId human;
  formats::PythonRandom random{1};

 private:
  double worst_s_ = 0;
  double total_s_ = 0;
  std::uint32_t ticks_ = 0;
  std::size_t worst_output_ = 0;
  std::string worst_stage_;
};

/// Builds a scene of some size, and measures it.
using Cliff = void (*)(CliffWorld&, std::uint32_t size);

/// Adds the row `cliff/NAME/SIZE` for each size. Two sizes show how the cost grows.
void register_cliff(const std::string& name, Cliff cliff,
                    std::initializer_list<std::int64_t> sizes);

}  // namespace cellstep::bench

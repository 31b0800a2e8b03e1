// Worlds for the tests of queries, visibility and the camera.
#pragma once

#include <random>
#include <vector>

#include "cellstep/cellstep.hpp"
#include "math/vector.hpp"
#include "support/near.hpp"
#include "support/scenes.hpp"

namespace cellstep::stage {

using physics::operator+;
using physics::operator-;
using physics::operator*;
using scenes::first_cell;
using scenes::first_room;

inline constexpr std::array<unsigned, 5> thread_counts{1, 2, 3, 8, 16};

/// A world that remembers what it was given. Whatever fails throws.
struct Stage {
  explicit Stage(unsigned threads = 1, std::uint32_t largest_batch = 128);

  void publish(const LandblockDef& def);
  ShapeId define(const ShapeDef& def);
  Outcome apply(ObjectId id, const Command::Action& action);
  void spawn(ObjectId id, const ShapeDef& shape, const Pose& pose, Kind kind = Kind::creature,
             Flags with = {});
  void step(int ticks = 1);

  World world;
  std::vector<LandblockDef> landblocks;
  std::vector<ShapeDef> shapes;
};

/// Its draws are the same with any standard library.
class Dice {
 public:
  explicit Dice(unsigned seed) : bits_(seed) {}
  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(bits_() >> 8U) / 0x1p24F;
  }
  unsigned below(std::size_t count) { return static_cast<unsigned>(bits_() % count); }
  Vec3 within(const Vec3& low, const Vec3& high) {
    return {between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
  }

 private:
  std::mt19937 bits_;
};

// A province is four hilly landblocks, with a house of two rooms that is open to the west, and a
// dungeon of the next landblock that lies right through the house.

inline constexpr CellId porch = first_room;
inline constexpr CellId back_room = first_room + 1;
inline constexpr CellId first_vault = 0xAAB40100;
inline constexpr unsigned vault_count = 6;

inline bool in_dungeon(CellId cell) { return cell - first_vault < vault_count; }

/// Publishes a province, and spawns the ids from 1 to `objects` in it.
void build_province(Stage& stage, Dice& dice, ObjectId objects);
/// A point a little above the ground or a floor, often in or near the house.
Position somewhere(const Stage& stage, Dice& dice);
/// Spawns a creature, which sets off somewhere, or some scenery.
void spawn_something(Stage& stage, Dice& dice, ObjectId id, const Position& place);

}  // namespace cellstep::stage

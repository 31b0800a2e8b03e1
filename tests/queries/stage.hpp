// Worlds for the tests of queries, visibility and the camera.
#pragma once

#include <vector>

#include "cellstep/cellstep.hpp"
#include "math/vector.hpp"
#include "support/chance.hpp"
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

using test::Chance;

// A province is four hilly landblocks, with a house of two rooms that is open to the west, and a
// dungeon of the next landblock that lies right through the house.

inline constexpr CellId porch = first_room;
inline constexpr CellId back_room = first_room + 1;
inline constexpr CellId first_vault = 0xAAB40100;
inline constexpr unsigned vault_count = 6;

inline bool in_dungeon(CellId cell) { return cell - first_vault < vault_count; }

/// Publishes a province, and spawns the ids from 1 to `objects` in it.
void build_province(Stage& stage, Chance& chance, ObjectId objects);
/// A point a little above the ground or a floor, often in or near the house.
Position somewhere(const Stage& stage, Chance& chance);
/// Spawns a creature, which sets off somewhere, or some scenery.
void spawn_something(Stage& stage, Chance& chance, ObjectId id, const Position& place);

}  // namespace cellstep::stage

// Under shard rules, no move goes on for ever.
#include <gtest/gtest.h>

#include <map>

#include "common/failure.hpp"
#include "formats/workloads/animate.hpp"
#include "support/lockstep.hpp"
#include "support/random_world.hpp"
#include "support/scenes.hpp"
#include "support/slow_build.hpp"

namespace cellstep::test {
namespace {

std::vector<ObjectId> movers_of(const World& world) {
  std::vector<ObjectId> ids = world.object_ids();
  std::erase_if(ids, [&](ObjectId id) { return !world.object(id)->moving_to; });
  return ids;
}

/// Despawns all that is not moving or sought, and lets the movers run: a host may pause them.
void take_obstacles_away(World& world) {
  const std::vector<ObjectId> movers = movers_of(world);
  for (const ObjectId id : world.object_ids()) {
    must(world.apply({id, SetViewer{false}}));
    if (!std::ranges::binary_search(movers, id) && world.voyeurs(id).empty()) {
      must(world.apply({id, Despawn{}}));
    } else {
      must(world.apply({id, SetFlags{.without = {Flag::frozen}}}));
      must(world.apply({id, Wake{}}));
    }
  }
}

TEST(ShardRules, EveryMoveOfARandomWorldEnds) {
  constexpr double patience = 3600;  // s; some creep at a few centimetres a second
  std::size_t moves = 0;
  for (std::uint64_t seed = 1; seed <= (slow_build ? 20 : 200); ++seed) {
    formats::Scenario scenario = random_scenario(seed);
    scenario.rules = Rules::shard;
    World world = make_world(scenario, {"", jobs::make_executor(1)});
    formats::ScenarioRunner runner(scenario, world, {});
    while (world.tick() < scenario.ticks) must(runner.play_tick());
    take_obstacles_away(world);
    moves += movers_of(world).size();
    for (const double end = world.time() + patience; !movers_of(world).empty();) {
      ASSERT_LT(world.time(), end) << "seed " << seed << ", object " << movers_of(world)[0];
      must(world.advance(2));
    }
  }
  EXPECT_GT(moves, slow_build ? 30U : 300U);
}

/// How many of 49 movers arrive, each of which is held up by doors for as long as 40 s.
int arrivals_past_doors(Rules rules, std::uint64_t seed) {
  Chance chance(seed);
  World world = must(World::create({.threads = 1, .rules = rules}));
  must(world.publish(must(Landblock::build(scenes::flat_ground()))));
  const ShapeId human = must(world.define_shape(scenes::human()));
  const ShapeId door =
      must(world.define_shape({.mesh = scenes::solid_box({-3, -0.1F, 0}, {3, 0.1F, 3})}));
  must(world.define_motion_table(must(MotionTable::build(formats::human_table()))));
  std::multimap<std::uint64_t, Command> openings;
  for (ObjectId n = 0; n < 49; ++n) {
    const Vec3 middle{static_cast<float>(n % 7 + 1) * 24,
                      static_cast<float>(n - n % 7 + 7) / 7 * 24, 20};
    const float heading = chance.between(0, 360);
    const auto pose_at = [&](float right, float ahead, float turn) {
      using physics::operator+;
      return Pose{scenes::first_cell, middle + physics::rotate(upright(heading), {right, ahead, 0}),
                  upright(heading + turn)};
    };
    const ObjectId mover = 1 + 3 * n;
    must(world.apply({mover, Spawn{{human, pose_at(0, -5, 0)}, n % 2 * formats::human_table_id}}));
    must(world.apply(
        {mover, MoveToPosition{pose_at(0, 6, 0).position(), {.can_charge = chance.one_in(2)}}}));
    const float wedge = chance.among({0.0F, 20.0F, 40.0F});
    for (const ObjectId leaf : {mover + 1, mover + 2}) {
      const float side = leaf == mover + 1 ? -1 : 1;
      must(world.apply({leaf, Spawn{{door, pose_at(2 * side, 0, side * wedge), Kind::storage}}}));
      openings.emplace(90 + chance.below(1110), chance.one_in(2)
                                                    ? Command{leaf, Despawn{}}
                                                    : Command{leaf, SetFlags{{Flag::ethereal}}});
    }
  }
  int arrivals = 0;
  while (world.tick() < 1500) {
    for (auto [next, end] = openings.equal_range(world.tick()); next != end; ++next)
      must(world.apply(next->second));
    must(world.step());
    for (const Event& event : world.events()) {
      const auto* done = event.as<MoveDone>();
      arrivals += done != nullptr && done->result == MoveResult::ok ? 1 : 0;
    }
  }
  return arrivals;
}

TEST(ShardRules, AMoverArrivesOnceItsObstaclesAreGone) {
  for (std::uint64_t seed = 1; seed <= (slow_build ? 1 : 8); ++seed) {
    EXPECT_EQ(arrivals_past_doors(Rules::shard, seed), 49) << "seed " << seed;
  }
  EXPECT_LT(arrivals_past_doors(Rules::retail, 1), 40);
}

}  // namespace
}  // namespace cellstep::test

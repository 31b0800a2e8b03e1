// A motion cache is a cache, so these scenes let walkers motion cache for long, and then change
// what it holds.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "cellstep/limits.hpp"
#include "common/failure.hpp"
#include "support/chance.hpp"
#include "support/lockstep.hpp"
#include "support/scenes.hpp"

namespace cellstep::test {
namespace {

constexpr ObjectId walkers = 60;

/// Where four landblocks meet, near enough to several cell edges and to a house.
Position somewhere(Chance& chance) {
  return {CellId{scenes::home} << 16U, {chance.between(160, 198), chance.between(160, 198), 20.1F}};
}

std::vector<Landblock> plain_with_a_house() {
  std::vector<Landblock> landblocks;
  for (const unsigned step : {0x000U, 0x001U, 0x100U, 0x101U}) {
    LandblockDef def = scenes::flat_ground(static_cast<LandblockId>(scenes::home + step));
    if (step == 0) {  // its walls are on two edges of its cell
      def.buildings.push_back({0xA9B40037, scenes::solid_box({162, 162, 19}, {168, 168, 24})});
    }
    landblocks.push_back(must(Landblock::build(def)));
  }
  return landblocks;
}

Command::Action any_order(Chance& chance) {
  const ObjectId other = chance.below(walkers) + 1;
  const MoveOptions options{.distance = chance.between(0, 3),
                            .min_distance = chance.among({0.0F, 25.0F}),
                            .fail_distance = chance.among(
                                {5.0F, MoveOptions{}.fail_distance, MoveOptions{}.fail_distance}),
                            .sticky = chance.one_in(2),
                            .move_away = chance.one_in(4),
                            .move_towards = !chance.one_in(4),
                            .use_spheres = chance.one_in(2)};
  const std::vector<Command::Action> orders{
      MoveToObject{other, options},
      MoveToObject{other, options},
      MoveToPosition{somewhere(chance), options},
      MoveToPosition{somewhere(chance), options},
      TurnToObject{other},
      StickTo{other},
      HoldMotions{Motion::run, Motion::sidestep_left, Motion::turn_right},
      StartAction{1, 0.5F},
      SetRunRate{chance.between(0.5F, 3)},
      SetVelocity{chance.vector(3)},
      AddDetector{1, 3}};
  return chance.among(orders);
}

formats::Scenario long_walks(std::uint64_t seed, std::uint32_t first_tick, std::uint32_t ticks) {
  Chance chance(seed);
  ShapeDef stooped = scenes::human();
  stooped.spheres[0].center.y = -0.3F;
  stooped.spheres[1].center.y = 0.6F;
  formats::Scenario scenario{
      .ticks = first_tick + ticks,
      .landblocks = plain_with_a_house(),
      .shapes = {{"ball", scenes::ball(0.4F)}, {"human", scenes::human()}, {"stooped", stooped}}};
  for (ObjectId id = 1; id <= walkers; ++id) {
    const Position at = somewhere(chance);
    scenario.objects.push_back({id, {ShapeId{id % 3}, {at.cell, at.origin}}});
    for (std::uint32_t tick = chance.below(30); tick < ticks; tick += 20 + chance.below(120)) {
      scenario.script.add({first_tick + tick, 0, Command{id, any_order(chance)}});
    }
  }
  for (ObjectId id = walkers + 1; id <= walkers + 10; ++id) {
    scenario.objects.push_back({id, {{}, {scenes::first_cell, {1, 1, 21}}, Kind::corpse}});
    const std::uint32_t tick = first_tick + chance.below(ticks);
    scenario.script.add({tick, 0, Command{id, Attach{chance.below(walkers) + 1, {0, 1, 1}}}});
  }
  return scenario;
}

void expect_the_oracle(const formats::Scenario& scenario) {
  std::vector<Rig> rigs;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets())
    rigs.push_back({hwy::TargetName(target), jobs::make_executor(1), {}, target});
  Lockstep lockstep(scenario, rigs);
  EXPECT_EQ(lockstep.play_until(scenario.ticks), "");
  EXPECT_GT(lockstep.runners[0].player->totals().path_m, 300);
}

void add_pause(formats::Scenario& scenario, std::uint32_t tick, double seconds) {
  scenario.script.add({tick, 0, formats::HostCommand{formats::Advance{seconds}}});
}

TEST(MotionCache, LongWalksAgreeWithTheOracle) {
  for (const std::uint64_t seed : {1U, 2U, 3U}) expect_the_oracle(long_walks(seed, 1, 400));
}

TEST(MotionCache, TimersSurviveTheWrapOfStamps) {
  constexpr std::uint32_t days = 48;
  constexpr double wrap = 0x1p32 / 1024;
  formats::Scenario scenario = long_walks(4, days + 2, 300);
  for (std::uint32_t day = 1; day <= days; ++day) add_pause(scenario, day, limits::max_duration);
  add_pause(scenario, days + 1, wrap - days * 86'400.0 - detail::WorldClock{}.base - 5);
  expect_the_oracle(scenario);
}

TEST(MotionCache, TimersRunOutInAPauseOfAMonth) {
  formats::Scenario scenario = long_walks(5, 1, 300);
  for (std::uint32_t day = 0; day < 30; ++day) add_pause(scenario, 150 + day, limits::max_duration);
  expect_the_oracle(scenario);
}

}  // namespace
}  // namespace cellstep::test

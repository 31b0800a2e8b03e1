// The built-in motion table, and giving it to the creatures of a scene.
#include <gtest/gtest.h>

#include "formats/report/measure.hpp"
#include "formats/workloads/animate.hpp"
#include "formats/workloads/workload.hpp"
#include "scenes.hpp"

namespace cellstep::formats {
namespace {

Scenario with_animation(Result<Scenario> plain) {
  Scenario scenario = must(std::move(plain));
  animate(scenario);
  return scenario;
}

TEST(HumanTable, CoversItsSpeedsAsPlayed) {
  Stage stage(with_animation(
      scenario_from(meadow_doing(R"({"tick": 1, "object": 1, "do": "motion", "forward": "walk"},
                      {"tick": 1, "object": 2, "do": "motion", "forward": "run"})"))));
  stage.play_to(30);
  const std::array from{stage.object(1).pose.origin.y, stage.object(2).pose.origin.y};
  stage.play_to(150);
  EXPECT_NEAR(stage.object(1).pose.origin.y - from[0], 4 * 2.602, 0.001);
  EXPECT_NEAR(stage.object(2).pose.origin.y - from[1], 4 * 4, 0.001);

  const MotionTable& table = stage.scenario.motion_tables.at(0);
  EXPECT_FLOAT_EQ(table.speeds().sidestep, 1.25F);
  EXPECT_FLOAT_EQ(table.speeds().turn, 1.5F);
  EXPECT_TRUE(table.timing(motions::falling));
  EXPECT_FLOAT_EQ(must(table.timing(motions::dead)).length, 1);
}

TEST(Animate, ReachesCreaturesAndPlayersAndTheirActions) {
  const std::string spawn =
      R"({"tick": 1, "do": "spawn", "shape": "human", "cell": "0xA9B40000", "origin": )";
  Stage stage(with_animation(scenario_from(
      meadow_doing(R"({"tick": 10, "object": 3, "do": "start_action", "duration": 5},)" + spawn +
                   R"([50, 10, 20], "object": 3, "kind": "player"},)" + spawn +
                   R"([70, 10, 20], "object": 4, "kind": "item"})"))));
  int blows = 0;
  for (std::uint32_t tick = 1; tick <= 40; ++tick) {
    stage.play_to(tick);
    for (const Event& event : stage.world.events()) {
      if (event.object == 3 && event.kind() == EventKind::animation_hook) ++blows;
    }
  }
  EXPECT_EQ(blows, 1);
  EXPECT_EQ(stage.world.motion_state(1).value().table, human_table_id);
  EXPECT_FALSE(stage.world.motion_state(4));
}

TEST(Animate, LeavesAloneTheTablesThatAreThere) {
  Scenario scenario = with_animation(scenario_from(meadow_doing("")));
  EXPECT_EQ(text_of(with_animation(scenario)), text_of(scenario));
  scenario.objects[1].motion_table = 0;
  animate(scenario);
  EXPECT_EQ(scenario.objects[0].motion_table, human_table_id);
  EXPECT_EQ(scenario.objects[1].motion_table, human_table_id + 1);
  EXPECT_EQ(scenario.motion_tables.at(1).id(), human_table_id + 1);
}

TEST(Animate, KeepsEveryWorkloadBusyAndFitForAFile) {
  for (const std::string_view name : workload_names) {
    SCOPED_TRACE(name);
    Stage made(with_animation(make_workload(name, 60)));
    Stage read(scenario_from(text_of(made.scenario)));
    EXPECT_EQ(take_census(made.world).resident, made.scenario.objects.size());
    made.play_to(130);
    read.play_to(130);
    EXPECT_EQ(made.player.totals().skipped + made.player.totals().failed, 0U);
    EXPECT_GT(made.player.totals().path_m, 1);
    EXPECT_EQ(read.world.hash(), made.world.hash());
  }
}

}  // namespace
}  // namespace cellstep::formats

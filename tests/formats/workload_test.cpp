#include "formats/workloads/workload.hpp"
#include "support/slow_build.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

#include "formats/report/measure.hpp"
#include "formats/workloads/python_random.hpp"
#include "scenes.hpp"

namespace cellstep::formats {
namespace {

class Workload : public testing::TestWithParam<std::string_view> {};

TEST_P(Workload, PlacesExactlyItsObjectsAndKeepsThemBusy) {
  for (const std::uint32_t objects : {1U, 7U, 203U}) {
    Stage stage(make_workload(GetParam(), objects));
    const std::size_t placed = stage.scenario.objects.size();
    EXPECT_EQ(take_census(stage.world).resident, placed);
    EXPECT_TRUE(placed == objects || GetParam() == "shard");
    stage.play_to(130);
    EXPECT_EQ(stage.player.totals().skipped + stage.player.totals().failed, 0U);
    EXPECT_GT(stage.player.totals().path_m, 1);
    EXPECT_EQ(stage.player.totals().target_updates > 0, placed > 1);
  }
}

TEST_P(Workload, DependsOnItsSeedAloneAndSurvivesAFile) {
  const std::string text = text_of(must(make_workload(GetParam(), 60)));
  EXPECT_TRUE(text == text_of(must(make_workload(GetParam(), 60, 1))));
  EXPECT_FALSE(text == text_of(must(make_workload(GetParam(), 60, 2))));
  Stage made(make_workload(GetParam(), 60));
  Stage read(scenario_from(text));
  made.play_to(100);
  read.play_to(100);
  EXPECT_EQ(read.world.hash(), made.world.hash());
}

INSTANTIATE_TEST_SUITE_P(Each, Workload, testing::ValuesIn(workload_names),
                         [](const auto& test) { return std::string(test.param); });

TEST(Workloads, TheDungeonsDoorsLetItsRunnersThrough) {
  Stage stage(make_workload("dungeon", 20), {});
  std::set<CellId> visited;
  for (std::uint32_t tick = 1; tick <= 300; ++tick) {
    stage.play_to(tick);
    visited.insert(stage.world.object(1)->pose.cell);
  }
  EXPECT_EQ(visited, (std::set<CellId>{0x102, 0x103, 0x104}));
}

// The totals are those of GDLE's physics on the same kind of scene, for each 10,000 objects.
TEST(Workloads, FieldDoesTheWorkOfTheReferencePort) {
  Stage stage(make_workload("field", 2000), {});
  stage.play_to(300);
  const Totals& totals = stage.player.totals();
  EXPECT_NEAR(static_cast<double>(totals.target_updates) * 5 / 129'691, 1, 0.02);
  EXPECT_NEAR(static_cast<double>(totals.moves_done) * 5 / 29'186, 1, 0.02);
  EXPECT_NEAR(totals.path_m / 2000 / 28.40, 1, 0.02);
}

TEST(Workloads, TheOthersDoTooAtFullSize) {
  if (test::slow_build) GTEST_SKIP() << "too large for this build";
  struct Reference {
    const char* name;
    std::uint32_t objects;
    double updates, moves, path, tolerance;
  };
  for (const auto& [name, objects, updates, moves, path, tolerance] :
       {Reference{"siege", 5000, 104'412, 19'896, 25.21, 0.05},
        Reference{"churn", 10'000, 115'001, 28'531, 14.86, 0.02},
        Reference{"hub", 10'000, 189'981, 0, 0, 0.02},
        Reference{"idle", 100'000, 12'867, 2906, 0.283, 0.02}}) {
    SCOPED_TRACE(name);
    Stage stage(make_workload(name, objects), {});
    stage.play_to(300);
    const Totals& totals = stage.player.totals();
    EXPECT_NEAR(static_cast<double>(totals.target_updates), updates, updates * tolerance);
    EXPECT_NEAR(static_cast<double>(totals.moves_done), moves, moves * tolerance);
    EXPECT_NEAR(totals.path_m / objects, path, path > 0 ? path * tolerance : 0.01);
  }
}

TEST(Workloads, DungeonMobsPassThroughDoorsAndStayInside) {
  Stage stage(make_workload("dungeon", 40));
  std::set<CellId> visited;
  for (std::uint64_t tick = 1; tick <= 300; ++tick) {
    stage.play_to(tick);
    ASSERT_EQ(take_census(stage.world).resident, 40U) << "tick " << tick;
    visited.insert(stage.object(2).pose.cell);
  }
  EXPECT_GE(visited.size(), 4U);
}

TEST(Workloads, StreamingLosesCrowdsAndFindsThemAgain) {
  Stage stage(make_workload("streaming", 100));
  while (take_census(stage.world).lost == 0 && stage.world.tick() < 130)
    stage.play_to(stage.world.tick() + 1);
  EXPECT_GT(take_census(stage.world).lost, 90U);
  stage.play_to(stage.world.tick() + 30);
  EXPECT_EQ(take_census(stage.world).lost, 0U);
}

TEST(Workloads, ShardHasPacksOfFiveMostlyIndoorsAndSceneryOnTop) {
  const Scenario scenario = must(make_workload("shard", 1003));
  std::map<Kind, int> indoors;
  std::map<Kind, int> outdoors;
  for (const InitialObject& object : scenario.objects) {
    ++(is_indoor_cell(object.def.pose.cell) ? indoors : outdoors)[object.def.kind];
  }
  using Counts = std::map<Kind, int>;
  EXPECT_EQ(indoors, (Counts{{Kind::creature, 686}, {Kind::player, 14}, {Kind::scenery, 140}}));
  EXPECT_EQ(outdoors, (Counts{{Kind::creature, 294}, {Kind::player, 6}, {Kind::scenery, 180}}));
}

TEST(Workloads, ShardsPlayersSeeReportAndShootWhileItsMonstersDetect) {
  Stage stage(make_workload("shard", 200));
  std::set<EventKind> raised;
  std::size_t sightings = 0;
  std::size_t most_objects = 0;
  for (std::uint64_t tick = 1; tick <= 130; ++tick) {
    stage.play_to(tick);
    for (const Event& event : stage.world.events()) raised.insert(event.kind());
    sightings += stage.world.sightings().size();
    most_objects = std::max(most_objects, stage.world.object_count());
  }
  EXPECT_GT(sightings, 0U);
  EXPECT_TRUE(raised.contains(EventKind::client_moved));
  EXPECT_TRUE(raised.contains(EventKind::detection));
  EXPECT_GT(most_objects, stage.scenario.objects.size());  // by the arrows
}

TEST(PythonRound, GoesByTheExactValueAndSendsTiesToEven) {
  EXPECT_EQ(python_round(2.675, 2), 2.67);  // stored as 2.67499...
  EXPECT_EQ(python_round(0.125, 2), 0.12);
  EXPECT_EQ(python_round(0.375, 2), 0.38);
  EXPECT_EQ(python_round(-41.2346, 3), -41.235);
}

TEST(Workloads, RefuseBadRequests) {
  EXPECT_EQ(make_workload("feild", 5).error().message,
            R"(unknown workload "feild"; did you mean "field"?)");
  EXPECT_FALSE(make_workload("field", 0));
  EXPECT_FALSE(make_workload("field", ~0U));
}

}  // namespace
}  // namespace cellstep::formats

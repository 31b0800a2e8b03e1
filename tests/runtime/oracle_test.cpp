// The promise: however a tick is run, it gives the oracle's state and events.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "common/failure.hpp"
#include "dat/writer/crowd.hpp"
#include "dat/writer/world.hpp"
#include "formats/workloads/animate.hpp"
#include "formats/workloads/workload.hpp"
#include "support/difference.hpp"
#include "support/lockstep.hpp"
#include "support/source_folder.hpp"

namespace cellstep::test {
namespace {

using testing::HasSubstr;

std::vector<Rig> every_rig() {
  std::vector<Rig> rigs{
      {"1 thread", jobs::make_executor(1)},
      {"2 stealing threads", jobs::make_executor(2), {.largest_batch = 32, .objects_per_job = 16}},
      {"2 threads", jobs::make_thread_executor(2), {.objects_per_job = 1, .jobs_per_thread = 1}},
      {"3 threads", jobs::make_thread_executor(3), {.largest_batch = 65, .objects_per_job = 1}},
      {"8 threads", jobs::make_thread_executor(8), fine_grained},
      {"16 threads", jobs::make_thread_executor(16), {17, 5, 2}},
      {"3 stealing threads, in reverse",
       jobs::make_thread_executor(3, jobs::Sharing::stealing),
       {.largest_batch = 16, .objects_per_job = 4, .max_in_cache = 1}},
      {"shuffled jobs", make_shuffling_executor(5, 1), fine_grained},
      {"shuffled pairs", make_shuffling_executor(16, 2), {2, 1, 32}}};
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets())
    rigs.push_back({hwy::TargetName(target), jobs::make_executor(1), {}, target});
  return rigs;
}

class OracleWorkload : public testing::TestWithParam<std::string_view> {};

TEST_P(OracleWorkload, EveryRigAgreesOnEveryTick) {
  const bool few_move = GetParam() == "idle";
  const formats::Scenario scenario = must(formats::make_workload(GetParam(), few_move ? 900 : 300));
  Lockstep lockstep(scenario, every_rig());
  ASSERT_EQ(lockstep.play_until(130), "");

  for (const Lockstep::Runner& runner : lockstep.runners) {
    EXPECT_GT(runner.player->totals().path_m, 10);
    if (runner.rig.name == "8 threads") {
      EXPECT_GE(runner.max_threads, few_move ? 2U : 8U);
    }
  }
}

TEST_P(OracleWorkload, SoTheyDoWhenItIsAnimatedUnderShardRules) {
  formats::Scenario scenario = must(formats::make_workload(GetParam(), 150));
  formats::animate(scenario);
  scenario.rules = Rules::shard;
  Lockstep lockstep(scenario, every_rig());
  ASSERT_EQ(lockstep.play_until(70), "");
  lockstep.restore(lockstep.runners[0], every_rig()[3]);
  ASSERT_EQ(lockstep.play_until(130), "");
  EXPECT_GT(lockstep.runners[1].player->totals().path_m, 5);
}

INSTANTIATE_TEST_SUITE_P(All, OracleWorkload, testing::ValuesIn(formats::workload_names),
                         [](const auto& test) { return std::string(test.param); });

TEST(Oracle, EveryRigAgreesOnTheConformanceCases) {
  const std::vector<Rig> rigs = every_rig();
  int cases = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(source_folder() / "tests/conformance/cases")) {
    if (file.path().extension() != ".json") continue;
    const formats::Scenario scenario = must(formats::load_scenario(file.path()));
    EXPECT_EQ(Lockstep(scenario, rigs).play_until(scenario.ticks), "") << file.path();
    ++cases;
  }
  EXPECT_GT(cases, 0);
}

TEST(Oracle, EveryRigAgreesAmongTheTreesHousesAndDungeonsOfDataFiles) {
  dat::writer::Records records;
  dat::writer::make_world({.towns = 15, .buildings = 60, .outdoor_statics = 330, .cells = 208},
                          records.sink());
  const formats::Scenario scenario =
      dat::writer::make_crowd(must(DataFiles::from_records(records.source())), 400);
  Lockstep lockstep(scenario, every_rig());
  ASSERT_EQ(lockstep.play_until(90), "");  // before the runners turn back

  const Lockstep::Runner& runner = lockstep.runners.front();
  int in_dungeons = 0;
  int in_houses = 0;
  for (const ObjectId id : runner.world.object_ids()) {
    const Pose pose = runner.world.object(id)->pose;
    if (physics::is_room(pose.cell)) ++(pose.origin.z < 0 ? in_dungeons : in_houses);
  }
  EXPECT_GT(runner.world.object_ids().size(), 390U);
  EXPECT_GT(in_dungeons, 100);
  EXPECT_GT(in_houses, 3);

  ASSERT_EQ(lockstep.play_until(180), "");
  EXPECT_GT(runner.player->totals().path_m, 400 * 5);
}

// Watching, mail and publishing are only shared out when there are thousands of objects.
TEST(Oracle, AgreesWhereEveryPhaseIsSharedOut) {
  const formats::Scenario scenario = must(formats::make_workload("field", 2300));
  Lockstep lockstep(scenario, {{"16 threads", jobs::make_thread_executor(16)},
                               {"shuffled jobs", make_shuffling_executor(3, 3)}});
  ASSERT_EQ(lockstep.play_until(20), "");
  EXPECT_GE(lockstep.runners[0].max_threads, 8U);
}

TEST(Oracle, ADifferenceNamesTheObjectAndTheField) {
  const formats::Scenario scenario = must(formats::make_workload("field", 20));
  Lockstep lockstep(scenario, {{"meddled with", jobs::make_executor(1)}});
  ASSERT_EQ(lockstep.play_until(2), "");
  ASSERT_TRUE(lockstep.runners[0].world.apply({7, SetUserValue{5}}));
  EXPECT_EQ(lockstep.play_tick(), "tick 3, meddled with: object 7: user_value is 5, not 0");
}

TEST(Oracle, EventsAreComparedToTheBit) {
  const std::vector<Event> plain{{4, TargetUpdate{}}};
  const std::vector<Event> signed_zero{{4, TargetUpdate{.direction = {0, 0, -0.0F}}}};
  EXPECT_EQ(event_difference(plain, plain), "");
  EXPECT_THAT(event_difference(plain, signed_zero), HasSubstr("direction.z is -0, not 0"));
  EXPECT_THAT(event_difference(plain, {}), HasSubstr("kind 0 of object 4 is missing"));
}

}  // namespace
}  // namespace cellstep::test

#include <gmock/gmock.h>

#include "formats/report/measure.hpp"
#include "formats/report/profile.hpp"
#include "formats/report/trace.hpp"
#include "scenes.hpp"

namespace cellstep::formats {
namespace {

using testing::HasSubstr;

std::string last_tick_of(const World& world) {
  TextOutput trace;
  must(write_trace_tick(world, trace));
  return trace.text();
}

TEST(Schedule, GivesEachTicksCommandsInFileOrderFromAnyTick) {
  Script script;
  for (ObjectId id = 0; id < 200; ++id) script.add({id * 7 % 23 + 1, id % 6, Command{id, Wake{}}});
  Schedule schedule(script);
  for (const std::uint32_t first : {1U, 1000U, 17U, 17U}) {
    for (std::uint32_t tick = first; tick < first + 40; ++tick) {
      std::vector<ObjectId> expected;
      for (ObjectId id = 0; id < script.size(); ++id) {
        const auto [start, every] = script.timing(id);
        if (tick == start || (tick > start && every > 0 && (tick - start) % every == 0))
          expected.push_back(id);
      }
      std::vector<ObjectId> due;
      for (const Command& command : schedule.at(tick).commands) due.push_back(command.object);
      ASSERT_EQ(due, expected) << "tick " << tick;
    }
  }
}

TEST(ScenarioRunner, CountsSkippedCommandsAndTracesABadSpawnAsAPlacement) {
  const std::string spawn =
      R"("do": "spawn", "shape": "human", "cell": "0xA9B40001", "origin": [5, 5, 20]})";
  Stage stage(scenario_from(meadow_doing(R"({"tick": 1, "object": 9, "do": "wake", "every": 2},)"
                                         R"({"tick": 5, "object": 2, )" +
                                         spawn + R"(, {"tick": 5, "object": 0, )" + spawn)));
  EXPECT_THAT(last_tick_of(stage.world), testing::Not(HasSubstr("event")));
  stage.play_to(1);
  EXPECT_THAT(last_tick_of(stage.world), testing::Not(HasSubstr("spawned")));
  stage.play_to(5);
  EXPECT_EQ(stage.player.totals().skipped, 3U);
  EXPECT_EQ(stage.player.totals().failed, 2U);
  for (const std::string id : {"0", "2"}) {
    EXPECT_THAT(last_tick_of(stage.world),
                HasSubstr(R"("object":)" + id + R"(,"event":"placed","result":"invalid_args")"));
  }
}

TEST(ScenarioRunner, ReportsAnObjectThatCannotBePlaced) {
  std::string text =
      replaced(meadow_doing(""), R"("shapes": {)",
               R"("shapes": {"rock": {"cylinders": [{"radius": 9, "height": 3}]}, )");
  text = replaced(
      text, R"("objects": [)",
      R"("objects": [{"id": 7, "shape": "rock", "kind": "static", "cell": "0xA9B40001", "origin": [10, 10, 20]}, )");
  const Stage stage(scenario_from(text));
  ASSERT_EQ(stage.left_out.size(), 1U);
  EXPECT_EQ(stage.left_out[0].id, 1U);
  EXPECT_EQ(stage.world.object_ids(), (std::vector<ObjectId>{2, 7}));
}

TEST(ScenarioRunner, StreamsGeometryBetweenCommandsInFileOrder) {
  Stage stage(scenario_from(meadow_with(R"("unpublished": {"landblocks": ["0xA9B4"]}, "commands": [
      {"tick": 2, "do": "publish_landblock", "landblock": "0xA9B4"},
      {"tick": 4, "object": 1, "do": "set_position", "cell": "0xA9B40001", "origin": [5, 5, 20]},
      {"tick": 4, "do": "withdraw_landblock", "landblock": "0xA9B4"},
      {"tick": 4, "object": 2, "do": "set_position", "cell": "0xA9B40001", "origin": [9, 9, 20]}])")));
  EXPECT_EQ(take_census(stage.world).lost, 2U);
  stage.play_to(2);
  EXPECT_EQ(take_census(stage.world).resident, 2U);
  stage.play_to(4);
  const std::string trace = last_tick_of(stage.world);
  EXPECT_THAT(trace,
              HasSubstr(R"("object":1,"event":"placed","result":"ok","residence":"committed")"));
  EXPECT_THAT(trace,
              HasSubstr(R"("object":2,"event":"placed","result":"ok","residence":"deferred")"));
  EXPECT_THAT(trace, HasSubstr(R"("presence":"lost")"));
}

TEST(ScenarioRunner, AdvancesOneTickByTheGivenTime) {
  Stage stage(scenario_from(meadow_doing(R"({"tick": 2, "do": "advance", "elapsed": 0.4})")));
  stage.play_to(3);
  EXPECT_NEAR(stage.world.time(), 100.4 + 2.0 / 30, 1e-6);
}

TEST(ScenarioRunner, GoesOnFromWhereAWorldIs) {
  const std::string text =
      meadow_doing(R"({"tick": 2, "every": 6, "object": 1, "do": "motion", "forward": "run"},
                                           {"tick": 5, "every": 6, "object": 1, "do": "motion", "turn": "left"})");
  Stage unbroken(scenario_from(text));
  unbroken.play_to(30);
  Stage resumed(scenario_from(text));
  resumed.play_to(13);
  ScenarioRunner second(resumed.scenario, resumed.world, EventKinds::all());
  while (resumed.world.tick() < 30) must(second.play_tick());
  EXPECT_EQ(resumed.world.hash(), unbroken.world.hash());
  EXPECT_GT(second.totals().path_m, 0);
}

TEST(TickMeter, LeavesOutTheWarmUpOfALongerRun) {
  const auto cost_of = [](std::uint32_t ticks) {
    TickMeter meter(ticks);
    for (std::uint32_t tick = 1; tick <= ticks; ++tick) meter.add(tick, {.mail_sent = 4});
    return meter.cost();
  };
  const TickCost cost = cost_of(160);
  EXPECT_EQ((std::array{cost.mean_ms, cost.p50_ms, cost.p99_ms, cost.mail}),
            (std::array{110.5, 110.0, 159.0, 4.0}));
  EXPECT_EQ(cost_of(60).mean_ms, 30.5);
  EXPECT_EQ(cost_of(0).p99_ms, 0);
}

TEST(Projection, SpreadsJobsButNotWhatIsSerial) {
  // A phase of 10 ms in a tick of 11: 2 ms alone, then four jobs of 4 ms on two threads.
  constexpr std::int64_t ms = 1'000'000;
  std::vector<Timing> timings{{Phase::sweep, 0, 0, 0, 10 * ms}};
  for (std::uint32_t job = 0; job < 4; ++job) {
    const std::int64_t begin = (2 + job / 2 * 4) * ms;
    timings.push_back({Phase::sweep, 1, job % 2, begin, begin + 4 * ms});
  }
  Projection projection;
  projection.add_tick(timings, 11);
  const Parallelism& sweep = projection.of(Phase::sweep);
  EXPECT_EQ((std::array{sweep.work_ms, sweep.span_ms, sweep.serial_ms}),
            (std::array{18.0, 6.0, 2.0}));
  EXPECT_DOUBLE_EQ(sweep.speed_up(0), 1.8);
  EXPECT_DOUBLE_EQ(sweep.speed_up(3), 3);
  EXPECT_DOUBLE_EQ(projection.whole().serial_share(), 3.0 / 19);
}

}  // namespace
}  // namespace cellstep::formats

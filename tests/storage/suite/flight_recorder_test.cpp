#include <cmath>
#include <map>
#include <set>

#include "cellstep/limits.hpp"
#include "core/tick/access.hpp"
#include "fixture.hpp"
#include "formats/scenario/runner.hpp"
#include "formats/workloads/workload.hpp"
#include "support/random_world.hpp"
#include "support/slow_build.hpp"

namespace cellstep::test {
namespace {

class FlightRecorder : public Storage {
 protected:
  /// Writes a recording and replays it. Its first state must be stored as `save` stored it, and it
  /// must reach the world's present one. Answers the tick at which it began.
  std::uint64_t check_recording(const World& of) {
    must(of.write_flight_recording(log));
    Replay replay = must(Replay::open(log, small_def()));
    const std::uint64_t first_tick = replay.world().tick();
    EXPECT_EQ(first_tick, of.flight_recorder_info().first_tick);
    if (snapshots.contains(first_tick)) {
      EXPECT_TRUE(must(replay.world().save()) == snapshots[first_tick]) << "tick " << first_tick;
    }
    while (must(replay.step())) continue;
    EXPECT_EQ(replay.first_difference(), std::nullopt);
    EXPECT_FALSE(replay.cut_short());
    EXPECT_EQ(replay.world().tick() - first_tick, of.flight_recorder_info().ticks);
    EXPECT_EQ(replay.world().hash(), of.hash()) << "from tick " << first_tick;
    return first_tick;
  }

  /// Makes checkpoints as often as can be, and checks a recording from every third.
  void check_scenario(const formats::Scenario& scenario, bool starts_empty, bool compares_saves) {
    World played = must(World::create(formats::world_def(scenario, {.threads = 3})));
    if (starts_empty) must(played.start_flight_recorder({.seconds = 0}));
    must(formats::set_up(scenario, played));
    formats::ScenarioRunner player(scenario, played, EventKinds::all());
    if (!starts_empty) must(played.start_flight_recorder({.seconds = 0}));
    snapshots.clear();
    std::set<std::uint64_t> first_ticks;
    while (played.tick() < scenario.ticks) {
      must(player.play_tick());
      if (compares_saves) snapshots[played.tick()] = must(played.save());
      const bool is_new = first_ticks.insert(played.flight_recorder_info().first_tick).second;
      if (is_new && first_ticks.size() % 3 == 1) check_recording(played);
    }
    EXPECT_GT(first_ticks.size(), 3U);
  }

  void run(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) must(world.step());
  }

  std::string log = folder.path("log");
  std::map<std::uint64_t, Bytes> snapshots;
};

TEST_F(FlightRecorder, RepeatsEveryKindOfCallBesideARecording) {
  snapshots[world.tick()] = must(world.save());  // which has events that wait
  must(world.start_flight_recorder());
  EXPECT_EQ(check_recording(world), 10U);
  must(world.record(folder.path("whole")));
  sample::add_version2(world);
  sample::play_session(world);
  sample::play_version2(world);
  run(1);
  EXPECT_EQ(check_recording(world), 10U);
  must(world.stop_recording());
}

TEST_F(FlightRecorder, ReplaysRandomWorldsFromAnyCheckpoint) {
  for (std::uint64_t seed = 1; seed <= (slow_build ? 2 : 12); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    check_scenario(random_scenario(seed, 60), seed % 2 == 0, true);
  }
}

TEST_F(FlightRecorder, ReplaysWorldsThatTakeManyTicksToPack) {
  for (const std::string_view name : {"hub", "churn", "streaming", "shard"}) {
    SCOPED_TRACE(name);
    formats::Scenario scenario = must(formats::make_workload(name, slow_build ? 1100 : 2500));
    scenario.ticks = 90;
    check_scenario(scenario, false, false);
  }
}

TEST_F(FlightRecorder, KeepsTheTimeAskedForInFlatMemory) {
  must(world.start_flight_recorder({.seconds = 3}));  // 60 ticks
  std::array<std::uint64_t, 2> most_bytes{};
  run(90);
  for (int tick = 0; tick < 1200; ++tick) {
    run(1);
    const FlightRecorderInfo info = world.flight_recorder_info();
    ASSERT_GE(info.ticks, 60U);
    ASSERT_LE(info.ticks, 100U);
    most_bytes.at(tick / 600) =
        std::max(most_bytes.at(tick / 600), info.bytes + info.working_bytes);
  }
  EXPECT_LT(most_bytes[1], most_bytes[0] * 11 / 10);
  check_recording(world);
}

TEST_F(FlightRecorder, KeepsWithinItsBytes) {
  constexpr std::uint64_t max_bytes = 40'000;
  must(world.start_flight_recorder({.max_bytes = max_bytes}));
  for (int tick = 0; tick < 500; ++tick) {
    run(1);
    ASSERT_LE(world.flight_recorder_info().bytes, max_bytes);
    ASSERT_GT(world.flight_recorder_info().ticks, 0U);
  }
  EXPECT_GT(check_recording(world), 300U);
  EXPECT_LE(read("log").size(), max_bytes);
}

TEST_F(FlightRecorder, BeginsAgainAfterATickThatIsTooLargeForIt) {
  must(world.start_flight_recorder({.max_bytes = 40'000}));
  std::vector<Command> many;
  for (ObjectId id = 1000; id < 20'000; ++id) many.push_back({id * 2'654'435'761U, StickTo{id}});
  must(world.apply_all(many));
  run(1);
  EXPECT_EQ(world.flight_recorder_info().ticks, 0U);
  EXPECT_THAT(message_of(world.write_flight_recording(log)), HasSubstr("max_bytes is too small"));
  EXPECT_THAT(folder.names(), testing::IsEmpty());
  run(20);
  EXPECT_GT(check_recording(world), 10U);
}

TEST_F(FlightRecorder, KeepsTheTimesOfEachTickAndNamesThatAreOlderThanItsTicks) {
  must(world.start_flight_recorder({.seconds = 0}));
  record_shape_names(world, std::vector<std::string>{"first"});
  run(50);
  must(world.write_flight_recording(log));
  Replay replay = must(Replay::open(log));
  EXPECT_GT(replay.world().tick(), 30U);
  while (must(replay.step())) continue;
  EXPECT_THAT(replay.recorded_phase_ms().value(),
              testing::Pointwise(testing::FloatEq(), world.stats().phase_ms));
  EXPECT_EQ(replay.shapes().at(0).name, "first");
  EXPECT_TRUE(replay.is_sampled());
  EXPECT_EQ(replay.release(), version());
}

TEST_F(FlightRecorder, AReplayFindsADifferenceInAnyOneObject) {
  for (const ObjectId id : world.object_ids()) {
    World copy = must(World::restore(must(world.save()), small_def()));
    must(copy.start_flight_recorder());
    detail::ObjectStore& objects = detail::Access::engine(copy).scene.objects;
    ++objects[objects.slot_of(id)].user_value;
    for (int tick = 0; tick < 4; ++tick) must(copy.step());
    must(copy.write_flight_recording(log));
    Replay replay = must(Replay::open(log, small_def()));
    while (must(replay.step())) continue;
    EXPECT_TRUE(replay.first_difference()) << "object " << id;
  }
}

TEST_F(FlightRecorder, AFailedWriteLeavesTheOldFileAndTheRecorder) {
  must(world.start_flight_recorder());
  run(5);
  folder.write("log", "old");
  {
    const FullDisk full(100);
    EXPECT_THAT(message_of(world.write_flight_recording(log)), HasSubstr("log: cannot write"));
  }
  EXPECT_EQ(folder.read("log"), "old");
  run(5);
  check_recording(world);
}

TEST_F(FlightRecorder, RefusesWhatMakesNoSense) {
  EXPECT_THAT(message_of(world.write_flight_recording(log)), HasSubstr("has no flight recorder"));
  for (const double seconds : {-1.0, limits::max_flight_seconds + 1, std::nan("")}) {
    EXPECT_THAT(message_of(world.start_flight_recorder({.seconds = seconds})),
                HasSubstr("flight recorder: seconds"));
  }
  EXPECT_EQ(world.start_flight_recorder({.max_bytes = 100}).error().code, ErrorCode::over_limit);
  EXPECT_FALSE(world.flight_recorder_info().running);
  must(world.start_flight_recorder());
  EXPECT_TRUE(world.flight_recorder_info().running);
  EXPECT_THAT(message_of(world.start_flight_recorder()), HasSubstr("has not been stopped"));
  must(world.stop_flight_recorder());
  must(world.stop_flight_recorder());
  EXPECT_EQ(world.flight_recorder_info().bytes, 0U);
}

}  // namespace
}  // namespace cellstep::test

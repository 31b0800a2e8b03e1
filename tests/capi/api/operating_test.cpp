// Statistics, timings and the flight recorder.
#include <array>
#include <atomic>
#include <map>
#include <thread>

#include "c_scene.hpp"
#include "cellstep/storage.hpp"
#include "formats/scratch_folder.hpp"

namespace cellstep::test {
namespace {

TEST_F(CApi, StatisticsAreThoseOfCpp) {
  EXPECT_OK(cellstep_world_step(world));
  ASSERT_TRUE(twin.step());
  cellstep_tick_stats stats{.size = sizeof stats};
  EXPECT_OK(cellstep_world_stats(world, &stats));
  const auto counts = [](const auto& of) {
    return std::tuple(of.commands, of.mail_sent, of.mail_taken, of.stepped, of.swept,
                      of.swept_fully, of.sweep_passes, of.sweep_rounds, of.batches, of.path_m);
  };
  EXPECT_EQ(counts(stats), counts(twin.stats()));
  EXPECT_GT(stats.swept, 0U);
  EXPECT_GT(stats.threads_used, 0U);
  EXPECT_EQ(cellstep_world_stats(world, nullptr), CELLSTEP_INVALID_ARGUMENT);
}

TEST(CTimings, AddUpToTheTimeOfEachPhase) {
  cellstep_world_def def;
  EXPECT_OK(cellstep_world_def_init(&def, sizeof def));
  for (const bool profile : {false, true}) {
    def.profile = profile ? 1 : 0;
    cellstep_world world = 0;
    EXPECT_OK(cellstep_world_create(&def, &world));
    EXPECT_OK(cellstep_world_step(world));
    std::vector<cellstep_timing> timings(1000);
    std::size_t count = 0;
    EXPECT_OK(cellstep_world_timings(world, timings.data(), 1000, sizeof timings[0], &count));
    timings.resize(count);
    cellstep_tick_stats stats{.size = sizeof stats};
    EXPECT_OK(cellstep_world_stats(world, &stats));
    EXPECT_OK(cellstep_world_destroy(world));
    EXPECT_EQ(timings.empty(), !profile);
    if (!profile) continue;

    std::array<double, phase_count> sums{};
    for (const cellstep_timing& timing : timings) {
      if (timing.fork != 0) continue;
      sums.at(timing.phase) += static_cast<double>(timing.end_ns - timing.begin_ns) * 1e-6;
    }
    EXPECT_THAT(sums, testing::Pointwise(testing::DoubleNear(1e-9),
                                         {stats.commands_ms, stats.steer_ms, stats.sweep_ms,
                                          stats.watch_ms, stats.manage_ms, stats.publish_ms}));
  }
}

TEST_F(CApi, AnotherThreadWritesFlightRecordingsWhileTheWorldTicks) {
  const formats::ScratchFolder folder;
  const std::string log = folder.path("log");
  cellstep_flight_recorder_def def;
  EXPECT_OK(cellstep_flight_recorder_def_init(&def, sizeof def));
  def.seconds = 0;
  EXPECT_OK(cellstep_world_start_flight_recorder(world, &def));
  const std::array names{"body", "other"};
  EXPECT_OK(cellstep_world_record_shape_names(world, names.data(), names.size()));

  std::atomic<int> written = 0;
  std::map<std::uint64_t, std::uint64_t> hashes{{0, hash_of(world)}};
  std::map<std::uint64_t, std::uint64_t> replayed;
  std::jthread writer([&] {
    for (; written < 10; ++written) {
      EXPECT_OK(cellstep_world_write_flight_recording(world, log.c_str()));
      Replay replay = *Replay::open(log, {.threads = 1});
      while (*replay.step()) continue;
      EXPECT_EQ(replay.first_difference(), std::nullopt);
      EXPECT_EQ(replay.shapes().at(0).name, "body");
      replayed[replay.world().tick()] = replay.world().hash();
    }
  });
  while (written < 10) {
    EXPECT_OK(cellstep_world_step(world));
    hashes.emplace(hashes.size(), hash_of(world));
  }
  writer.join();
  for (const auto& [tick, hash] : replayed) EXPECT_EQ(hash, hashes[tick]) << "tick " << tick;

  cellstep_flight_recorder_info info{.size = sizeof info};
  EXPECT_OK(cellstep_world_get_flight_recorder_info(world, &info));
  EXPECT_TRUE(info.running);
  EXPECT_EQ(info.first_tick + info.ticks, hashes.size() - 1);
  EXPECT_OK(cellstep_world_stop_flight_recorder(world));
  EXPECT_THAT(cellstep_world_write_flight_recording(world, log.c_str()),
              FailsWith(CELLSTEP_INVALID_ARGUMENT, "no flight recorder"));
}

TEST_F(CApi, TheFlightRecorderRefusesNulls) {
  EXPECT_OK(cellstep_world_start_flight_recorder(world, nullptr));
  const std::array<const char*, 1> no_name{};
  EXPECT_THAT(cellstep_world_record_shape_names(world, no_name.data(), 1),
              FailsWith(CELLSTEP_INVALID_ARGUMENT, "a name is null"));
  EXPECT_EQ(cellstep_world_record_shape_names(world, nullptr, 1), CELLSTEP_INVALID_ARGUMENT);
  EXPECT_EQ(cellstep_world_write_flight_recording(world, nullptr), CELLSTEP_INVALID_ARGUMENT);
  EXPECT_EQ(cellstep_world_write_flight_recording(0, "log"), CELLSTEP_BAD_HANDLE);
  EXPECT_EQ(cellstep_world_get_flight_recorder_info(world, nullptr), CELLSTEP_INVALID_ARGUMENT);
}

}  // namespace
}  // namespace cellstep::test

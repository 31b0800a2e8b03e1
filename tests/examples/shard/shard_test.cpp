#include <gmock/gmock.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <string>

#include "cellstep/storage.hpp"
#include "formats/scratch_folder.hpp"
#include "support/caps.hpp"
#include "support/source_folder.hpp"

namespace cellstep {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

/// What the shard printed, and then whether it failed.
std::string run_shard(const std::string& arguments, const std::string& cap = "") {
  std::FILE* pipe = popen((cap + "'" CELLSTEP_SHARD "' " + arguments + " 2>&1").c_str(), "r");
  std::array<char, 4096> text{};
  const std::size_t length = std::fread(text.data(), 1, text.size(), pipe);
  return std::string(text.data(), length) + (pclose(pipe) == 0 ? "succeeded" : "failed");
}

std::string on_the_made_up_world() {
  return "--dat '" + (test::source_folder() / "tests/dat/made-up-world").string() + "' ";
}

/// Plays for 30 s.
void expect_a_whole_game_that_replays(const std::string& arguments) {
  const std::string log = testing::TempDir() + "shard-" + std::to_string(getpid());
  const std::string output =
      run_shard(arguments + " --seconds 30 --threads 1 --unpaced --record '" + log + "'");
  ASSERT_THAT(output, testing::EndsWith("succeeded"));
  for (const std::string total :
       {"moves", "sightings", "chases", "attacks", "blows", "retreats", "arrow_hits", "door_blocks",
        "door_swings", "publications", "withdrawals"}) {
    EXPECT_THAT(output, ContainsRegex("\n" + total + " [1-9]"));
  }

  Replay replay = *Replay::open(log, {.threads = 3});
  while (*replay.step()) continue;
  std::remove(log.c_str());
  EXPECT_EQ(replay.first_difference(), std::nullopt);
  EXPECT_FALSE(replay.cut_short());
  EXPECT_EQ(replay.world().tick(), 900U);
  EXPECT_EQ(replay.world().hash(),
            std::stoull(output.substr(output.find("hash ") + 5), nullptr, 16));
}

TEST(Shard, PlaysEveryPartOfItsGameAndReplaysOnOtherThreads) {
  expect_a_whole_game_that_replays("--players 4 --monsters 1500");
}

TEST(Shard, DoesSoOnDataFiles) {
  expect_a_whole_game_that_replays(on_the_made_up_world() + "--players 4 --monsters 1500");
}

TEST(Shard, WritesItsMetricsAndItsFlightRecording) {
  const formats::ScratchFolder folder;
  const std::string output =
      run_shard("--players 4 --monsters 300 --seconds 3 --unpaced --flight-recorder '" +
                folder.path("log") + "' --metrics '" + folder.path("shard.prom") + "'");
  ASSERT_THAT(output, testing::EndsWith("succeeded"));
  EXPECT_THAT(folder.names(), testing::ElementsAre("log", "shard.prom"));

  Replay replay = *Replay::open(folder.path("log"));
  while (*replay.step()) continue;
  EXPECT_EQ(replay.world().hash(),
            std::stoull(output.substr(output.find("hash ") + 5), nullptr, 16));
  EXPECT_EQ(replay.shapes().at(1).name, "door");

  const std::string metrics = folder.read("shard.prom");
  EXPECT_THAT(metrics, HasSubstr("\ncellstep_tick_seconds_bucket{le=\"+Inf\"} 89\n"));
  EXPECT_THAT(metrics, HasSubstr("\ncellstep_flight_recorder_ticks 89\n"));
  EXPECT_THAT(metrics, ContainsRegex("\ncellstep_world_bytes [1-9]"));
  std::istringstream lines(metrics);
  for (std::string line; std::getline(lines, line);) {
    EXPECT_THAT(line, testing::MatchesRegex(
                          R"(# (HELP|TYPE) [a-z_]+ .+|[a-z_]+(\{[a-z]+="[^"]+"\})? [-+.e0-9]+)"));
  }
}

TEST(Shard, FitsItsCrowdToASmallIsland) {
  EXPECT_THAT(run_shard(on_the_made_up_world() + "--seconds 1 --unpaced"),
              ContainsRegex("\nplayers 1[0-9]\nmonsters [4-7][0-9][0-9]\n.*succeeded"));
}

TEST(Shard, RunsAnEmptyWorld) {
  EXPECT_THAT(run_shard(on_the_made_up_world() + "--seconds 1 --players 0 --monsters 0"),
              testing::EndsWith("succeeded"));
  EXPECT_THAT(run_shard("--seconds 1 --players 0 --monsters 0"), testing::EndsWith("succeeded"));
}

TEST(Shard, RunsOrSaysWhyNotUnderAnyCap) {
  const auto loads = [](const std::string& cap) {
    return std::system((cap + "exec '" CELLSTEP_SHARD "' --what 2>/dev/null").c_str()) != 127 << 8;
  };
  if (!run_shard("--what", test::roomy_cap).starts_with("shard: usage")) {
    GTEST_SKIP() << "a sanitizer needs more";
  }
  const std::string arguments = on_the_made_up_world() + "--seconds 1 --unpaced";
  for (const std::string& cap : test::memory_caps(loads)) {
    const std::string output = run_shard(arguments, cap);
    if (output.find("while loading shared libraries") != std::string::npos) continue;
    EXPECT_THAT(output, ContainsRegex(
                            "(shard: [^\n]*(memory|thread cannot start)[^\n]*\nfailed|succeeded)$"))
        << cap;
  }
  EXPECT_THAT(run_shard("--seconds 1 --players 1 --monsters 1", test::no_threads),
              HasSubstr("shard: a network thread cannot start"));
}

TEST(Shard, RefusesBadOptions) {
  EXPECT_THAT(run_shard("--players -1"), ContainsRegex("--players needs a whole number.*failed"));
  EXPECT_THAT(run_shard("--seconds"), HasSubstr("--seconds needs a value"));
  EXPECT_THAT(run_shard("--what"), HasSubstr("usage:"));
  EXPECT_THAT(run_shard("--dat no-such-folder"), ContainsRegex("no-such-folder.*failed"));
  EXPECT_THAT(run_shard("--players 1 --monsters 1 --record ''"), testing::EndsWith("failed"));
}

}  // namespace
}  // namespace cellstep

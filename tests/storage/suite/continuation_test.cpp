// A run that is saved and restored, or recorded and replayed, equals the unbroken one.
#include <random>

#include "fixture.hpp"
#include "formats/scenario/runner.hpp"
#include "formats/workloads/workload.hpp"
#include "support/difference.hpp"

namespace cellstep::test {
namespace {

std::vector<std::string> scene_names() {
  std::vector<std::string> names(formats::workload_names.begin(), formats::workload_names.end());
  for (const auto& entry : std::filesystem::directory_iterator(CELLSTEP_CASES)) {
    if (entry.path().extension() == ".json") names.push_back(entry.path().filename());
  }
  std::sort(names.begin(), names.end());
  return names;
}

formats::Scenario scene_named(const std::string& name) {
  if (name.ends_with(".json")) return must(formats::load_scenario(CELLSTEP_CASES "/" + name));
  formats::Scenario workload = must(formats::make_workload(name, 200));
  workload.ticks = 150;
  return workload;
}

class Continuation : public testing::TestWithParam<std::string> {
 protected:
  Continuation() {
    must(formats::set_up(scenario, world));
    player.emplace(scenario, world, EventKinds::all());
  }

  /// Plays to a tick that depends on the scene's name and on `--gtest_random_seed`.
  void play_to_a_random_tick() {
    std::seed_seq name(GetParam().begin(), GetParam().end());
    std::mt19937 random(name);
    random.discard(static_cast<unsigned>(GTEST_FLAG_GET(random_seed)));
    const std::uint64_t tick = random() % scenario.ticks;
    while (world.tick() < tick) must(player->play_tick());
  }

  formats::Scenario scenario = scene_named(GetParam());
  World world = must(World::create(formats::world_def(scenario, {.threads = 1})));
  std::optional<formats::ScenarioRunner> player;
};

TEST_P(Continuation, ARestoredWorldGoesOnWithTheSameStateAndEvents) {
  play_to_a_random_tick();
  SCOPED_TRACE("saved at tick " + std::to_string(world.tick()));
  World restored = must(World::restore(must(world.save()), {.threads = 3}));
  ASSERT_EQ(restored.hash(), world.hash());
  formats::ScenarioRunner second(scenario, restored, EventKinds::all());
  while (world.tick() < scenario.ticks) {
    must(player->play_tick());
    must(second.play_tick());
    ASSERT_EQ(event_difference(world.events(), restored.events()), "") << "tick " << world.tick();
  }
  EXPECT_EQ(restored.hash(), world.hash());
  EXPECT_TRUE(must(restored.save()) == must(world.save()));
}

TEST_P(Continuation, ARecordingReplaysOnAnotherThreadCount) {
  const formats::ScratchFolder folder;
  play_to_a_random_tick();
  must(world.record(folder.path("log")));
  while (world.tick() < scenario.ticks) must(player->play_tick());
  must(world.stop_recording());

  Replay replay = must(Replay::open(folder.path("log"), {.threads = 3}));
  while (must(replay.step())) {
  }
  EXPECT_EQ(replay.first_difference(), std::nullopt);
  EXPECT_FALSE(replay.cut_short());
  EXPECT_EQ(replay.world().hash(), world.hash());
}

INSTANTIATE_TEST_SUITE_P(Scenes, Continuation, testing::ValuesIn(scene_names()),
                         [](const auto& scene) {
                           std::string name = scene.param;
                           std::replace_if(
                               name.begin(), name.end(),
                               [](char envelope) { return envelope == '-' || envelope == '.'; },
                               '_');
                           return name;
                         });

}  // namespace
}  // namespace cellstep::test

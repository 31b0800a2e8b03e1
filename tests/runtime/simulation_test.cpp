#include "support/simulation.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "common/failure.hpp"
#include "formats/workloads/workload.hpp"
#include "support/invariants.hpp"
#include "support/lockstep.hpp"
#include "support/random_world.hpp"
#include "support/source_folder.hpp"

namespace cellstep::test {
namespace {

TEST(Simulation, RandomWorldsKeepEveryPromise) {
  Simulation simulation{std::filesystem::current_path()};
  for (std::uint64_t seed = 1; seed <= 100; ++seed) ASSERT_EQ(simulation.run(seed), "");

  EXPECT_TRUE(simulation.commands_executed.all()) << simulation.commands_executed;
  for (std::size_t kind = 0; kind < std::variant_size_v<Event::Data>; ++kind) {
    EXPECT_TRUE(simulation.events.has(static_cast<EventKind>(kind))) << "no event of kind " << kind;
  }
  EXPECT_GT(simulation.fast_sweeps, 1000U);
  EXPECT_GT(simulation.full_sweeps, 1000U);
  EXPECT_GT(simulation.restores, 20U);
}

// Each file's `about` names the fault. They are files, since a seed draws another world whenever a
// command is added.
TEST(Simulation, ScenesThatOnceFoundFaults) {
  Simulation simulation{std::filesystem::current_path()};
  int scenes = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(source_folder() / "tests/runtime/scenes")) {
    EXPECT_EQ(simulation.run(must(formats::load_scenario(file.path()))), "") << file.path();
    ++scenes;
  }
  EXPECT_GE(scenes, 10);
}

TEST(Simulation, TheFileOfASeedPlaysAsTheSeedDoes) {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    const formats::Scenario scenario = random_scenario(seed);
    formats::TextOutput file;
    ASSERT_TRUE(formats::write_scenario(scenario, file));
    formats::Input input = formats::Input::of_text("file", file.text());
    const formats::Scenario read = must(formats::read_scenario(input));
    Oracle drawn(scenario);
    Oracle replayed(read);
    for (std::uint32_t tick = 0; tick < scenario.ticks; ++tick) {
      drawn.play_tick();
      replayed.play_tick();
    }
    EXPECT_EQ(replayed.hash(), drawn.hash()) << "seed " << seed;
  }
}

TEST(Simulation, TheInvariantsNoticeACorruptObject) {
  const auto after = [](void (*corrupt)(physics::Object&)) {
    const formats::Scenario scenario = must(formats::make_workload("field", 10));
    World world = make_world(scenario, {"", jobs::make_executor(1)});
    must(world.apply({2, SetTarget{1}}));
    detail::ObjectStore& objects = detail::Access::engine(world).scene.objects;
    corrupt(objects[objects.slot_of(2)]);
    return broken_invariant(world);
  };
  using physics::Object;
  using testing::HasSubstr;
  EXPECT_EQ(after([](Object&) {}), "");
  EXPECT_EQ(after([](Object& o) { o.velocity.y = NAN; }), "object 2: velocity.y is nan");
  EXPECT_THAT(after([](Object& o) { o.agent->watcher = {}; }), HasSubstr("does not watch it"));
  EXPECT_THAT(after([](Object& o) { o.pose.origin.x += 30; }), HasSubstr("not in its cell"));
  EXPECT_THAT(after([](Object& o) { o.shadows.clear(); }), HasSubstr("shadow"));
  EXPECT_THAT(after([](Object& o) { o.scale = 20; }), HasSubstr("index"));
}

}  // namespace
}  // namespace cellstep::test

#include <gtest/gtest.h>

#include "cellstep/storage.hpp"
#include "common/failure.hpp"
#include "faults/heap_watch.hpp"
#include "formats/scratch_folder.hpp"
#include "formats/workloads/workload.hpp"
#include "support/lockstep.hpp"
#include "support/random_world.hpp"
#include "support/slow_build.hpp"

namespace cellstep::test {
namespace {

class SteadyTick : public testing::TestWithParam<std::string_view> {};

// A tick is not steady if the world grows in it, as when an object first touches another.
TEST_P(SteadyTick, AllocatesNothing) {
  constexpr std::uint64_t warm_up = 1200;
  const formats::Scenario scenario = must(formats::make_workload(GetParam(), 100));
  const Rig two_jobs{"", jobs::make_thread_executor(2), {32, 1, 1}};
  World world = make_world(scenario, two_jobs, {.track_changes = true});
  world.select_events(EventKinds::all());
  formats::Schedule schedule(scenario.script);
  int growing_ticks = 0;
  std::uint64_t mail = 0;
  while (world.tick() < warm_up + 300) {
    const std::vector<Command>& commands = schedule.at(world.tick() + 1).commands;
    const std::size_t bytes = world.bytes();
    const HeapWatch heap;
    for (const Command& command : commands) ASSERT_EQ(world.submit(command), Submitted::queued);
    ASSERT_TRUE(world.step());
    const std::size_t allocations = heap.count();
    if (world.tick() <= warm_up) continue;
    mail += world.stats().mail_sent;
    if (world.bytes() > bytes) {
      ++growing_ticks;
    } else {
      ASSERT_EQ(allocations, 0U) << "tick " << world.tick();
    }
  }
  EXPECT_LT(growing_ticks, 10);
  EXPECT_GT(mail, 0U);
}

INSTANTIATE_TEST_SUITE_P(All, SteadyTick, testing::Values("field", "siege", "hub", "dungeon"),
                         [](const auto& test) { return std::string(test.param); });

/// A host's whole life with a world. It allocates nothing itself once it is made.
class Host {
 public:
  explicit Host(std::uint64_t seed) : scenario_(random_scenario(seed, 12)) {
    for (const Landblock& landblock : scenario_.landblocks) defs_.push_back(landblock.def());
    formats::Schedule schedule(scenario_.script);
    for (std::uint32_t tick = 1; tick <= scenario_.ticks; ++tick)
      commands_.push_back(schedule.at(tick).commands);
  }

  /// Stops at the first call that runs out of memory, and answers whether there was none.
  bool run(const ThreadPool& pool, std::vector<LandblockDef> defs, std::optional<World>& world) {
    const auto ok = [](const auto& result) {
      return result || result.error().code != ErrorCode::out_of_memory;
    };
    Result<World> made = detail::Access::make_world(
        {.pool = pool, .track_changes = true, .profile = true, .lanes = 1, .lane_capacity = 128},
        fine_grained);
    if (!made) return false;
    world = *std::move(made);
    for (LandblockDef& def : defs) {
      const Result<Landblock> built = Landblock::build(std::move(def));
      if (!ok(built) || !ok(world->publish(*built))) return false;
    }
    for (const formats::NamedShape& shape : scenario_.shapes) {
      if (!ok(world->define_shape(shape.def))) return false;
    }
    for (const auto& object : scenario_.objects) {
      if (!ok(world->apply({object.id, object.spawn()}))) return false;
    }
    for (const std::vector<Command>& commands : commands_) {
      for (const Command& command : commands) {
        if (world->submit(command) == Submitted::full) return false;
      }
      if (!ok(world->tick() % 4 == 0 ? world->advance(0.6) : world->step())) return false;
    }
    const Landblock& first = scenario_.landblocks[0];
    return ok(world->withdraw_landblock(first.def().id)) && ok(world->publish(first)) &&
           ok(world->step());
  }

  [[nodiscard]] std::vector<LandblockDef> defs() const { return defs_; }

 private:
  formats::Scenario scenario_;
  std::vector<LandblockDef> defs_;
  std::vector<std::vector<Command>> commands_;
};

void expect_a_failed_world_to_be_inert(World& world) {
  EXPECT_EQ(world.step().error().code, ErrorCode::out_of_memory);
  EXPECT_EQ(world.apply({1, Despawn{}}).error().code, ErrorCode::out_of_memory);
  EXPECT_EQ(world.object_count(), 0U);
  EXPECT_FALSE(world.object(1));
  EXPECT_TRUE(world.events().empty());
  EXPECT_EQ(world.hash(), 0U);
}

TEST(OutOfMemory, AnyOneAllocationMayFailOrAllFromItOn) {
  const ThreadPool pool = detail::Access::make_pool(jobs::make_thread_executor(2));
  Host host(3);
  std::optional<World> world;
  ASSERT_TRUE(host.run(pool, host.defs(), world));
  const std::uint64_t right_hash = world.value().hash();

  std::size_t failed_worlds = 0;
  for (std::size_t failure = 0;; failure += slow_build ? 7 : 1) {
    SCOPED_TRACE("allocation " + std::to_string(failure));
    world.reset();
    std::vector<LandblockDef> defs = host.defs();
    std::optional<HeapWatch> heap(std::in_place, failure, failure % 2 == 0 ? failure : SIZE_MAX);
    const bool finished = host.run(pool, std::move(defs), world);
    const bool reached = heap->count() > failure;
    heap.reset();
    if (finished) {
      ASSERT_EQ(world.value().hash(), right_hash);
    } else if (world && world->failed()) {
      expect_a_failed_world_to_be_inert(*world);
      ++failed_worlds;
    }
    if (!reached) break;
  }
  EXPECT_GT(failed_worlds, 50U);
}

TEST(OutOfMemory, ASaveOrRestoreThatFailsLeavesTheWorldAlone) {
  const formats::Scenario scenario = random_scenario(3);
  const Rig rig{"", jobs::make_thread_executor(1)};
  const WorldDef def{.pool = detail::Access::make_pool(rig.executor)};
  World world = make_world(scenario, rig);
  formats::ScenarioRunner player(scenario, world);
  while (world.tick() < 20) must(player.play_tick());
  const std::uint64_t hash = world.hash();

  for (std::size_t failure = 0;; failure += slow_build ? 7 : 1) {
    std::optional<HeapWatch> heap(std::in_place, failure, failure % 2 == 0 ? failure : SIZE_MAX);
    const Result<std::vector<std::uint8_t>> saved = world.save();
    const Result<World> copy =
        saved ? World::restore(*saved, def) : Result<World>(detail::out_of_memory());
    const bool reached = heap->count() > failure;
    heap.reset();
    ASSERT_EQ(world.hash(), hash) << failure;
    if (copy) {
      ASSERT_EQ(copy->hash(), hash) << failure;
    } else {
      ASSERT_EQ((saved ? copy.error() : saved.error()).code, ErrorCode::out_of_memory) << failure;
    }
    if (!reached) break;
  }
}

TEST(OutOfMemory, AFlightRecorderStillHasTheTicksBeforeIt) {
  const formats::Scenario scenario = random_scenario(3, 16);
  const formats::ScratchFolder folder;
  const Rig rig{"", jobs::make_thread_executor(1)};
  std::vector<std::uint64_t> hashes;
  std::size_t stopped_recorders = 0;
  std::size_t failed_worlds = 0;
  for (std::size_t failure = 0;; failure += slow_build ? 41 : 5) {
    SCOPED_TRACE("allocation " + std::to_string(failure));
    World world = make_world(scenario, rig);
    if (hashes.empty()) {
      World plain = make_world(scenario, rig);
      for (; plain.tick() <= scenario.ticks; must(plain.step())) hashes.push_back(plain.hash());
    }
    must(world.start_flight_recorder({.seconds = 0}));
    std::optional<HeapWatch> heap(std::in_place, failure, failure % 2 == 0 ? failure : SIZE_MAX);
    while (world.tick() < scenario.ticks && world.step()) continue;
    const bool reached = heap->count() > failure;
    heap.reset();
    if (!reached) break;

    must(world.write_flight_recording(folder.path("log")));
    Replay replay = must(Replay::open(folder.path("log"), {.threads = 1}));
    while (must(replay.step())) continue;
    ASSERT_EQ(replay.world().hash(), hashes.at(replay.world().tick()));
    failed_worlds += world.failed() ? 1 : 0;
    if (world.failed()) continue;
    ASSERT_EQ(world.hash(), hashes.back());
    stopped_recorders += world.stop_flight_recorder() ? 0 : 1;
  }
  EXPECT_GT(stopped_recorders, 0U);
  EXPECT_GT(failed_worlds, 0U);
}

TEST(OutOfMemory, APoolThatCannotBeMadeIsAnError) {
  const HeapWatch heap(0);
  EXPECT_EQ(ThreadPool::create(2).error().code, ErrorCode::out_of_memory);
}

}  // namespace
}  // namespace cellstep::test

// Hosts with threads of their own.
#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <thread>

#include "common/failure.hpp"
#include "formats/workloads/workload.hpp"
#include "support/chance.hpp"
#include "support/difference.hpp"
#include "support/lockstep.hpp"
#include "support/slow_build.hpp"

namespace cellstep::test {
namespace {

/// A thread that submits orders until it is stopped, each followed by its number in the sequence.
class Submitter {
 public:
  Submitter(World& world, ObjectId own, std::uint32_t objects)
      : thread_([=, this, &world](const std::stop_token& stop) {
          const auto submit = [&](const Command& command) {
            while (world.submit(command) == Submitted::full) {
              if (stop.stop_requested()) return false;
              std::this_thread::sleep_for(std::chrono::milliseconds(2));
            }
            return true;
          };
          Chance chance(own);
          while (!stop.stop_requested() && submit(order(chance, objects)) &&
                 submit({own, SetUserValue{sent + 1}})) {
            ++sent;
          }
        }) {}

  void stop() { thread_ = {}; }

  std::atomic<std::uint64_t> sent = 0;

 private:
  static Command order(Chance& chance, std::uint32_t objects) {
    const ObjectId id = 10 + chance.below(objects);  // a few do not exist
    if (chance.one_in(50)) return {id, Despawn{}};
    if (chance.one_in(4)) return {id, Jump{}};
    if (chance.one_in(2)) return {id, HoldMotions{Motion::run}};
    return {id, MoveToObject{id - 1 - chance.below(5), {.sticky = true}}};
  }

  std::jthread thread_;
};

TEST(Concurrency, WhatFourThreadsSubmitDuringTicksReplaysOnOneThread) {
  constexpr std::uint32_t objects = slow_build ? 3000 : 100'000;
  constexpr int ticks = 8;
  const formats::Scenario scenario = must(formats::make_workload("field", objects));
  World live = make_world(scenario, {"", jobs::make_executor(2)},
                          {.lanes = 3, .lane_capacity = objects / 30});
  World replay = make_world(scenario, {"", jobs::make_executor(1)});
  live.select_events(EventKinds::all());
  replay.select_events(EventKinds::all());

  std::deque<Submitter> submitters;
  for (ObjectId own = 1; own <= 4; ++own) submitters.emplace_back(live, own, objects);
  std::array<std::uint64_t, 4> taken{};
  const auto step_both = [&] {
    ASSERT_TRUE(live.step());
    for (const auto& [own, action] : live.applied()) {
      const auto* number = std::get_if<SetUserValue>(&action);
      if (number == nullptr) continue;
      ASSERT_EQ(number->value, ++taken.at(own - 1)) << "lost, repeated or out of order";
    }
    ASSERT_TRUE(replay.apply_all(live.applied()));
    ASSERT_TRUE(replay.step());
    ASSERT_EQ(live.hash(), replay.hash()) << state_difference(detail::Access::engine(replay).scene,
                                                              detail::Access::engine(live).scene);
    ASSERT_EQ(event_difference(replay.events(), live.events()), "");
    ASSERT_EQ(live.stats().mail_sent, live.stats().mail_taken);
  };
  std::uint64_t mail = 0;
  while (live.tick() < ticks || std::ranges::min(taken) == 0 || mail == 0) {
    ASSERT_NO_FATAL_FAILURE(step_both()) << "tick " << live.tick();
    mail += live.stats().mail_sent;
  }
  for (Submitter& submitter : submitters) submitter.stop();
  ASSERT_NO_FATAL_FAILURE(step_both());
  for (std::size_t at = 0; at < taken.size(); ++at) EXPECT_EQ(taken[at], submitters[at].sent);
}

TEST(Concurrency, WorldsThatShareAPoolAndLandblocksStepAtOnce) {
  const formats::Scenario scenario = must(formats::make_workload("streaming", 600));
  const auto play = [&](const ThreadPool& pool, ObjectId absent) {
    World world = must(World::create(formats::world_def(scenario, {.pool = pool})));
    must(formats::set_up(scenario, world));
    must(world.apply({absent, Despawn{}}));
    formats::ScenarioRunner player(scenario, world);
    while (world.tick() < 70) must(player.play_tick());
    return world.hash();
  };
  const ThreadPool shared = must(ThreadPool::create(3));
  std::array<std::uint64_t, 3> hashes{};
  {
    std::vector<std::jthread> hosts;
    for (ObjectId at = 0; at < hashes.size(); ++at)
      hosts.emplace_back([&, at] { hashes[at] = play(shared, at + 1); });
  }
  for (ObjectId at = 0; at < hashes.size(); ++at)
    EXPECT_EQ(hashes[at], play(must(ThreadPool::create(1)), at + 1));
  EXPECT_NE(hashes[0], hashes[1]);
}

TEST(Concurrency, AFullLaneRefusesACommandAndKeepsTheRest) {
  const formats::Scenario scenario = must(formats::make_workload("field", 10));
  World world =
      make_world(scenario, {"", jobs::make_executor(1)}, {.lanes = 2, .lane_capacity = 2});
  const std::uint64_t hash = world.hash();
  EXPECT_EQ(world.submit(1, {1, SetUserValue{1}}), Submitted::queued);
  EXPECT_EQ(world.submit(1, {1, SetUserValue{2}}), Submitted::queued);
  EXPECT_EQ(world.submit(1, {1, SetUserValue{3}}), Submitted::full);
  EXPECT_EQ(world.submit(0, {1, SetUserValue{4}}), Submitted::queued);
  EXPECT_EQ(world.hash(), hash);

  ASSERT_TRUE(world.step());
  EXPECT_EQ(world.applied().size(), 3U);
  EXPECT_EQ(world.object(1).value().user_value, 2U) << "lane 0 runs first";
  EXPECT_EQ(world.submit(1, {1, SetUserValue{3}}), Submitted::queued);
}

}  // namespace
}  // namespace cellstep::test

// The streamer's thread.
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <random>
#include <thread>

#include "fixture.hpp"

namespace cellstep::test {
namespace {

TEST_F(Streaming, TicksGoOnWhileABuildIsStuck) {
  source.hold(true);
  log_in(1, middle_of(0x4040));
  update();
  ASSERT_TRUE(source.comes_to_read(0x4040));
  run(100);
  EXPECT_THAT(log, IsEmpty());
  source.hold(false);
  while (log.size() < 9) update();
  EXPECT_EQ(resident_in(world), square_around(0x4040));
}

TEST_F(Streaming, AForkedChildDestroysItWithoutWaitingForTheThread) {
  log_in(1, middle_of(0x4040));
  wait();
  const auto destroy = [&] {
    alarm(30);
    { const Streamer last = std::move(streamer); }
    _exit(0);
  };
  EXPECT_EXIT(destroy(), testing::ExitedWithCode(0), "");
}

TEST_F(Streaming, LostObjectsGoAheadOfTheNeighboursInTheQueue) {
  source.hold(true);
  log_in(1, middle_of(0x4040));
  update();
  ASSERT_TRUE(source.comes_to_read(0x4040));
  log_in(2, middle_of(0x4141));  // which is queued last of the neighbours
  update();
  log_in(3, middle_of(0x6060));
  update();
  source.hold(false);
  wait();
  Ids reads = source.reads();
  reads.erase(std::unique(reads.begin(), reads.end()), reads.end());
  reads.resize(3);
  EXPECT_THAT(reads, ElementsAre(0x4040, 0x4141, 0x6060));
}

TEST_F(Streaming, WhatNobodyNeedsAnyLongerIsNeitherBuiltNorPublished) {
  source.hold(true);
  log_in(1, middle_of(0x4040));
  update();
  ASSERT_TRUE(source.comes_to_read(0x4040));
  teleport(1, middle_of(0x6060));
  update();
  source.hold(false);
  wait();
  EXPECT_EQ(resident_in(world), square_around(0x6060));
  EXPECT_THAT(source.reads(), testing::Not(testing::Contains(0x4041)));
}

TEST_F(Streaming, ItCanBeDestroyedDuringABuild) {
  ASSERT_TRUE(streamer.pin(0x1010));
  wait();
  source.hold(true);
  log_in(1, middle_of(0x4040));
  update();
  ASSERT_TRUE(source.comes_to_read(0x4040));
  std::atomic<bool> destroyed = false;
  std::jthread destroyer([&] {
    { const Streamer last = std::move(streamer); }
    destroyed = true;
  });
  ASSERT_TRUE(world.step());
  EXPECT_FALSE(destroyed);
  source.hold(false);
  destroyer.join();
  EXPECT_THAT(resident_in(world), ElementsAre(0x1010));
}

#ifdef __GLIBC__
TEST_F(Streaming, AThreadThatCannotStartIsAnError) {
  const DataFiles files = source.files();
  pthread_attr_t usual;
  pthread_attr_t impossible;
  ASSERT_EQ(pthread_getattr_default_np(&usual), 0);
  ASSERT_EQ(pthread_attr_init(&impossible), 0);
  ASSERT_EQ(pthread_attr_setstacksize(&impossible, std::size_t{1} << 60U), 0);
  ASSERT_EQ(pthread_setattr_default_np(&impossible), 0);
  const Result<Streamer> refused = Streamer::create(files);
  pthread_setattr_default_np(&usual);
  pthread_attr_destroy(&impossible);
  pthread_attr_destroy(&usual);
  ASSERT_FALSE(refused);
  EXPECT_THAT(refused.error().message, HasSubstr("thread cannot start"));
}
#endif

TEST_F(Streaming, RandomTeleportsRaceWithTheBuildsAndEndWithExactlyWhatIsNeeded) {
  constexpr ObjectId players = 20;
  streamer = *Streamer::create(source.files(), {.withdraw_after = 0.1F});
  std::mt19937 random(1);
  const auto anywhere = [&](ObjectId id) {
    Pose pose = middle_of(static_cast<LandblockId>(0x4040 + random() % 24 * 256 + random() % 24));
    pose.origin.x += static_cast<float>(2 * id);
    return pose;
  };
  for (ObjectId id = 1; id <= players; ++id) log_in(id, anywhere(id));
  for (int tick = 0; tick < 1000; ++tick) {
    const auto id = static_cast<ObjectId>(1 + random() % players);
    teleport(id, anywhere(id));
    tick % 100 == 0 ? wait() : run(1);
  }
  wait();
  outlast_the_delay();

  std::set<LandblockId> needed;
  for (ObjectId id = 1; id <= players; ++id) {
    EXPECT_EQ(presence(id), Presence::resident);
    for (const LandblockId near :
         square_around(static_cast<int>(world.object(id)->pose.cell >> 16U))) {
      needed.insert(near);
    }
  }
  EXPECT_EQ(resident_in(world), Ids(needed.begin(), needed.end()));
  std::set<LandblockId> told;
  for (const StreamEvent& event : log) {
    EXPECT_TRUE(event.kind == StreamEventKind::published ? told.insert(event.landblock).second
                                                         : told.erase(event.landblock) == 1);
  }
  EXPECT_EQ(told, needed);
}

}  // namespace
}  // namespace cellstep::test

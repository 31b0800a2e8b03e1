// Which landblocks a streamer keeps, and for how long.
#include <cmath>

#include "fixture.hpp"

namespace cellstep::test {
namespace {

TEST_F(Streaming, ALoginGetsItsOwnLandblockFirstAndThenItsNeighbours) {
  log_in(1, middle_of(0x4040));
  EXPECT_EQ(presence(1), Presence::lost);
  wait();
  EXPECT_EQ(logged(StreamEventKind::published).front(), 0x4040);
  EXPECT_EQ(resident_in(world), square_around(0x4040));
  run(1);
  EXPECT_EQ(presence(1), Presence::resident);
  EXPECT_THAT(streamer.events(), IsEmpty());
}

TEST_F(Streaming, TheRadiusIsTheHostsToChoose) {
  streamer = *Streamer::create(source.files(), {.radius = 3});
  log_in(1, middle_of(0x4040));
  wait();
  EXPECT_EQ(resident_in(world), square_around(0x4040, 3));
}

TEST_F(Streaming, ARunnerTakesItsLandblocksAlong) {
  log_in(1, middle_of(0x4040));
  ASSERT_TRUE(world.apply({1, SetRunRate{10}}));
  wait();
  ASSERT_TRUE(world.apply({1, HoldMotions{.forward = Motion::forward, .run_key = true}}));
  for (int tick = 0; tick < 2000 && world.object(1)->pose.cell >> 16U != 0x4044; ++tick) {
    wait();
    run(1);
    ASSERT_EQ(presence(1), Presence::resident);
  }
  ASSERT_TRUE(world.apply({1, FullStop{}}));
  wait();
  outlast_the_delay();
  EXPECT_EQ(resident_in(world), square_around(0x4044));
}

TEST_F(Streaming, TheDelayIsInTheWorldsTimeAndStartsAgainAfterAVisit) {
  log_in(1, middle_of(0x4040));
  wait();
  streamer.unfollow(1);
  run(delay_ticks - 1);
  ASSERT_TRUE(streamer.follow(1));
  update();
  streamer.unfollow(1);
  for (int i = 0; i < 1000; ++i) update();
  run(delay_ticks);
  EXPECT_THAT(logged(StreamEventKind::withdrawn), IsEmpty());
  update();
  EXPECT_EQ(logged(StreamEventKind::withdrawn).size(), 9U);
  EXPECT_THAT(resident_in(world), IsEmpty());
  EXPECT_EQ(presence(1), Presence::lost);
}

TEST_F(Streaming, AnObjectThatDespawnsIsForgotten) {
  log_in(1, middle_of(0x4040));
  wait();
  ASSERT_TRUE(world.apply({1, Despawn{}}));
  update();
  spawn(1, middle_of(0x5050));
  outlast_the_delay();
  wait();
  EXPECT_THAT(resident_in(world), IsEmpty());
}

TEST_F(Streaming, AnObjectMayBeFollowedBeforeItsSpawnIsApplied) {
  ASSERT_TRUE(streamer.follow(1));
  ASSERT_EQ(world.submit({1, Spawn{{.shape = ball, .pose = middle_of(0x4040)}}}),
            Submitted::queued);
  run(1);
  wait();
  EXPECT_EQ(resident_in(world), square_around(0x4040));
}

TEST_F(Streaming, AChildNeedsWhatItsParentDoesAndOneOutOfTheWorldNothing) {
  spawn(1, middle_of(0x4040));
  log_in(2, middle_of(0x5050));
  ASSERT_TRUE(world.apply({2, Attach{.parent = 1}}));
  wait();
  EXPECT_EQ(resident_in(world), square_around(0x4040));
  ASSERT_TRUE(world.apply({2, Detach{}}));
  outlast_the_delay();
  EXPECT_THAT(resident_in(world), IsEmpty());
  ASSERT_TRUE(world.apply({2, EnterWorld{middle_of(0x6060)}}));
  wait();
  EXPECT_EQ(resident_in(world), square_around(0x6060));
}

TEST_F(Streaming, NothingIsAskedForBeyondTheEdgesOfTheMap) {
  log_in(1, middle_of(0x0000));
  log_in(2, middle_of(0xFEFE));
  wait();
  EXPECT_THAT(resident_in(world),
              ElementsAre(0x0000, 0x0001, 0x0100, 0x0101, 0xFDFD, 0xFDFE, 0xFEFD, 0xFEFE));
  EXPECT_EQ(log.size(), 8U);
}

TEST_F(Streaming, WhatIsMissingOrFailsIsReportedOnceForEachVisit) {
  source.missing = {0x4041};
  source.damaged = {0x4040};
  source.throwing = {0x4140};
  log_in(1, middle_of(0x4040));
  wait();
  const std::size_t reads = source.reads().size();
  outlast_the_delay();
  wait();
  EXPECT_EQ(source.reads().size(), reads);
  EXPECT_THAT(logged(StreamEventKind::missing), ElementsAre(0x4041));
  EXPECT_THAT(logged(StreamEventKind::failed), ElementsAre(0x4040, 0x4140));
  EXPECT_EQ(log.front().error.code, ErrorCode::bad_file);
  EXPECT_THAT(log.front().error.message, HasSubstr("4040FFFF"));
  EXPECT_EQ(resident_in(world).size(), 6U);

  streamer.unfollow(1);
  outlast_the_delay();
  EXPECT_EQ(logged(StreamEventKind::withdrawn).size(), 6U);
  source.missing = source.damaged = source.throwing = {};
  ASSERT_TRUE(streamer.follow(1));
  wait();
  EXPECT_EQ(resident_in(world), square_around(0x4040));
}

TEST_F(Streaming, APinNeedsNoObject) {
  ASSERT_TRUE(streamer.pin(0x4040));
  wait();
  outlast_the_delay();
  EXPECT_THAT(resident_in(world), ElementsAre(0x4040));
  streamer.unpin(0x4040);
  outlast_the_delay();
  EXPECT_THAT(resident_in(world), IsEmpty());
}

/// Enough followed objects that most updates do not look at them all.
class StreamingACrowd : public Streaming {
 protected:
  static constexpr ObjectId crowd = 5000;

  void SetUp() override {
    // This delay ends between two of the updates that do.
    streamer = *Streamer::create(source.files(), {.withdraw_after = 2.2F});
    for (ObjectId id = 1; id <= crowd; ++id) {
      const ObjectId row = id / 80;
      const Vec3 at{static_cast<float>(10 + id % 80 * 2), static_cast<float>(10 + row * 2), 0};
      log_in(id, {0x40400000, at});
    }
    wait();
    run(1);
  }
};

TEST_F(StreamingACrowd, ATeleportIsNoticedInTheUpdateAfterItsEvent) {
  teleport(1, middle_of(0x5050));
  ASSERT_TRUE(world.step());
  update();
  // No other update follows, so only that one can have asked for it.
  EXPECT_TRUE(source.comes_to_read(0x5050));
}

TEST_F(StreamingACrowd, ATeleportIsNoticedWithoutEventsToo) {
  world.select_events({});
  teleport(1, middle_of(0x5050));
  run(16);
  EXPECT_TRUE(source.comes_to_read(0x5050));
}

TEST_F(StreamingACrowd, NobodyLosesTheGroundThatTheyHaveJustReached) {
  // Whichever update is the next to withdraw, one of these teleports comes just before it.
  for (int ticks = delay_ticks; ticks < 2 * delay_ticks; ++ticks) {
    ASSERT_TRUE(streamer.pin(0x5050));
    teleport(1, middle_of(0x4041));
    wait();
    streamer.unpin(0x5050);
    run(ticks);
    if (!world.is_resident(0x50500000)) return;
    teleport(1, middle_of(0x5050));
    update();
    ASSERT_EQ(presence(1), Presence::resident) << ticks;
  }
  FAIL() << "the landblock was never withdrawn";
}

TEST_F(Streaming, OneUpdateChangesOnlySoManyLandblocks) {
  streamer = *Streamer::create(source.files(), {.radius = 5, .withdraw_after = 0});
  log_in(1, middle_of(0x4040));
  while (log.size() < 121) {
    update();
    ASSERT_LE(streamer.events().size(), limits::max_stream_changes);
  }
  streamer.unfollow(1);
  for (const std::size_t left : {89U, 57U, 25U, 0U}) {
    update();
    EXPECT_EQ(resident_in(world).size(), left);
  }
}

TEST_F(Streaming, BadArgumentsAreRefused) {
  const auto refusal = [&](const StreamerDef& def) {
    return Streamer::create(source.files(), def).error().message;
  };
  EXPECT_THAT(refusal({.radius = 0}), HasSubstr("radius must be from 1 to 16"));
  EXPECT_THAT(refusal({.radius = limits::max_stream_radius + 1}), HasSubstr("radius"));
  for (const float delay : {-1.0F, NAN, INFINITY, limits::max_duration + 1}) {
    EXPECT_THAT(refusal({.withdraw_after = delay}), HasSubstr("withdraw_after"));
  }
  EXPECT_TRUE(Streamer::create(source.files(), {limits::max_stream_radius, limits::max_duration}));
  EXPECT_FALSE(streamer.follow(0));
  EXPECT_FALSE(streamer.pin(0xFF00));
  EXPECT_FALSE(streamer.pin(0x00FF));
  streamer.unfollow(9);
  streamer.unpin(0xFFFF);
  wait();
  EXPECT_THAT(log, IsEmpty());
}

}  // namespace
}  // namespace cellstep::test

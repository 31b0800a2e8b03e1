// A streamer beside a host that publishes, withdraws and restores by itself.
#include "fixture.hpp"

namespace cellstep::test {
namespace {

/// A landblock that the files could not have given.
Landblock hill_at(LandblockId id) {
  LandblockDef def{.id = id, .terrain = TerrainDef{}};
  def.terrain->heights[0] = 7;
  return *Landblock::build(def);
}

bool has_hill(const World& world, LandblockId id) {
  const std::optional<LandblockDef> def = world.geometry(id);
  return def && def->terrain && def->terrain->heights[0] == 7;
}

TEST_F(Streaming, TheHostsLandblocksAreNeitherReplacedNorWithdrawn) {
  const CellDef tent{.id = 0x40410123,
                     .vertices = {{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, {0, 0, 9}},
                     .polygons = {{0, 1, 2}}};
  ASSERT_TRUE(world.publish(hill_at(0x4040)));
  ASSERT_TRUE(world.publish(*Landblock::build({.id = 0x4041, .cells = {tent}})));
  log_in(1, middle_of(0x4040));
  wait();
  EXPECT_EQ(logged(StreamEventKind::published).size(), 7U);
  streamer.unfollow(1);
  outlast_the_delay();
  EXPECT_THAT(resident_in(world), ElementsAre(0x4040));
  EXPECT_TRUE(has_hill(world, 0x4040));
  EXPECT_TRUE(world.is_resident(tent.id));
}

TEST_F(Streaming, WhatTheHostPublishesDuringABuildWins) {
  source.hold(true);
  log_in(1, middle_of(0x4040));
  update();
  ASSERT_TRUE(source.comes_to_read(0x4040));
  ASSERT_TRUE(world.publish(hill_at(0x4040)));
  source.hold(false);
  wait();
  streamer.unfollow(1);
  outlast_the_delay();
  EXPECT_TRUE(has_hill(world, 0x4040));
}

TEST_F(Streaming, APinKeepsWhatTheHostPublishesOverTheStreamers) {
  log_in(1, middle_of(0x4040));
  wait();
  ASSERT_TRUE(streamer.pin(0x4041));
  ASSERT_TRUE(world.publish(hill_at(0x4041)));
  streamer.unfollow(1);
  outlast_the_delay();
  EXPECT_THAT(resident_in(world), ElementsAre(0x4041));
  EXPECT_TRUE(has_hill(world, 0x4041));
}

TEST_F(Streaming, WhatTheHostWithdrawsComesBackOnlyIfItIsNeeded) {
  ASSERT_TRUE(world.publish(hill_at(0x4041)));
  log_in(1, middle_of(0x4040));
  wait();
  ASSERT_TRUE(world.withdraw_landblock(0x4040));
  ASSERT_TRUE(world.withdraw_landblock(0x4041));
  wait();
  EXPECT_EQ(resident_in(world), square_around(0x4040));

  streamer.unfollow(1);
  ASSERT_TRUE(world.withdraw_landblock(0x4040));
  outlast_the_delay();
  EXPECT_THAT(resident_in(world), IsEmpty());
  EXPECT_EQ(logged(StreamEventKind::withdrawn).size(), 8U);
}

TEST_F(Streaming, ARestoredWorldsLandblocksStayUntilTheyAreAdopted) {
  source.missing = {0x7070};
  ASSERT_TRUE(world.publish(hill_at(0x7070)));
  log_in(1, middle_of(0x4040));
  log_in(2, middle_of(0x5050));
  wait();
  world = *World::restore(*world.save());
  streamer = *Streamer::create(source.files(), {.withdraw_after = 2});
  log.clear();
  ASSERT_TRUE(streamer.follow(1));
  outlast_the_delay();
  EXPECT_THAT(log, IsEmpty());

  ASSERT_TRUE(streamer.adopt(world));
  outlast_the_delay();
  Ids expected = square_around(0x4040);
  expected.push_back(0x7070);
  EXPECT_EQ(resident_in(world), expected);
  EXPECT_THAT(logged(StreamEventKind::published), IsEmpty());
}

TEST_F(Streaming, AStreamerSurvivesARollback) {
  log_in(1, middle_of(0x4040));
  wait();
  const std::vector<std::uint8_t> snapshot = *world.save();
  run(10 * delay_ticks);
  teleport(1, middle_of(0x5050));
  wait();

  world = *World::restore(snapshot);
  streamer.unfollow(1);
  outlast_the_delay();
  EXPECT_THAT(resident_in(world), IsEmpty());
}

}  // namespace
}  // namespace cellstep::test

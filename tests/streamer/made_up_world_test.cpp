// Streaming a world that has hills, trees, a house and a dungeon.
#include "fixture.hpp"
#include "support/source_folder.hpp"

namespace cellstep::test {
namespace {

constexpr Pose in_the_dungeon{0x01630103, {12.1F, -87.9F, 12.005F}};
constexpr Pose in_the_house{0x8C610101, {86.5F, 57.09F, 388.005F}};
constexpr Pose in_the_cellar{0x8C610103, {79.81F, 61.05F, 384.955F}};

class StreamingTheMadeUpWorld : public Streaming {
 protected:
  StreamingTheMadeUpWorld() {
    streamer = *Streamer::create(files, {.withdraw_after = 2});
    ball = *world.define_shape(*files.shape(0x02000001));
  }

  DataFiles files = *DataFiles::open((source_folder() / "tests/dat/made-up-world").string());
};

TEST_F(StreamingTheMadeUpWorld, SomeoneInADungeonNeedsNoNeighbours) {
  log_in(1, in_the_dungeon);
  wait();
  run(10);
  wait();
  EXPECT_EQ(presence(1), Presence::resident);
  ASSERT_EQ(log.size(), 1U);
  EXPECT_THAT(resident_in(world), ElementsAre(0x0163));
}

TEST_F(StreamingTheMadeUpWorld, SomeoneInAHouseDoes) {
  log_in(1, in_the_house);
  wait();
  EXPECT_EQ(resident_in(world), square_around(0x8C61));
}

TEST_F(StreamingTheMadeUpWorld, EveryoneIsWhereTheyStoodAfterAWithdrawalAndANewPublication) {
  log_in(1, in_the_house);
  log_in(2, in_the_dungeon);
  spawn(3, in_the_cellar);
  wait();
  ObjectId last = 3;
  for (const LandblockId block : square_around(0x8C61)) {
    for (int spot = 0; spot < 64; ++spot) {  // the first row and column reach over the borders
      const int column = spot / 8;
      Position at{
          CellId{block} << 16U,
          {0.2F + 25 * static_cast<float>(column), 0.2F + 25 * static_cast<float>(spot % 8)}};
      const Ground ground = *world.ground_under(at);
      at.origin.z = ground.height + 0.1F;
      if (ground.walkable) spawn(++last, {at.cell, at.origin});
    }
  }
  spawn(++last, {0x8C610023, {103.2534F, 54.8464F, 388.005F}, upright(45.1F)});
  ASSERT_TRUE(world.apply({last, HoldMotions{.forward = Motion::forward}}));
  run(80);
  ASSERT_TRUE(world.apply({last, FullStop{}}));
  run(60);
  ASSERT_GT(world.object(last)->pose.origin.z, 388.5F) << "it should be on the bridge";

  std::vector<ObjectState> before;
  for (const ObjectId id : world.object_ids()) {
    if (world.object(id)->on_walkable) before.push_back(*world.object(id));
  }
  ASSERT_GT(before.size(), 300U);

  streamer.unfollow(1);
  streamer.unfollow(2);
  outlast_the_delay();
  ASSERT_THAT(resident_in(world), IsEmpty());
  ASSERT_TRUE(streamer.follow(1));
  ASSERT_TRUE(streamer.follow(2));
  wait();
  run(60);
  for (const ObjectState& stood : before) {
    const ObjectState stands = *world.object(stood.id);
    EXPECT_EQ(stands.presence, Presence::resident) << stood.id;
    // Placement finds the ground again, to within the 1 mm of docs/rules/placement.md.
    EXPECT_NEAR(stands.pose.origin.z, stood.pose.origin.z, 0.001) << stood.id;
    Pose level = stands.pose;
    level.origin.z = stood.pose.origin.z;
    EXPECT_TRUE(level == stood.pose) << stood.id;
    EXPECT_TRUE(stands.on_walkable) << stood.id;
  }
}

}  // namespace
}  // namespace cellstep::test

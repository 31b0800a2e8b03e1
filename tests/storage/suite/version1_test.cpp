// Files that the first release wrote. They must open, whole, in every later one.
#include "fixture.hpp"
#include "support/scenes.hpp"

namespace cellstep::test {
namespace {

using testing::ElementsAre;

void expect_version1_world(const World& world) {
  const auto object = [&](ObjectId id) { return world.object(id).value(); };
  EXPECT_EQ(world.tick(), 10U);
  EXPECT_EQ(world.time(), 100.5);
  EXPECT_EQ(world.object_count(), 12U);
  EXPECT_TRUE(world.is_resident(scenes::first_cell) && world.is_resident(scenes::first_room + 1));
  EXPECT_EQ(object(sample::runner).kind, Kind::player);
  EXPECT_EQ(object(sample::runner).user_value, 0x123456789ABCU);
  EXPECT_THAT(world.voyeurs(sample::runner), ElementsAre(sample::chaser, sample::sticker));
  EXPECT_TRUE(object(sample::chaser).moving_to);
  EXPECT_EQ(object(sample::chaser).scale, 1.25F);
  EXPECT_EQ(object(sample::chaser).run_rate, 1.5F);
  EXPECT_EQ(object(sample::sticker).stuck_to, sample::runner);
  EXPECT_EQ(object(sample::sticker).leash_max, 20);
  EXPECT_EQ(object(sample::gem).parent, sample::sword);
  EXPECT_EQ(object(sample::lost).presence, Presence::lost);
  EXPECT_TRUE(object(sample::indoors).interpolating);
  EXPECT_EQ(object(sample::arrow).physics_velocity.y, 2);
  EXPECT_EQ(object(sample::crate).pose.origin, (Vec3{20, 6, scenes::standing}));
  EXPECT_EQ(object(sample::contained).presence, Presence::outside);
  EXPECT_EQ(object(sample::mourner).target, 99U);
}

TEST(Version1, ItsSnapshotOpens) {
  World world = must(World::restore(CELLSTEP_SAMPLES "/version1.snap"));
  expect_version1_world(world);
  must(world.step());
  EXPECT_THAT(world.events(), testing::Contains(testing::AllOf(
                                  testing::Field(&Event::object, 107U),
                                  testing::Property(&Event::kind, EventKind::despawned))));
}

TEST(Version1, ItsRecordingPlaysToItsEnd) {
  Replay replay = must(Replay::open(CELLSTEP_SAMPLES "/version1.log"));
  const World& world = replay.world();
  expect_version1_world(world);
  while (must(replay.step())) {
  }
  EXPECT_FALSE(replay.cut_short());
  EXPECT_EQ(replay.first_difference(), std::nullopt) << "only a corrected rule may change this";
  EXPECT_EQ(replay.recorded_phase_ms(), std::nullopt);
  EXPECT_EQ(world.tick(), 16U);
  EXPECT_DOUBLE_EQ(world.time(), 100.96);
  EXPECT_FALSE(world.is_resident(scenes::first_room + 1));
  const ObjectState newcomer = world.object(50).value();
  EXPECT_EQ(newcomer.shape, ShapeId{4});
  EXPECT_EQ(newcomer.user_value, 5050U);
  EXPECT_EQ(newcomer.scale, 2);
  EXPECT_EQ(newcomer.run_rate, 3);
}

}  // namespace
}  // namespace cellstep::test

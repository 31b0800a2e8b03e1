// What version 2 added. Its sample files must open, whole, in every later release.
#include "core/state/encoder.hpp"
#include "core/tick/access.hpp"
#include "fixture.hpp"
#include "support/shared_scenes.hpp"

namespace cellstep::test {
namespace {

void expect_village(const World& world, std::size_t statics) {
  const LandblockDef def = world.geometry(sample::village).value();
  EXPECT_EQ(def.cells.at(0).shape.def().volume.size(), 6U);
  EXPECT_EQ(def.cells[0].origin, (Vec3{50, 50, 20}));
  EXPECT_EQ(def.cells[0].portals.at(0).polygon.size(), 4U);
  EXPECT_EQ(def.buildings.at(0).shape.def().mesh.bsp.size(), 6U);
  EXPECT_EQ(def.buildings[0].rotation, upright(30));
  ASSERT_EQ(def.statics.size(), statics);
  EXPECT_EQ(def.statics[0].scale, 1.5F);
  EXPECT_EQ(def.restrictions.at(0).object, 0x78B40001U);
  EXPECT_FALSE(*world.line_of_sight({0xA8B40001, {10, 5, 21}}, {0xA8B40001, {10, 20, 21}}));
}

void expect_villager_where_it_stood(const World& world) {
  EXPECT_EQ(world.object(sample::villager)->presence, Presence::resident);
  EXPECT_EQ(world.object(sample::villager)->pose.origin, (Vec3{10, 10, scenes::standing}));
}

TEST(Version2, ItsSnapshotOpens) {
  World world = must(World::restore(CELLSTEP_SAMPLES "/version2.snap"));
  expect_village(world, 1);
  EXPECT_EQ(world.object(sample::villager)->presence, Presence::lost);
  const MotionState swing = world.motion_state(sample::swordsman).value();
  EXPECT_EQ(swing.actions.at(0).motion, motions::slash_high);
  EXPECT_EQ(swing.substate, motions::walk);
  EXPECT_EQ(swing.turn.speed, -1);
  EXPECT_EQ(world.move_state(sample::pilgrim).value().token, 77U);
  const ClientMove dash{.pose = {scenes::first_cell, {44.5F, 10, scenes::standing}},
                        .max_speed = 2};
  EXPECT_EQ(must(world.try_move(sample::client, dash)).fault, ClaimFault::too_fast)
      << "its last claim has used a part of its allowance";
  const detail::Scene& scene = detail::Access::engine(world).scene;
  EXPECT_TRUE(scene.admits(sample::house, sample::client));
  EXPECT_FALSE(scene.admits(sample::house, sample::pilgrim));
  EXPECT_EQ(scene.find(sample::client)->extras->observer->keep_range, 40);
  EXPECT_EQ(scene.find(sample::client)->extras->observer->ignored, Kinds{Kind::missile});
  sample::play_version2(world);
  expect_villager_where_it_stood(world);
}

TEST(Version2, ItsRecordingPlaysToItsEnd) {
  Replay replay = must(Replay::open(CELLSTEP_SAMPLES "/version2.log"));
  while (must(replay.step())) {
  }
  EXPECT_FALSE(replay.cut_short());
  EXPECT_EQ(replay.first_difference(), std::nullopt) << "only a corrected rule may change this";
  EXPECT_TRUE(replay.recorded_phase_ms());
  EXPECT_EQ(replay.shapes().at(0).name, "human");
  expect_village(replay.world(), 2);
  expect_villager_where_it_stood(replay.world());
  EXPECT_NE(replay.world().motion_state(sample::chaser)->table, 0U);
  EXPECT_NEAR(replay.world().object(sample::client)->pose.origin.x, 41, 1e-3);
}

TEST_F(Storage, ASnapshotAndARecordingKeepTheRules) {
  for (const Rules rules : {Rules::retail, Rules::shard}) {
    const WorldDef other{.threads = 1,
                         .rules = rules == Rules::shard ? Rules::retail : Rules::shard};
    const auto drop_a_corpse = [](World& target) {
      const Pose in_the_air{scenes::first_cell, {10, 10, 22}};
      must(target.apply({1, Spawn{{.pose = in_the_air, .kind = Kind::corpse}}}));
      while (target.tick() < 30) must(target.step());
    };
    World original = must(World::create({.threads = 1, .rules = rules}));
    must(original.publish(must(Landblock::build(scenes::flat_ground()))));
    must(original.define_shape(scenes::human()));
    World restored = must(World::restore(must(original.save()), other));
    must(original.record(folder.path("rules.log")));
    drop_a_corpse(original);
    must(original.stop_recording());
    EXPECT_EQ(original.object(1)->pose.origin.z < 21, rules == Rules::shard);

    drop_a_corpse(restored);
    EXPECT_EQ(restored.hash(), original.hash());
    Replay replay = must(Replay::open(folder.path("rules.log"), other));
    while (must(replay.step())) {
    }
    EXPECT_EQ(replay.first_difference(), std::nullopt);
    EXPECT_EQ(replay.world().hash(), original.hash());
  }
}

TEST(Version2, AWorldRestoredAtAnyTickOfASwingGoesOnWithTheSameBits) {
  World world = sample::make_world();
  sample::add_version2(world);
  std::vector<World> copies;
  int hooks = 0;
  for (int tick = 0; tick < 15; ++tick) {
    copies.push_back(must(World::restore(must(world.save()), small_def())));
    must(world.step());
    for (const Event& event : world.events()) hooks += event.as<AnimationHook>() != nullptr ? 1 : 0;
    for (World& copy : copies) {
      must(copy.step());
      ASSERT_EQ(copy.hash(), world.hash());
      ASSERT_EQ(copy.events().size(), world.events().size());
    }
  }
  EXPECT_EQ(hooks, 1);
  EXPECT_FALSE(world.motion_state(sample::swordsman)->pending);
}

TEST(Version2, ASharedShapeIsStoredOnceAndRestoredShared) {
  const SharedShape rock = scenes::shared({.mesh = scenes::solid_box({-1, -1, 0}, {1, 1, 1})});
  World world = must(World::create({.threads = 1}));
  for (const LandblockId id : std::array<LandblockId, 2>{0x0101, 0x4040}) {
    must(world.publish(
        must(Landblock::build({.id = id, .statics = {{rock, {CellId{id} << 16U}}}}))));
  }
  const World restored = must(World::restore(must(world.save())));
  EXPECT_EQ(restored.hash(), world.hash());
  EXPECT_EQ(&restored.geometry(0x0101)->statics.at(0).shape.def(),
            &restored.geometry(0x4040)->statics.at(0).shape.def());
}

TEST(Version2, ItsFieldsCountInAHashOnlyFromThatVersionOnAndWhileInUse) {
  const auto hashed_bytes = [](std::uint64_t evicted_from, std::uint32_t version) {
    detail::Encoder encoder = detail::Encoder::for_hash(nullptr, version);
    encoder.put(physics::Wait{.evicted_from = evicted_from});
    return encoder.bytes().size();
  };
  EXPECT_EQ(hashed_bytes(7, 1), hashed_bytes(0, 1));
  EXPECT_EQ(hashed_bytes(0, 2), hashed_bytes(0, 1));
  EXPECT_GT(hashed_bytes(7, 2), hashed_bytes(0, 2));
}

// The first release slid a door away from a corpse here, and its recording says so.
// It has blocked and forced claims, a contained mover in view, and a jump and a slide at 200 Hz.
TEST(Version1, ARecordingOfWhatHasSinceBeenMendedKeepsItsHashes) {
  Replay replay = must(Replay::open(CELLSTEP_SAMPLES "/version1-quirks.log"));
  while (must(replay.step())) {
  }
  EXPECT_EQ(replay.world().tick(), 160U);
  EXPECT_EQ(replay.first_difference(), std::nullopt);
}

TEST(Version1, ARecordingOfAWithdrawalKeepsItsHashes) {
  Replay replay = must(Replay::open(CELLSTEP_SAMPLES "/version1-withdrawal.log"));
  while (must(replay.step())) {
  }
  EXPECT_EQ(replay.world().tick(), 8U);
  EXPECT_EQ(replay.first_difference(), std::nullopt);
}

}  // namespace
}  // namespace cellstep::test

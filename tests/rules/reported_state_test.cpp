// What a host needs for its network messages: changes of flags, and the state of a body.
#include <algorithm>

#include "animated_sandbox.hpp"

namespace cellstep {
namespace {

TEST(FlagsChanged, ADoorTurnsSolidOnceNobodyIsInIt) {
  Sandbox box;
  box.spawn(9, at(0, 0), scenes::post(1, 3), {.kind = Kind::item, .with = {Flag::ethereal}});
  box.spawn(1, at(0, 0));
  box.order(9, SetFlags{.without = {Flag::ethereal}});
  box.run(4);
  EXPECT_TRUE(box[9].flags.has(Flag::ethereal));
  box.order(1, SetPosition{at(5, 0)});
  box.run(4);
  EXPECT_EQ(box.ticks_of(9, EventKind::flags_changed), Ticks{5});
  EXPECT_EQ(box.last<FlagsChanged>(9).changed, Flags{Flag::ethereal});
  EXPECT_EQ(box.last<FlagsChanged>(9).flags, box[9].flags);

  box.order(9, SetFlags{.with = {Flag::ethereal}});
  box.order(9, SetFlags{.without = {Flag::ethereal}});
  box.run();
  EXPECT_EQ(box.ticks_of(9, EventKind::flags_changed), Ticks{5}) << "the host knows what it did";
}

TEST(FlagsChanged, EtherealHooksReportOnlyRealChanges) {
  MotionTableDef table = scenes::sample_table();
  std::ranges::find(table.animations, scenes::slash_animation, &AnimationDef::id)->hooks = {
      {.frame = 1, .kind = HookKind::ethereal, .ethereal = true},
      {.frame = 3, .kind = HookKind::ethereal, .ethereal = true},
      {.frame = 9, .kind = HookKind::ethereal, .ethereal = false}};
  AnimatedSandbox box(table);
  box.start(motions::slash_high);
  box.run(3);
  EXPECT_TRUE(box.last<FlagsChanged>(1).flags.has(Flag::ethereal));
  box.run(8);
  EXPECT_FALSE(box.last<FlagsChanged>(1).flags.has(Flag::ethereal));
  EXPECT_EQ(box.ticks_of(1, EventKind::flags_changed).size(), 2U);
}

TEST(FlagsChanged, AMissileStopsBeingOneOnTheGroundOrOnACreature) {
  for (const Vec3& velocity : {Vec3{0, 20, 0}, Vec3{0, -5, -5}}) {
    Sandbox box;
    box.spawn(2, at(0, 3));
    box.spawn(1, at(0, 0, 1.4F), scenes::ball(0.1F), {.kind = Kind::missile});
    box.order(1, SetVelocity{velocity});
    box.run(32);
    EXPECT_EQ(box.ticks_of(1, EventKind::flags_changed).size(), 1U);
    EXPECT_EQ(box.last<FlagsChanged>(1).changed, (Flags{Flag::missile, Flag::align_path}));
  }
}

TEST(ObjectState, HasSpinAccelerationAndMaterial) {
  Sandbox box;
  box.spawn(1, at(0, 0, 3), {.kind = Kind::item});
  EXPECT_EQ(box[1].friction, 0.95F);
  EXPECT_EQ(box[1].elasticity, 0.05F);
  box.order(1, SetSpin{{0, 0, 2}});
  box.order(1, SetMaterial{0.5F, 0});
  box.run();
  EXPECT_EQ(box[1].spin, (Vec3{0, 0, 2}));
  EXPECT_EQ(box[1].acceleration, (Vec3{0, 0, -9.8F}));
  EXPECT_EQ(box[1].friction, 0.5F);
  EXPECT_EQ(box[1].elasticity, 0);
  box.run(32);
  EXPECT_EQ(box[1].acceleration, Vec3{});
}

TEST(Change, MirrorsAJumperAndAClientInEveryTick) {
  Sandbox box;
  World& world = box.world =
      *World::restore(*box.world.save(), {.threads = 1, .track_changes = true});
  box.spawn(1, at(0, 0));
  box.spawn(2, at(3, 0), {.kind = Kind::player});
  std::array<Change, 3> mirror{};
  for (int tick = 0; tick < 60; ++tick) {
    if (tick == 4) box.order(1, Jump{1, 4});
    if (tick < 12 && tick % 4 == 0) box.order(2, ClientMove{at(3, static_cast<float>(tick) / 4)});
    box.run();
    for (const Change& change : world.changes()) mirror.at(change.object) = change;
    for (const ObjectId id : {1U, 2U}) {
      const ObjectState now = box[id];
      ASSERT_EQ(mirror.at(id), (Change{id, now.pose, now.velocity, now.contact,
                                       now.physics_velocity, now.on_walkable}))
          << id << " at tick " << tick;
    }
    if (tick != 9) continue;
    EXPECT_TRUE(!mirror[1].on_walkable && mirror[1].physics_velocity.z > 0);
    EXPECT_TRUE(near(mirror[2].velocity, {0, 4, 0}, 0.01F));
  }
  EXPECT_EQ(mirror[2].velocity, Vec3{});
}

}  // namespace
}  // namespace cellstep

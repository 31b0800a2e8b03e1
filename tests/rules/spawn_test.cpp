// What a spawn can do beyond placing an object.
#include <gmock/gmock.h>

#include "sandbox.hpp"

namespace cellstep {
namespace {

TEST(Spawn, WithoutSlidingATakenSpotLeavesItOut) {
  Sandbox box;
  box.spawn(1, at(0, 0));
  const Spawn exact{.def = {.pose = at(0.2F, 0)}, .flags = {PlacementFlag::placement}};
  EXPECT_NE(box.order(2, exact).placement.value().error, PlacementError::ok);
  EXPECT_FALSE(box.world.object(2));

  box.order(2, Spawn{.def = exact.def, .flags = {}});
  EXPECT_FALSE(near(box.where(2), {0.2F, 0, 0}, 0.3F)) << "no flags at all mean that it slides";
  box.order(3, Spawn{.def = {.pose = at(5, 5)}, .flags = exact.flags});
  EXPECT_TRUE(near(box.where(3), {5, 5, 0}));
}

TEST(Spawn, ScattersWithinItsRadiiByTheSeed) {
  const auto scattered = [](std::uint64_t seed) {
    Sandbox box(16, seed);
    box.order(1, Spawn{.def = {.pose = at(0, 0)},
                       .flags = {PlacementFlag::placement, PlacementFlag::random_scatter},
                       .scatter = {6, 1, 4}});
    return box.where(1);
  };
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    EXPECT_LE(std::fabs(scattered(seed).x), 6);
    EXPECT_LE(std::fabs(scattered(seed).y), 1);
    EXPECT_EQ(scattered(seed), scattered(seed));
    EXPECT_NE(scattered(seed), scattered(seed + 1));
  }
}

TEST(Spawn, AVelocityActsAsIfItWereSetAtOnce) {
  for (const Kind kind : {Kind::missile, Kind::item, Kind::creature}) {
    for (const float height : {0.0F, 3.0F}) {
      if (kind == Kind::missile && height == 0) continue;  // its placement strikes the ground
      Sandbox box;
      box.order(1, Spawn{.def = {.pose = at(0, 0, height), .kind = kind}, .velocity = {0, 6, 4}});
      box.spawn(2, at(5, 0, height), {.kind = kind});
      box.order(2, SetVelocity{{0, 6, 4}});
      EXPECT_EQ(box[1].physics_velocity, box[2].physics_velocity)
          << static_cast<int>(kind) << " at " << height;
      box.run(6);
      EXPECT_TRUE(near(box.where(1), {0, box.where(2).y, box.where(2).z}));
      EXPECT_GT(box.where(1).y, 1);
    }
  }
}

TEST(Spawn, AMissileStartsInsideABystanderAndHitsItsTarget) {
  for (const Rules rules : both_rules) {
    Sandbox box(30, 0, rules);
    box.spawn(1, at(0, 0));
    box.spawn(2, at(-5, 5));
    const ShapeId bolt = *box.world.define_shape(scenes::ball(0.1F));
    box.order(3, Spawn{.def = {.shape = bolt,
                               .pose = at(0, 0, 1.3F),
                               .kind = Kind::missile,
                               .without = {Flag::gravity}},
                       .velocity = {-10, 10, 0},
                       .missile_target = 2});
    EXPECT_TRUE(near(box.where(3), {0, 0, 1.3F}));
    EXPECT_EQ(box[3].missile_target, 2U);
    box.run(30);
    ASSERT_EQ(box.ticks_of(3, EventKind::collision_began).size(), 1U);
    EXPECT_EQ(box.last<CollisionBegan>(3).other, 2U);
  }
}

TEST(Spawn, AChildIsAttachedWithoutAPlacement) {
  Sandbox box;
  box.spawn(1, {first_cell, at(0, 0).origin, upright(90)});
  box.spawn(9, at(5, 5));
  box.order(8, Spawn{.def = {.pose = at(5, 5)}, .flags = {PlacementFlag::placement}});  // fails
  const Spawn sword{.def = {.pose = {0, {0, 1, 1}}, .kind = Kind::item}, .parent = 1};
  EXPECT_FALSE(box.order(3, sword).placement);
  box.order(2, sword);
  EXPECT_EQ(box[3].presence, Presence::attached);
  EXPECT_TRUE(near(box.where(3), {1, 0, 1}));
  EXPECT_THAT(box.world.children(1), testing::ElementsAre(2, 3));

  box.order(1, HoldMotions{Motion::run});
  box.run(8);
  EXPECT_TRUE(near(box.where(3), {box.where(1).x + 1, 0, 1}));
  EXPECT_TRUE(near(box.last<Spawned>(3).pose.origin, at(1, 0, 1).origin));
  EXPECT_EQ(box.last<Attached>(3).parent, 1U);
  EXPECT_EQ(box.ticks_of(3, EventKind::placed), Ticks{});

  box.order(2, Despawn{});
  EXPECT_THAT(box.world.children(1), testing::ElementsAre(3));
  EXPECT_TRUE(box.world.children(3).empty() && box.world.children(77).empty());
}

TEST(Spawn, AnyKindMayBeTheChildOfAContainedParentAndBeSaved) {
  Sandbox box;
  box.spawn(1, at(0, 0));
  box.order(1, Contain{});
  for (unsigned kind = 0; kind <= static_cast<unsigned>(Kind::storage); ++kind) {
    box.order(2 + kind, Spawn{.def = {.kind = static_cast<Kind>(kind)}, .parent = 1});
    EXPECT_EQ(box[2 + kind].parent, 1U) << kind;
  }
  box.run();
  const Result<World> restored = World::restore(*box.world.save(), {.threads = 1});
  ASSERT_TRUE(restored) << restored.error().message;
  EXPECT_EQ(restored->hash(), box.world.hash());
}

}  // namespace
}  // namespace cellstep

// Launching, turning and reshaping a body, and flushing its motions.
#include "animated_sandbox.hpp"

namespace cellstep {
namespace {

TEST(Launch, TakesThePlaceOfTheGaitsVelocityInTheObjectsOwnAxes) {
  Sandbox box;
  box.spawn(1, {first_cell, at(0, 0).origin, upright(90)}, {.kind = Kind::player});
  box.order(1, HoldMotions{Motion::run});
  box.run(2);
  EXPECT_EQ(box.order(1, Launch{{1, 2, 5}}).refusal, Refusal::none);
  EXPECT_TRUE(near(box[1].physics_velocity, {2, -1, 5}));
  box.run(8);
  EXPECT_NEAR(box.where(1).z, 1.275F, 0.01F);
  EXPECT_EQ(box.order(1, Launch{{0, 0, 9}}).refusal, Refusal::unsupported);
  box.run(12);
  EXPECT_TRUE(box[1].on_walkable);
}

TEST(Launch, NeedsAGaitAndUnderShardRulesOneThatGoesNowhereLeavesItStanding) {
  Sandbox box(16, 0, Rules::shard);
  box.spawn(1, at(0, 0), {.kind = Kind::item});
  EXPECT_EQ(box.order(1, Launch{{0, 0, 5}}).refusal, Refusal::no_gait);
  box.spawn(2, at(3, 0));
  for (const Vec3& velocity : {Vec3{}, Vec3{0, 0, -5}, Vec3{0, 0, 0.4F}, Vec3{0, 3, 0}}) {
    box.run(32);
    EXPECT_EQ(box.order(2, Launch{velocity}).refusal, Refusal::none);
  }
  box.run(32);
  EXPECT_TRUE(box[2].on_walkable);
  EXPECT_NEAR(box.where(2).z, 0, 0.001F);
}

TEST(SetRotation, TurnsAnObjectAndItsChildrenWithoutAPlacement) {
  Sandbox box;
  box.spawn(1, at(0, 0));
  box.order(2, Spawn{.def = {.pose = {0, {0, 1, 0}}, .kind = Kind::item}, .parent = 1});
  box.order(1, HoldMotions{Motion::run});
  box.run(4);
  const Vec3 before = box.where(1);
  EXPECT_FALSE(box.order(1, SetRotation{upright(90)}).placement);
  EXPECT_EQ(box.where(1), before);
  EXPECT_TRUE(near(box.where(2), {1, before.y, 0}));
  box.run(4);
  EXPECT_TRUE(near(box.where(1), {1, before.y, 0}, 0.01F)) << "it runs on, eastwards";
  EXPECT_EQ(box.order(2, SetRotation{}).refusal, Refusal::attached);
}

TEST(SetRotation, SwingsAMeshIntoTheNextCell) {
  Sandbox box;
  box.spawn(9, at(10, 0), {.mesh = scenes::solid_box({-0.1F, 0, 0}, {0.1F, 8, 3})},
            {.kind = Kind::scenery});
  box.spawn(1, at(16, -3));
  box.order(9, SetRotation{upright(90)});
  box.order(1, HoldMotions{Motion::run});
  box.run(32);
  EXPECT_LT(box.where(1).y, -0.5F);
}

TEST(SetShape, ChangesWhatOthersRunInto) {
  Sandbox box;
  box.spawn(9, at(0, 6), scenes::post(0.1F, 3), {.kind = Kind::storage});
  box.spawn(1, at(2, 0));
  box.order(1, HoldMotions{Motion::run});
  box.run(4);
  const ShapeId wall =
      *box.world.define_shape({.radius = 9, .mesh = scenes::solid_box({-9, -1, 0}, {9, 1, 3})});
  box.order(9, SetShape{wall});
  EXPECT_EQ(box[9].shape, wall);
  EXPECT_EQ(box[9].radius, 9);
  box.run(32);
  EXPECT_LT(box.where(1).y, 4.6F);
  box.order(9, SetShape{*box.world.define_shape({})});
  box.order(1, SetRotation{upright(10)});
  box.run(32);
  EXPECT_GT(box.where(1).y, 9);
}

TEST(SetShape, AWalkerWalksOnWithItsNewGait) {
  Sandbox box;
  box.spawn(1, at(0, 0));
  box.order(1, HoldMotions{Motion::run});
  box.run(8);
  ShapeDef slow = scenes::human();
  slow.gait.run = 1;
  box.order(1, SetShape{*box.world.define_shape(slow)});
  const float start = box.where(1).y;
  box.run(16);
  EXPECT_NEAR(box.where(1).y - start, 1, 0.01F);
}

TEST(FlushMotions, CutsAnActionShortBeforeItsHooks) {
  AnimatedSandbox box;
  box.start(motions::slash_high);
  box.run();
  box.order(1, FlushMotions{});
  EXPECT_FALSE(box.state().pending);
  box.run(16);
  EXPECT_EQ(box.done(), Ticks{2});
  EXPECT_FALSE(box.last<MotionDone>(1).finished);
  EXPECT_EQ(box.hooks(), Ticks{});
}

TEST(FlushMotions, EndsATimedActionAndLeavesAnItemAlone) {
  Sandbox box;
  box.spawn(1, at(0, 0));
  box.spawn(2, at(3, 0), {.kind = Kind::item});
  box.order(1, StartAction{7, 100});
  box.order(1, FlushMotions{});
  EXPECT_EQ(box.order(2, FlushMotions{}).refusal, Refusal::none);
  box.run();
  EXPECT_EQ(box.last<ActionDone>(1).action, 7U);
}

TEST(Frozen, APlayerIsMovedByNoClaimAndNoGait) {
  Sandbox box;
  box.spawn(1, at(0, 0), {.kind = Kind::player, .with = {Flag::frozen}});
  const Pose before = box[1].pose;
  box.order(1, HoldMotions{Motion::run});
  for (const auto verdict : {ClientVerdict::accept, ClientVerdict::force, ClientVerdict::refuse}) {
    const ClientMove claim{{first_cell, at(1, 0).origin, upright(90)}, verdict};
    const ClientMoved moved = box.order(1, claim).client_move.value();
    EXPECT_EQ(moved.fault, ClaimFault::frozen);
    EXPECT_EQ(moved.verdict, ClientVerdict::refuse);
    box.run(2);
    EXPECT_EQ(box[1].pose, before);
  }
  box.order(1, SetFlags{.without = {Flag::frozen}});
  EXPECT_TRUE(box.order(1, ClientMove{at(1, 0)}).client_move.value().arrived);
}

}  // namespace
}  // namespace cellstep

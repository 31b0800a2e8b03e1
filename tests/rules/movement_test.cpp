// docs/rules/movement.md: the worked examples, jumps and actions.
#include "sandbox.hpp"

namespace cellstep {
namespace {

/// A human, object 1, at the origin of the examples.
struct Walker : Sandbox {
  explicit Walker(float run_rate = 1) { spawn(1, at(0, 0), {.run_rate = run_rate}); }

  void expect_end(int tick, MoveResult result, const Vec3& place) {
    run_to(tick);
    ASSERT_EQ(ticks_of(1, EventKind::move_done), Ticks{tick});
    EXPECT_EQ(last<MoveDone>(1).result, result);
    EXPECT_TRUE(near(where(1), place));
  }
};

TEST(Gait, SpeedsOfTheRequests) {
  const auto velocity = [](const Command::Action& request) {
    Walker box(3);
    box.order(1, request);
    box.run();
    return box[1].velocity;
  };
  EXPECT_TRUE(near(velocity(StartMotion{Motion::back}), {0, -2.028F, 0}));
  EXPECT_TRUE(near(velocity(StartMotion{Motion::sidestep_right}), {1.56F, 0, 0}));
  EXPECT_TRUE(near(velocity(StartMotion{Motion::sidestep_right, 1, HoldKey::run}), {3.75F, 0, 0}));
  EXPECT_TRUE(near(velocity(StartMotion{Motion::forward, 1, HoldKey::run}), {0, 12, 0}));
  EXPECT_TRUE(near(velocity(StartMotion{Motion::forward, -1, HoldKey::run}), {0, -9.36F, 0}));
  EXPECT_TRUE(near(velocity(StartMotion{Motion::run, 0.5F, HoldKey::run}), {0, 2, 0}));
  EXPECT_TRUE(near(velocity(SetMotionRate{Motion::sidestep_left, 4}), {-5, 0, 0}));
}

TEST(Gait, TheKeyAndTheRunRateApplyToHeldMotions) {
  Walker box;
  box.order(1, StartMotion{});
  box.order(1, SetRunKey{});
  box.order(1, SetRunRate{2});
  box.order(1, StopMotion{Motion::back});
  box.run();
  EXPECT_TRUE(near(box[1].velocity, {0, 8, 0}));
}

TEST(Gait, LeavingALedgeLaunchesAtNoMoreThanMaxSpeed) {
  Sandbox box;
  box.spawn(2, at(0, 0), scenes::post(1, 5), {.kind = Kind::scenery});
  box.spawn(1, at(0, 0, 5.1F), {.without = {Flag::edge_slide}});
  box.order(1, HoldMotions{Motion::run, Motion::sidestep_right});
  while (box[1].contact && box.world.tick() < 20) box.run();
  EXPECT_TRUE(near(box[1].physics_velocity, {1.4534F, 3.7266F, 0}));
}

TEST(Jump, RetailsSpeed) {
  EXPECT_TRUE(near({jump_speed(300, 1), jump_speed(300, 7), jump_speed(0, 1)},
                   {9.0865F, 9.0865F, 2.6192F}));
}

TEST(Jump, ChargedFromAStandstillItHoldsTheGaitForTheLaunch) {
  Walker box;
  box.order(1, ChargeJump{});
  box.order(1, StartMotion{Motion::run});
  box.run(4);
  EXPECT_TRUE(near(box.where(1), {}));
  box.order(1, Jump{.speed = 4.9F});
  EXPECT_TRUE(near(box[1].physics_velocity, {0, 4, 4.9F}));
  EXPECT_TRUE(box[1].contact && !box[1].on_walkable);
  box.run(8);
  EXPECT_TRUE(near(box.where(1), {0, 2, 1.225F}));
  box.run(40);
  EXPECT_TRUE(box[1].on_walkable);
  EXPECT_TRUE(near(box[1].velocity, {0, 4, 0}));
}

TEST(Jump, IsRefusedInOrderAndStillCancelsAMove) {
  Walker box;
  box.order(1, TurnToHeading{90});
  EXPECT_EQ(box.order(1, Jump{.vetoed = true}).refusal, Refusal::vetoed);
  box.expect_end(1, MoveResult::cancelled, {});
  box.order(1, ConstrainTo{at(5, 0).position(), 1, 4});
  box.order(1, Unconstrain{});
  EXPECT_EQ(box.order(1, Jump{.vetoed = true}).refusal, Refusal::fully_constrained);
  box.order(1, SetPosition{at(0, 0, 9)});
  EXPECT_EQ(box.order(1, Jump{.vetoed = true}).refusal, Refusal::unsupported);
  EXPECT_EQ(box.order(1, StartAction{}).refusal, Refusal::unsupported);
}

TEST(Actions, RunOneAtATimeAndTheirEndUnsticks) {
  Walker box;
  box.spawn(2, at(2, 0));
  box.order(1, StickTo{2});
  for (std::uint32_t n = 1; n <= 6; ++n) box.order(1, StartAction{n, 0.25F});
  EXPECT_EQ(box.order(1, StartAction{7, 1}).refusal, Refusal::too_many_actions);
  box.run(3);
  EXPECT_EQ(box[1].stuck_to, 2U);
  box.run();
  EXPECT_EQ(box[1].stuck_to, 0U);
  box.run_to(16);
  box.order(1, Jump{});
  box.run();
  EXPECT_EQ(box.ticks_of(1, EventKind::action_done), (Ticks{4, 8, 12, 16, 17, 17}));
  EXPECT_FALSE(box.last<ActionDone>(1).finished);
}

TEST(MoveTo, TurnsTheShorterWay) {
  for (const float heading : {90.0F, 270.0F}) {
    Walker box;
    box.order(1, TurnToHeading{heading});
    box.run();
    EXPECT_EQ(box.heading(1) < 180, heading < 180);
    box.expect_end(17, MoveResult::ok, {});
    EXPECT_NEAR(box.heading(1), heading, 2e-4);
  }
}

TEST(MoveTo, APositionAhead) {
  Walker box;
  box.order(1, MoveToPosition{at(0, 10).position()});
  box.expect_end(45, MoveResult::ok, {0, 8.775F, 0});
}

TEST(MoveTo, APositionToTheSide) {
  Walker box;
  box.order(1, MoveToPosition{at(10, 0).position()});
  box.run_to(17);
  EXPECT_NEAR(box.heading(1), 90, 2e-4);
  box.expect_end(62, MoveResult::ok, {8.775F, 0, 0});
}

TEST(MoveTo, AFinalTurnBeginsAStepLate) {
  Walker box;
  box.order(1, MoveToPosition{at(0, 10).position(), {.final_heading = 90}});
  box.run_to(46);
  EXPECT_EQ(box.heading(1), 0);
  box.expect_end(63, MoveResult::ok, {0, 8.775F, 0});
}

TEST(MoveTo, RunsWhenFarAndThenTurnsFaster) {
  Walker box(1.5F);
  box.order(1, MoveToPosition{at(0, 30).position(), {.final_heading = 90}});
  box.run_to(77);
  EXPECT_TRUE(near(box[1].velocity, {0, 6, 0}));
  box.expect_end(90, MoveResult::ok, {0, 28.875F, 0});
}

TEST(MoveTo, GivesUpBeyondTheFailDistance) {
  Walker box;
  box.order(1, MoveToPosition{at(0, 10).position(), {.fail_distance = 5}});
  box.expect_end(26, MoveResult::too_far, {0, 5.07F, 0});
}

TEST(MoveTo, AnObjectWithLookAhead) {
  Walker box;
  box.spawn(2, at(0, 10));
  box.order(1, MoveToObject{2});
  box.expect_end(42, MoveResult::ok, {0, 8.19F, 0});

  Walker other;
  other.spawn(2, at(0, 10));
  other.order(1, MoveToObject{2});
  other.run();
  other.order(2, Contain{});
  other.expect_end(2, MoveResult::object_gone, {0, 0.195F, 0});
  EXPECT_NEAR(other.last<TargetUpdate>(1).quantum, 2.7067, 2e-4);
}

TEST(MoveTo, BacksAwayFromAnObjectThatIsTooNear) {
  Walker box;
  box.spawn(2, at(0, 2));
  box.order(1, MoveToObject{2, {.distance = 4, .min_distance = 3, .move_away = true}});
  box.expect_end(19, MoveResult::ok, {0, -2.4082F, 0});
}

TEST(MoveTo, IgnoresAnUnknownObjectAndEndsOnATargetOfNone) {
  Walker box;
  box.order(1, TurnToHeading{90});
  box.order(1, MoveToObject{99});
  box.run();
  box.order(1, SetTarget{0});
  box.expect_end(2, MoveResult::no_object, {});
}

}  // namespace
}  // namespace cellstep

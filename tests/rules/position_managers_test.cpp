// docs/rules/position-managers.md: the worked examples, remote motion and client moves.
#include "sandbox.hpp"

namespace cellstep {
namespace {

Pose headed(Pose pose, float heading) {
  pose.rotation = upright(heading);
  return pose;
}

/// A human, object 1, at the origin of the examples.
struct Remote : Sandbox {
  Remote() { spawn(1, at(0, 0)); }
  void build_wall(float x) {
    spawn(9, at(x, 0, -1), {.mesh = scenes::solid_box({0, -9, 0}, {1, 9, 5})},
          {.kind = Kind::scenery});
  }
};

TEST(Sticky, ClosesTheGapAndFacesTheTargetForASecond) {
  for (const auto& [target, moved] :
       {std::pair{at(3, 0), 1.25F}, {at(1.5F, 0), -0.16F}, {at(2, 0, 1), 0.5761F}}) {
    Remote box;
    box.spawn(2, target, {.kind = Kind::hook});
    box.order(1, StickTo{2});
    box.run();
    EXPECT_TRUE(near(box.where(1), {moved, 0, 0}));
    EXPECT_NEAR(box.heading(1), 90, 2e-4);
    box.run_to(17);
    EXPECT_EQ(box[1].stuck_to, 2U);
    box.run_to(18);
    EXPECT_EQ(box[1].stuck_to, 0U);
  }
}

TEST(Constraint, BrakesARunner) {
  Remote box;
  box.order(1, StartMotion{Motion::run});
  box.order(1, ConstrainTo{at(0, 0).position(), 2, 4});
  for (const auto& [step, used] :
       {std::pair{9, 2.25}, {10, 2.4688}, {16, 3.3128}, {21, 3.6475}, {32, 3.9189}}) {
    box.run_to(step - 1);
    EXPECT_EQ(box.order(1, Jump{.vetoed = true}).refusal == Refusal::fully_constrained, step > 21);
    box.run();
    EXPECT_NEAR(box[1].leash_used, used, 2e-4);
    EXPECT_EQ(box.order(1, Jump{.vetoed = true}).refusal == Refusal::fully_constrained, step >= 21);
  }
}

TEST(Constraint, BeyondItsMaxAllowsOnlyTurning) {
  Remote box;
  box.order(1, HoldMotions{.forward = Motion::run, .turn = Motion::turn_right});
  box.order(1, ConstrainTo{at(5, 0).position(), 2, 4});
  box.run();
  EXPECT_TRUE(near(box.where(1), {}));
  EXPECT_NEAR(box.heading(1), 5.3715, 2e-4);
}

TEST(Interpolation, GlidesToAPose) {
  Remote box;
  box.order(1, InterpolateTo{headed(at(1.2F, 0), 90)});
  for (const float x : {0.5F, 1.0F, 1.2F}) {
    box.run();
    EXPECT_TRUE(near(box.where(1), {x, 0, 0}));
    EXPECT_NEAR(box.heading(1), 90, 2e-4);
    EXPECT_TRUE(box[1].interpolating);
  }
  box.run();
  EXPECT_FALSE(box[1].interpolating);
}

TEST(Interpolation, ANearPoseOnlyGivesItsHeading) {
  Remote box;
  box.order(1, InterpolateTo{headed(at(0.04F, 0), 45)});
  EXPECT_NEAR(box.heading(1), 45, 2e-4);
  box.run();
  EXPECT_TRUE(near(box.where(1), {}));
}

TEST(Interpolation, DoesNotTurnSceneryOrAChild) {
  Remote box;
  box.spawn(2, at(3, 0), {.kind = Kind::scenery});
  box.order(1, Attach{2});
  for (const ObjectId id : {1, 2}) {
    box.order(id, InterpolateTo{headed(at(3, 0), 45)});
    EXPECT_EQ(box.heading(id), 0);
  }
}

TEST(Interpolation, AFarPoseStepsAndThenBlips) {
  Remote box;
  box.order(1, InterpolateTo{at(150, 0)});
  box.run();
  EXPECT_TRUE(near(box[1].velocity, {8, 0, 0}));
  EXPECT_TRUE(near(box.where(1), {150, 0, 0}));
  EXPECT_FALSE(box[1].interpolating);
}

TEST(Interpolation, ABlockedPoseIsAbandonedInTheSecondWindow) {
  Remote box;
  box.build_wall(0.5F);
  box.order(1, InterpolateTo{at(3, 0)});
  box.run_to(9);
  EXPECT_TRUE(near(box.where(1), {}));
  box.run_to(10);
  EXPECT_TRUE(near(box.where(1), {3, 0, 0}));
}

TEST(RemoteMotion, StaleAndAirborneReportsAreIgnored) {
  Remote box;
  EXPECT_EQ(box.order(1, ReportPosition{at(1, 0), 0xFFFFFFFF, false, false}).refusal,
            Refusal::airborne);
  EXPECT_EQ(box.order(1, ReportPosition{at(1, 0), 0xFFFFFFFF}).refusal, Refusal::stale);
  EXPECT_FALSE(box[1].constrained || box[1].interpolating);
  EXPECT_EQ(box.order(1, ReportPosition{at(1, 0), 0}).refusal, Refusal::none);
  EXPECT_TRUE(box[1].constrained && box[1].interpolating);
}

TEST(RemoteMotion, AnObjectWhoseReportsCeaseCoastsToTheEndOfItsLeash) {
  Remote box;
  box.order(1, StartMotion{Motion::run, 4});
  box.order(1, ReportPosition{at(0, 1), 1});
  box.run(400);
  EXPECT_NEAR(box.where(1).y, 50, 0.01);
  EXPECT_EQ(box.order(1, Jump{}).refusal, Refusal::fully_constrained);
}

TEST(RemoteMotion, TeleportsChildrenAndFarObjectsArePlacedAtOnce) {
  Remote box;
  box.publish({.id = scenes::home, .cells = {scenes::box_room()}});
  box.spawn(2, at(100, 0));
  box.spawn(3, at(5, 0));
  box.order(3, Attach{1});
  box.order(1, SetViewer{});
  EXPECT_TRUE(box.order(2, ReportPosition{at(101, 0), 1}).placement);
  EXPECT_TRUE(box.order(3, ReportPosition{at(7, 0), 1}).placement);
  EXPECT_EQ(box[3].parent, 0U);
  EXPECT_TRUE(box.order(3, ReportPosition{{first_room, {5, 5, 0}}, 2, true}).placement);
  EXPECT_EQ(box[3].leash_max, 20);
}

TEST(RemoteMotion, TheOwnPlayerMovesOnlyUnderServerControl) {
  Remote box;
  box.order(1, SetViewer{});
  box.order(1, ReportPosition{at(3, 0), 1});
  EXPECT_TRUE(!box[1].interpolating && box[1].leash_used == 3);
  box.order(1, SetViewer{.server_controlled = true});
  box.order(1, ReportPosition{at(3, 0), 2});
  EXPECT_TRUE(box[1].interpolating);
  box.order(1, SetVelocity{{5, 0, 0}});
  box.order(1, ReportPosition{at(9, 0), 3, true});
  EXPECT_TRUE(!box[1].interpolating && box[1].physics_velocity == Vec3{});
}

TEST(ClientMoves, AnOpenWayArrives) {
  Remote box;
  const ClientMoved moved =
      box.order(1, ClientMove{headed(at(20, 3), 90), ClientVerdict::refuse}).client_move.value();
  EXPECT_TRUE(moved.arrived && moved.verdict == ClientVerdict::accept && !moved.hit_environment);
  EXPECT_EQ(box[1].pose, moved.reached);
  EXPECT_EQ(moved.reached.cell, 0xA9B40009);
  box.order(1, LeaveWorld{});
  EXPECT_EQ(box.order(1, ClientMove{at(0, 0)}).refusal, Refusal::not_resident);
}

TEST(ClientMoves, AForcedOneStandsOnWhatIsBelowItOrFalls) {
  Remote box;
  box.build_wall(2);
  box.order(1, ClientMove{at(4, 0), ClientVerdict::force});
  EXPECT_TRUE(box[1].on_walkable);
  box.order(1, ClientMove{at(4, 0, 3), ClientVerdict::force});
  EXPECT_FALSE(box[1].contact);
  box.run(32);
  EXPECT_TRUE(near(box.where(1), {4, 0, 0}) && box[1].on_walkable);
}

TEST(ClientMoves, TheHostChoosesWhatBecomesOfABlockedOne) {
  using enum ClientVerdict;
  for (const auto& [verdict, x] : {std::pair{accept, 1.3333F}, {force, 4.0F}, {refuse, 0.0F}}) {
    Remote box;
    box.build_wall(2);
    const ClientMoved moved = box.order(1, ClientMove{at(4, 0), verdict}).client_move.value();
    EXPECT_TRUE(!moved.arrived && moved.verdict == verdict && moved.hit == 9);
    EXPECT_TRUE(near(box.where(1), {x, 0, 0}));
  }
}

}  // namespace
}  // namespace cellstep

// docs/rules/tick.md: the worked examples, sleep and the clock.
#include "sandbox.hpp"

namespace cellstep {
namespace {

TEST(Tick, AFallFromRestDoesNotMoveInItsFirstStep) {
  Sandbox box;
  box.spawn(1, at(0, 0, 10));
  for (const Vec3& step : {Vec3{1, 0, -0.6125F}, {2, 0.05742F, -1.225F}, {16, 4.88086F, -9.8F}}) {
    box.run_to(static_cast<int>(step.x));
    EXPECT_TRUE(near({step.x, 10 - box.where(1).z, box[1].physics_velocity.z}, step));
  }
}

TEST(Tick, AnItemSlidesToRestAndSleeps) {
  Sandbox box;
  box.spawn(1, at(0, 0), {.kind = Kind::item});
  box.order(1, SetVelocity{{2, 0, 0}});
  box.run();
  EXPECT_TRUE(near(box.where(1), {0.1037F, 0, 0}));
  EXPECT_TRUE(near(box[1].physics_velocity, {1.6585F, 0, 0}));
  box.run_to(12);
  EXPECT_GT(box[1].physics_velocity.x, 0);
  box.run_to(13);
  EXPECT_TRUE(near(box.where(1), {0.5429F, 0, 0}));
  EXPECT_TRUE(box[1].awake && box[1].physics_velocity == Vec3{});
  box.run_to(14);
  EXPECT_FALSE(box[1].awake);
}

TEST(Tick, TheGaitIsScaledAndReportedButIsNoPhysicsVelocity) {
  Sandbox box;
  box.spawn(1, at(0, 0), {.scale = 1.5F});
  box.order(1, StartMotion{});
  box.run();
  EXPECT_NEAR(box.where(1).y, 0.2925, 2e-4);
  EXPECT_TRUE(near(box[1].velocity, {0, 4.68F, 0}));
  EXPECT_TRUE(near(box[1].physics_velocity, {}, 0));
}

TEST(Tick, AStepFollowsTheHeadingHeldBeforeItsTurn) {
  Sandbox box;
  box.spawn(1, at(0, 0));
  box.spawn(2, at(5, 0, 10));
  for (const ObjectId id : {1, 2}) {
    box.order(id, HoldMotions{.forward = Motion::forward, .turn = Motion::turn_right});
  }
  box.run();
  EXPECT_TRUE(near(box.where(1), {0, 0.195F, 0}));
  EXPECT_TRUE(near(box.where(2), {5, 0, 10}));
  EXPECT_TRUE(near({box.heading(1), box.heading(2)}, {5.3715F, 5.3715F}));
  box.run_to(16);
  EXPECT_TRUE(near(box.where(1), {1.8342F, 2.1639F, 0}));
  EXPECT_NEAR(box.heading(1), 85.9437, 2e-4);
}

TEST(Tick, AStepIsShortenedTo96Metres) {
  Sandbox box;
  box.spawn(1, at(0, 0), {.run_rate = 100});
  box.order(1, StartMotion{Motion::forward, 100, HoldKey::run});
  box.run();
  EXPECT_NEAR(box.where(1).y, 96, 0.01);
}

TEST(Tick, AMissileFacesItsPath) {
  Sandbox box;
  box.spawn(1, at(0, 0, 5), scenes::ball(0.1F), {.kind = Kind::missile});
  box.order(1, SetVelocity{{-10, 0, 3}});
  box.run();
  EXPECT_NEAR(box.heading(1), 270, 1e-3);
}

TEST(Tick, ACorpseHangsWhereItIsPutUntilItsGravityChanges) {
  Sandbox box;
  box.spawn(1, at(0, 0, 3), {.kind = Kind::corpse});
  box.run(16);
  EXPECT_TRUE(near(box.where(1), {0, 0, 3}));
  box.order(1, SetFlags{.without = {Flag::gravity}});
  box.order(1, SetFlags{.with = {Flag::gravity}});
  box.run(32);
  EXPECT_TRUE(near(box.where(1), {}));
}

TEST(Tick, AViewerKeepsExactlyTheObjectsWithin96MetresAwake) {
  Sandbox box;
  box.spawn(1, at(0, 0), {.kind = Kind::player});
  box.spawn(2, at(96, 0));
  box.spawn(3, at(0, 96.1F));
  box.order(1, SetViewer{});
  box.run();
  EXPECT_TRUE(box[2].awake && !box[3].awake);
  box.order(1, SetPosition{at(0, 1)});
  box.run();
  EXPECT_TRUE(!box[2].awake && box[3].awake);
}

TEST(Advance, StepsCarriesAndDropsTime) {
  Sandbox box;
  box.spawn(1, at(0, 0));
  box.order(1, StartMotion{Motion::run});
  double clock = 100;
  for (const auto& [elapsed, walked] :
       {std::pair{0.5, 0.5}, {0.42, 0.9}, {0.08, 1.0}, {0.0001, 1.0}, {2.5, 1.0}, {0.02, 1.02}}) {
    ASSERT_TRUE(box.world.advance(elapsed));
    EXPECT_NEAR(box.where(1).y, 4 * walked, 2e-4) << elapsed;
    EXPECT_DOUBLE_EQ(box.world.time(), clock += elapsed);
  }
  EXPECT_EQ(box.world.tick(), 6U);
}

TEST(Advance, ByOneTickLengthIsAStep) {
  Sandbox stepped;
  Sandbox advanced;
  for (Sandbox* box : {&stepped, &advanced}) {
    box->spawn(1, at(0, 0));
    box->spawn(2, at(5, 5));
    box->order(1, MoveToObject{2, {.sticky = true}});
    box->order(2, StartMotion{.speed = 0.3F});
  }
  for (int tick = 0; tick < 80; ++tick) {
    stepped.run();
    ASSERT_TRUE(advanced.world.advance(0.0625));
    ASSERT_EQ(stepped[1].pose, advanced[1].pose);
    ASSERT_EQ(stepped.world.events().size(), advanced.world.events().size());
  }
}

TEST(Events, OnlyTheSelectedKindsAreRaisedAndTheStateIsTheSame) {
  const auto play = [](EventKinds selected) {
    Sandbox box;
    box.world.select_events(selected);
    box.spawn(1, at(0, 0));
    box.spawn(2, at(0, 3));
    box.order(1, AddDetector{1, 5});
    box.order(1, MoveToObject{2, {.distance = -5}});
    EventKinds raised;
    for (int tick = 0; tick < 40; ++tick) {
      if (tick == 30) box.order(2, Despawn{});
      box.run();
      for (const Event& event : box.world.events()) raised.set(event.kind());
    }
    return std::pair{raised.bits(), box.world.hash()};
  };
  const auto [all, hash] = play(EventKinds::all());
  using enum EventKind;
  EXPECT_EQ(all, (EventKinds{target_update, move_done, placed, collision_began, environment_hit,
                             detection, spawned, despawned, stalled}
                      .bits()));
  for (unsigned kind = 0; kind < std::variant_size_v<Event::Data>; ++kind) {
    EXPECT_EQ(play(EventKinds::from_bits(1U << kind)), std::pair(all & 1U << kind, hash)) << kind;
  }
}

}  // namespace
}  // namespace cellstep

// The worked examples of tick.md, movement.md and position-managers.md that need no tick.
#include "managers/gait.hpp"
#include "managers/integration.hpp"
#include "managers/interpolation.hpp"
#include "managers/move_to.hpp"
#include "managers/sticky.hpp"
#include "stage.hpp"
#include "step/quantum_clock.hpp"
#include "step/step.hpp"

namespace cellstep::physics {
namespace {

TEST(QuantumClock, CutsElapsedTime) {
  const auto expect_cut = [](double elapsed, const std::vector<double>& steps, double carried) {
    const Quanta quanta = cut_into_quanta(elapsed);
    ASSERT_EQ(quanta.steps.size(), steps.size()) << elapsed;
    for (std::size_t n = 0; n < steps.size(); ++n) EXPECT_NEAR(quanta.steps[n], steps[n], 1e-12);
    EXPECT_NEAR(quanta.carried, carried, 1e-12);
  };
  expect_cut(0.5, {0.2, 0.2, 0.1}, 0);
  expect_cut(0.42, {0.2, 0.2}, 0.02);
  expect_cut(0.0001, {}, 0);
  expect_cut(0.02, {0.02}, 0);
  expect_cut(2.5, {}, 0);
}

TEST(Integration, FrictionSparesATakeOffAndSpeedIsCapped) {
  const auto expect_step = [](float z, const Vec3& before, const Vec3& moved, const Vec3& after) {
    Field field;
    Object& item = field.stand({10, 10, z}, scenes::human(), {.kind = Kind::item});
    item.velocity = before;
    Pose wanted;
    integrate(item, wanted, {.quantum = 0.0625F});
    EXPECT_TRUE(near(wanted.origin, moved));
    EXPECT_TRUE(near(item.velocity, after));
  };
  expect_step(20, {2, 0, 0.3F}, {0.125F, 0, 0.01875F}, {2, 0, 0.3F});
  expect_step(50, {60, 0, 80}, {1.875F, 0, 2.4809F}, {30, 0, 39.3875F});
  expect_step(50, {0, 0, 0.2F}, {0, 0, -0.01914F}, {0, 0, -0.6125F});
}

TEST(Sticky, AnOverlapDeeperThanTheReachWantsToGoInwards) {
  Field field;
  Object& attacker = field.stand({10, 10, scenes::standing});
  const Object& target = field.hang({10.2F, 10, scenes::standing});
  stick_to(attacker, target.id(), field.context());
  update_sticky(attacker, target.id(), {TargetStatus::ok}, field.context());
  EXPECT_TRUE(near(steer(attacker, field.context()).origin, {11.25F, 10, scenes::standing}));
}

TEST(Interpolation, AWindowMustGainThreeTenthsOfTheSpeed) {
  for (const float gain : {0.8F, 0.7F}) {
    Field field;
    Object& remote = field.stand({10, 10, scenes::standing});
    interpolate_to(remote, {field.cell, {13, 10, scenes::standing}}, false, false);
    remote.extras->interpolation.window.baseline = 3 + gain;
    for (int step = 0; step < 5; ++step) steer(remote, field.context());
    EXPECT_EQ(remote.extras->interpolation.failures, gain > 0.75F ? 0U : 1U);
  }
}

TEST(Interpolation, TheQueueNeverExceedsTwentyPoses) {
  for (const float spacing : {1.0F, 150.0F}) {
    Field field;
    Object& remote = field.stand({10, 10, scenes::standing});
    Pose pose = remote.pose;
    for (int count = 0; count < 30; ++count) {
      pose.origin.x += spacing;
      interpolate_to(remote, pose, false, false);
    }
    EXPECT_EQ(remote.extras->interpolation.queue.size(), 20U);
    EXPECT_EQ(remote.extras->interpolation.queue.back(), pose);
  }
}

TEST(MoveTo, TooSlowAGainIsNoProgress) {
  for (const float gain : {0.2F, 0.3F}) {
    Field field;
    Object& walker = field.stand({10, 10, scenes::standing});
    finish_pending_motions(walker, field.context());
    move_to_position(walker, {field.cell, {10, 15, scenes::standing}}, {{.use_spheres = false}},
                     field.context());
    walker.pose.origin.y += gain;
    field.now += 1.0625;
    serve_move(walker, field.context());
    EXPECT_EQ(walker.agent->move.is_stalled(), gain < 0.25F);
  }
}

}  // namespace
}  // namespace cellstep::physics

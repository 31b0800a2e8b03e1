// The worked examples of docs/rules/animation.md, in their order.
#include "animated_sandbox.hpp"

namespace cellstep {
namespace {

constexpr float tenth_of_a_mm = 1e-4F;

/// Checks how far north it is after each of the next ticks.
void expect_steps(AnimatedSandbox& box, std::initializer_list<float> ys) {
  for (const float y : ys) {
    box.run();
    EXPECT_NEAR(box.where(1).y, y, tenth_of_a_mm) << "after tick " << box.world.tick();
  }
}

void expect_plain_walk(AnimatedSandbox& box) {
  expect_steps(box, {0.02F, 0.14F, 0.22F, 0.44F, 0.52F});
  EXPECT_NEAR(box.y_after(10), 1.28F, tenth_of_a_mm);
}

TEST(AnimationExample, Walk) {
  AnimatedSandbox box;
  box.start(motions::walk);
  expect_plain_walk(box);
  EXPECT_EQ(box.done(), Ticks{2});

  AnimatedSandbox giant(scenes::sample_table(), {.scale = 2});
  giant.start(motions::walk);
  EXPECT_NEAR(giant.y_after(10), 2.56F, tenth_of_a_mm);
}

TEST(AnimationExample, WalkStopped) {
  AnimatedSandbox box;
  box.start(motions::walk);
  box.run(10);
  box.order(1, EndMotion{motions::walk});
  expect_steps(box, {1.35F, 1.40F});
  EXPECT_EQ(box.done(), (Ticks{2, 12}));
  EXPECT_EQ(box.last<MotionDone>(1).motion, motions::ready);
}

TEST(AnimationExample, WalkRetimed) {
  AnimatedSandbox box;
  box.start(motions::walk);
  box.run(10);
  box.start(motions::walk, 2);
  expect_steps(box, {1.58F, 1.84F});
  EXPECT_EQ(box.done(), (Ticks{2, 11}));
}

TEST(AnimationExample, WalkStopAndWalkPlayOneLink) {
  AnimatedSandbox box;
  box.start(motions::walk);
  box.order(1, EndMotion{motions::walk});
  box.start(motions::walk);
  expect_plain_walk(box);
  EXPECT_EQ(box.done(), (Ticks{2, 2, 2}));
}

TEST(AnimationExample, Back) {
  AnimatedSandbox box;
  box.start(motions::back);
  EXPECT_EQ(box.state().animation, scenes::end_walk_animation);
  expect_steps(box, {0, -0.03F, -0.08F, -0.15F});
  EXPECT_NEAR(box.y_after(16), -1.47F, tenth_of_a_mm);
  EXPECT_EQ(box.done(), Ticks{4});
}

TEST(AnimationExample, Run) {
  AnimatedSandbox box;
  box.start(motions::run);
  expect_steps(box, {0, 0.4F, 0.4F, 0.8F, 1.2F});
  EXPECT_NEAR(box.y_after(16), 4, tenth_of_a_mm);
  EXPECT_EQ(box.done(), Ticks{1});
}

TEST(AnimationExample, TurnRight) {
  AnimatedSandbox box;
  box.start(motions::turn_right);
  for (const auto& [tick, heading] : {std::pair{1, 2.8648F}, {2, 8.5944F}, {16, 85.9437F}}) {
    box.run_to(tick);
    EXPECT_NEAR(box.heading(1), heading, 1e-3F);
  }
}

TEST(AnimationExample, WalkAndTurnRight) {
  AnimatedSandbox box;
  box.start(motions::walk);
  box.start(motions::turn_right);
  EXPECT_NEAR(box.y_after(16), 1.4114F, tenth_of_a_mm);
  EXPECT_NEAR(box.where(1).x, 1.3469F, tenth_of_a_mm);
  EXPECT_NEAR(box.heading(1), 85.9437F, 1e-3F);
  EXPECT_EQ(box.done(), (Ticks{2, 2}));
}

TEST(AnimationExample, Slash) {
  AnimatedSandbox box;
  box.start(motions::slash_high);
  box.run(16);
  EXPECT_EQ(box.hooks(), Ticks{4});
  EXPECT_EQ(box.done(), Ticks{7});
  const auto hook = box.last<AnimationHook>(1);
  EXPECT_EQ(hook.hook, HookKind::attack);
  EXPECT_EQ(hook.animation, scenes::slash_animation);
  EXPECT_EQ(hook.frame, 5U);
  EXPECT_EQ(hook.attack.radius, 1.5F);
}

TEST(AnimationExample, TwoSlashes) {
  AnimatedSandbox box;
  box.start(motions::slash_high);
  box.start(motions::slash_high, 2);
  box.run(16);
  EXPECT_EQ(box.hooks(), (Ticks{4, 8}));
  EXPECT_EQ(box.done(), (Ticks{7, 10}));
}

TEST(AnimationExample, SlashDuringAWalk) {
  AnimatedSandbox box;
  box.start(motions::walk);
  box.run(10);
  box.start(motions::slash_high);
  box.run(20);
  EXPECT_EQ(box.hooks(), Ticks{16});
  EXPECT_EQ(box.done(), (Ticks{2, 21}));
}

TEST(AnimationExample, SlashWhileBacking) {
  AnimatedSandbox box;
  box.start(motions::back);
  box.run(10);
  box.start(motions::slash_high);
  box.run(20);
  EXPECT_EQ(box.hooks(), Ticks{});
  EXPECT_EQ(box.done(), (Ticks{4, 12}));
}

TEST(AnimationExample, DeathDuringASlash) {
  AnimatedSandbox box;
  box.start(motions::slash_high);
  box.run(2);
  box.start(motions::dead);
  box.run();
  EXPECT_EQ(box.last<MotionDone>(1).motion, motions::slash_high);
  EXPECT_FALSE(box.last<MotionDone>(1).finished);
  EXPECT_NEAR(box.y_after(16), -0.1985F, tenth_of_a_mm);
  EXPECT_NEAR(box.where(1).x, -0.0174F, tenth_of_a_mm);
  EXPECT_NEAR(box.heading(1), 20, 1e-3F);
  EXPECT_EQ(box.hooks(), Ticks{});
  EXPECT_EQ(box.done(), (Ticks{3, 4}));
}

TEST(AnimationExample, Move) {
  AnimatedSandbox box;
  box.order(1, MoveToPosition{at(0, 5).position()});
  EXPECT_NEAR(box.y_after(40), 3.98F, tenth_of_a_mm);
  EXPECT_EQ(box.ticks_of(1, EventKind::move_done), Ticks{28});
  EXPECT_EQ(box.last<MoveDone>(1).result, MoveResult::ok);
  EXPECT_EQ(box.done(), Ticks{});
}

TEST(AnimationExample, MoveDuringAWalk) {
  AnimatedSandbox box;
  box.start(motions::walk);
  box.run(10);
  box.order(1, MoveToPosition{at(0, 5).position()});
  box.run();
  EXPECT_EQ(box.state().substate, motions::ready);
  box.run();
  EXPECT_EQ(box.state().substate, motions::walk);
  box.run_to(40);
  EXPECT_EQ(box.ticks_of(1, EventKind::move_done), Ticks{30});
}

TEST(AnimationExample, JumpDuringAWalk) {
  AnimatedSandbox box;
  box.start(motions::walk);
  box.run(10);
  box.order(1, Jump{});
  expect_steps(box, {1.28F + 0.195F, 1.28F + 2 * 0.195F, 1.28F + 3 * 0.195F});
  EXPECT_NEAR(MotionTable::build(scenes::sample_table())->speeds().walk, 2.28F, tenth_of_a_mm);
}

}  // namespace
}  // namespace cellstep

// docs/rules/targeting.md: the worked examples, id reuse and detection.
#include "sandbox.hpp"

namespace cellstep {
namespace {

/// Object 2 watches object 1, which walks east.
struct Watched : Sandbox {
  Watched(float radius, float quantum, double tick_rate = 16) : Sandbox(tick_rate) {
    spawn(1, {first_cell, at(0, 0).origin, upright(90)});
    spawn(2, at(0, 5));
    order(1, StartMotion{});
    order(2, SetTarget{1, radius, quantum});
  }
  /// The actual and predicted x of the latest update, as of a tick.
  Vec3 told_by(int tick) {
    run_to(tick);
    const auto update = last<TargetUpdate>(2);
    return {update.position.origin.x - 12, update.predicted.x - 12};
  }
  [[nodiscard]] Ticks updates() const { return ticks_of(2, EventKind::target_update); }
};

TEST(Targeting, ChecksComeEveryHalfSecond) {
  Watched slow(0, 0);
  slow.run_to(30);
  EXPECT_EQ(slow.updates(), (Ticks{1, 1, 9, 17, 25}));
  Watched fast(0, 0, 30);
  fast.run_to(50);
  EXPECT_EQ(fast.updates(), (Ticks{1, 1, 16, 31, 46}));
}

TEST(Targeting, AnUpdateIsSentWhenTheDriftExceedsTheRadius) {
  Watched close(0.5F, 0);
  EXPECT_TRUE(near(close.told_by(1), {}));
  EXPECT_TRUE(near(close.told_by(9), {1.755F, 1.755F}));
  EXPECT_TRUE(near(close.told_by(17), {3.315F, 3.315F}));
  Watched loose(2, 0);
  EXPECT_TRUE(near(loose.told_by(33), {6.435F, 6.435F}));
  EXPECT_EQ(loose.updates(), (Ticks{1, 17, 33}));
}

TEST(Targeting, TheQuantumLooksAhead) {
  Watched box(0.5F, 0.5F);
  EXPECT_TRUE(near(box.told_by(1), {0.195F, 1.755F}));
  EXPECT_TRUE(near(box.told_by(9), {1.755F, 3.315F}));
}

TEST(Targeting, ADriftOfExactlyTheRadiusIsSilent) {
  Watched box(0.5F, 0);
  box.order(1, FullStop{});
  box.order(1, SetPosition{at(0.5F, 0), {}});
  box.run(20);
  EXPECT_EQ(box.updates(), Ticks{1});
}

TEST(Targeting, AMissingTargetTimesOutOnce) {
  Sandbox box;
  box.spawn(1, at(0, 0));
  box.order(1, SetTarget{99});
  box.run(200);
  EXPECT_EQ(box.ticks_of(1, EventKind::target_update), Ticks{169});
  EXPECT_EQ(box.last<TargetUpdate>(1).status, TargetStatus::timed_out);
  EXPECT_EQ(box[1].target, 99U);
}

TEST(Targeting, OnlyContextZeroReachesMoveTo) {
  Sandbox box;
  box.spawn(1, at(0, 0));
  box.spawn(2, at(3, 4));
  box.order(1, MoveToObject{2});
  box.order(1, SetTarget{.target = 2, .radius = 50, .context = 7});
  box.order(2, SetPosition{at(9, 9)});
  box.run();
  const auto update = box.last<TargetUpdate>(1);
  EXPECT_TRUE(update.status == TargetStatus::teleported && update.context == 7);
  EXPECT_TRUE(near(update.direction, {0.6F, 0.8F, 0})) << "voyeurs see the old position";
  EXPECT_TRUE(box[1].moving_to && box[2].voyeurs == 1);
}

TEST(Targeting, ASuccessorInheritsNoSubscription) {
  for (const ObjectId reused : {1, 2}) {
    Watched box(0.5F, 0);
    box.run();
    box.order(reused, Despawn{});
    box.spawn(reused, at(-5, 0));
    box.order(reused, StartMotion{});
    box.run(40);
    EXPECT_EQ(box.updates(), reused == 1 ? (Ticks{1, 2}) : Ticks{1});
    EXPECT_EQ(box[1].voyeurs, 0U);
  }
}

/// Object 1 owns a detector, and object 2 is a ball of radius 0.5 that stays where it is put.
struct Detecting : Sandbox {
  Detecting(const AddDetector& detector, const Pose& ball, Kind owner = Kind::creature) {
    spawn(1, at(0, 0), {.kind = owner});
    spawn(2, ball, scenes::ball(0.5F), {.kind = Kind::hook});
    order(1, detector);
  }
  /// Runs through one check. Each report is the other's id, negated if it left.
  std::vector<int> check() {
    std::vector<int> reports;
    for (int tick = 0; tick < 16; ++tick) {
      run();
      for (const Event& event : world.events()) {
        const auto* report = event.as<Detection>();
        if (report) reports.push_back(static_cast<int>(report->other) * (report->entered ? 1 : -1));
      }
    }
    return reports;
  }
  std::vector<int> check_after(ObjectId id, const Command::Action& action) {
    order(id, action);
    return check();
  }
};
using Reports = std::vector<int>;

TEST(Detection, OneObjectEntersAndLeaves) {
  Detecting box({3, 5, 2}, at(6, 0));
  EXPECT_EQ(box.check(), Reports{});
  EXPECT_EQ(box.check_after(2, SetPosition{at(5.4F, 0)}), Reports{2});
  EXPECT_EQ(box.check(), Reports{});
  EXPECT_EQ(box.check_after(2, SetPosition{at(5.5F, 0)}), Reports{-2});
  EXPECT_EQ(box.ticks_of(1, EventKind::detection), (Ticks{17, 49}));
}

TEST(Detection, WhatIsHiddenLostOrGoneLeavesOnce) {
  for (const ObjectId target : {0, 2}) {
    for (const Command::Action& action : std::initializer_list<Command::Action>{
             SetFlags{{Flag::hidden}}, SetPosition{{first_room, at(2, 0).origin}}, LeaveWorld{},
             Despawn{}}) {
      Detecting box({3, 5, target}, at(2, 0));
      EXPECT_EQ(box.check(), Reports{2});
      EXPECT_EQ(box.check_after(2, action), Reports{-2});
      EXPECT_EQ(box.check(), Reports{});
    }
  }
}

TEST(Detection, CellsAreChosenAgainAfterFiveMetres) {
  Detecting box({3, 8}, at(35, 0));
  EXPECT_EQ(box.check(), Reports{});
  EXPECT_EQ(box.check_after(1, SetPosition{at(4.9F, 0)}), Reports{});
  EXPECT_EQ(box.check_after(1, SetPosition{at(5, 0)}), Reports{2});
}

TEST(Detection, CellsAreChosenAgainInAnotherSpace) {
  Detecting box({3, 8}, at(2, 0));
  box.publish(
      {.id = scenes::home, .cells = {scenes::box_room(first_room, {0, 0, 20}, {20, 20, 25})}});
  box.spawn(3, {first_room, {5, 5, standing}});
  EXPECT_EQ(box.check(), Reports{2});
  EXPECT_EQ(box.check_after(1, SetPosition{{first_room, at(0, 0).origin}}), (Reports{-2, 3}));
}

TEST(Detection, AWideDetectorWatchesEveryCellItOverlaps) {
  EXPECT_EQ(Detecting({3, 70}, at(65, 0)).check(), Reports{2});
}

TEST(Detection, ReportsNetChangesAndNoChildren) {
  Detecting box({3, 5}, at(50, 0));
  box.order(2, SetPosition{at(2, 0)});
  EXPECT_EQ(box.check_after(2, SetPosition{at(50, 0)}), Reports{});
  EXPECT_EQ(box.check_after(2, Attach{1}), Reports{});
  box.order(1, RemoveDetector{3});
  EXPECT_EQ(box.check_after(2, SetPosition{at(2, 0)}), Reports{});
}

TEST(Detection, AnItemAtRestHearsItsDetector) {
  Detecting box({3, 5}, at(50, 0), Kind::item);
  EXPECT_EQ(box.check(), Reports{});
  EXPECT_EQ(box.check_after(2, SetPosition{at(2, 0)}), Reports{2});
  box.check_after(1, RemoveDetector{3});
  EXPECT_FALSE(box[1].awake);
  EXPECT_EQ(box.check_after(1, AddDetector{3, 5}), Reports{2});
}

}  // namespace
}  // namespace cellstep

// docs/rules/tick.md, "Lifecycle", and the promise that no object is ever in limbo.
#include "sandbox.hpp"

namespace cellstep {
namespace {

/// Object 1 is the subject, 2 watches it, and 3 stands by. One tick has run.
struct Cast : Sandbox {
  Cast() {
    spawn(1, at(0, 0));
    spawn(2, at(-5, 0));
    spawn(3, at(0, 8));
    order(2, SetTarget{.target = 1, .radius = 500, .context = 1});
    run();
  }
  /// Whether a human fits exactly at a pose.
  bool is_free(const Pose& pose) {
    spawn(50, at(100, 100));
    const bool fits = order(50, SetPosition{pose, {}}).placement->error == PlacementError::ok;
    order(50, Despawn{});
    return fits;
  }
};

TEST(Lifecycle, EachChangeTellsTheVoyeursWhatItShould) {
  struct Row {
    Command::Action change;
    std::optional<TargetStatus> told;
    Presence presence;
    bool awake;
  };
  using enum Presence;
  for (const Row& row :
       std::initializer_list<Row>{{EnterWorld{at(3, 0)}, {}, resident, true},
                                  {LeaveWorld{}, {}, outside, false},
                                  {ExitWorld{}, TargetStatus::exit_world, outside, false},
                                  {SetPosition{at(3, 0)}, TargetStatus::teleported, resident, true},
                                  {SetPosition{at(3, 0), {}}, {}, resident, true},
                                  {SetPosition{at(300, 0), {}}, {}, lost, false},
                                  {Attach{3}, TargetStatus::parented, attached, false},
                                  {Contain{}, TargetStatus::contained, outside, false},
                                  {SetFlags{{Flag::hidden}}, {}, resident, true},
                                  {SetFlags{{Flag::frozen}}, {}, resident, false},
                                  {Sleep{}, {}, resident, false}}) {
    SCOPED_TRACE(row.change.index());
    Cast box;
    box.order(1, row.change);
    box.run(20);
    EXPECT_EQ(box.ticks_of(2, EventKind::target_update), row.told ? (Ticks{1, 2}) : Ticks{1});
    EXPECT_EQ(box.last<TargetUpdate>(2).status, row.told.value_or(TargetStatus::ok));
    EXPECT_EQ(box[1].voyeurs, row.told == TargetStatus::exit_world ? 0U : 1U);
    EXPECT_TRUE(box[1].presence == row.presence && box[1].awake == row.awake);
    EXPECT_EQ(box[1].pose.cell == 0, row.presence == outside);
    EXPECT_TRUE(row.presence == resident || box.is_free(at(0, 0)));
  }
}

TEST(Lifecycle, ADespawnTellsTheVoyeursAndReleasesTheChildren) {
  Cast box;
  box.order(3, Attach{1, {0, 1, 0}});
  box.order(1, SetUserValue{77});
  box.order(1, Despawn{});
  box.run();
  EXPECT_EQ(box.last<TargetUpdate>(2).status, TargetStatus::exit_world);
  EXPECT_EQ(box.last<Despawned>(1).user_value, 77U);
  EXPECT_EQ(box.last<Detached>(3).parent, 1U);
  EXPECT_TRUE(box[3].presence == Presence::outside && box[2].target == 0);
  EXPECT_TRUE(near(box.where(3), {0, 1, 0}));
}

TEST(Lifecycle, ALifetimeEndsInADespawn) {
  Cast box;
  box.order(1, SetLifetime{1});
  box.run(20);
  EXPECT_EQ(box.ticks_of(1, EventKind::despawned), Ticks{17});
  EXPECT_TRUE(box.last<Despawned>(1).expired);
}

TEST(Lifecycle, TheTeleportHookRunsEvenIfThePlacementFails) {
  Cast box;
  box.order(1, MoveToObject{3});
  box.order(1, InterpolateTo{at(5, 5)});
  box.order(1, ConstrainTo{at(0, 0).position(), 1, 9});
  EXPECT_EQ(box.order(1, SetPosition{at(0, 8), {PlacementFlag::teleport}}).placement->residence,
            Residence::unchanged);
  box.run();
  EXPECT_EQ(box.last<MoveDone>(1).result, MoveResult::cancelled);
  EXPECT_EQ(box.last<TargetUpdate>(2).status, TargetStatus::teleported);
  EXPECT_FALSE(box[1].interpolating || box[1].constrained || box[1].target != 0);
}

TEST(Lifecycle, HiddenFrozenAndSleepingObjectsHoldTheirGaitForLater) {
  using Pair = std::pair<Command::Action, Command::Action>;
  for (const auto& [stop, resume] :
       {Pair{SetFlags{{Flag::hidden}}, SetFlags{{}, {Flag::hidden}}},
        Pair{SetFlags{{Flag::frozen}}, SetFlags{{}, {Flag::frozen}}}, Pair{Sleep{}, Wake{}}}) {
    Cast box;
    box.order(1, StartMotion{Motion::run});
    box.order(1, stop);
    box.run(4);
    box.order(1, resume);
    box.run(4);
    EXPECT_TRUE(near(box.where(1), {0, 1, 0}));
    EXPECT_EQ(box.ticks_of(2, EventKind::target_update), Ticks{1});
  }
}

TEST(Lifecycle, HidingEndsCollisionsAndReportsNoMore) {
  Cast box;
  box.order(1, ClientMove{at(0, 8)});
  box.order(1, SetFlags{{Flag::hidden}});
  box.run();
  box.order(3, ClientMove{at(0, 0)});
  box.run();
  EXPECT_EQ(box.ticks_of(1, EventKind::collision_began), Ticks{2});
  EXPECT_EQ(box.ticks_of(3, EventKind::collision_began), Ticks{2});
  EXPECT_EQ(box.ticks_of(3, EventKind::collision_ended), Ticks{2});
}

TEST(Hierarchy, DescendantsFollowAcrossCells) {
  Cast box;
  box.order(3, Attach{1, {0, 1, 1}, upright(90)});
  box.order(2, Attach{3, {0, 2, 0}});
  box.order(1, SetPosition{{first_cell, at(10, 0).origin, upright(90)}});
  EXPECT_TRUE(near(box.where(2), {11, -2, 1}));
  box.order(1, StartMotion{Motion::run});
  box.run(16);
  EXPECT_TRUE(near(box.where(2), {15, -2, 1}));
  EXPECT_EQ(box[2].pose.cell, 0xA9B40009);
  EXPECT_NEAR(box.heading(2), 180, 1e-3);
}

TEST(Hierarchy, CyclesAndEnteringTheWorldAreRefused) {
  Cast box;
  box.order(1, Attach{3});
  EXPECT_EQ(box.order(3, Attach{3}).refusal, Refusal::cycle);
  EXPECT_EQ(box.order(3, Attach{1}).refusal, Refusal::cycle);
  EXPECT_EQ(box.order(1, EnterWorld{at(0, 0)}).refusal, Refusal::attached);
  box.order(1, SetPosition{at(-5, 0), {}});
  EXPECT_EQ(box[1].parent, 3U) << "a child that cannot be placed stays one";
}

TEST(Hierarchy, ADetachedChildSleepsInPlaceUntilItIsPlaced) {
  Cast box;
  box.order(1, Attach{3, {2, 0, 3}});
  box.run();
  box.order(1, Detach{});
  box.run(20);
  EXPECT_TRUE(near(box.where(1), {2, 8, 3}));
  EXPECT_EQ(box.ticks_of(2, EventKind::target_update), (Ticks{1, 2}));
  box.order(1, EnterWorld{box[1].pose});
  box.run(20);
  EXPECT_TRUE(near(box.where(1), {2, 8, 0}));
}

TEST(Hierarchy, MovesAndSticksGoToTheParent) {
  Cast box;
  box.order(1, Attach{3});
  box.order(2, MoveToObject{1});
  EXPECT_EQ(box[2].target, 3U);
  box.order(2, StickTo{1});
  EXPECT_EQ(box[2].stuck_to, 3U);
}

TEST(NoLimbo, ARepositionedObjectIsHitAndDetectedOnlyAtItsNewPlace) {
  for (const Command::Action& before :
       std::initializer_list<Command::Action>{Sleep{}, SetFlags{{Flag::frozen}}, Attach{3}}) {
    for (const Kind kind : {Kind::creature, Kind::item, Kind::corpse, Kind::scenery}) {
      Cast box;
      box.spawn(4, at(5, 0), {.kind = kind});
      box.spawn(5, at(60, 55));
      box.order(4, before);
      box.order(4, SetPosition{at(60, 58)});
      EXPECT_TRUE(box.is_free(at(5, 0)) && !box.is_free(at(60, 58)));
      EXPECT_EQ(box.order(5, ClientMove{at(60, 59)}).client_move->hit, 4U);
      box.order(2, AddDetector{1, 20, 4});
      box.order(5, AddDetector{1, 1});
      box.run();
      EXPECT_EQ(box.ticks_of(2, EventKind::detection), Ticks{});
      EXPECT_EQ(box.last<Detection>(5).other, 4U);
    }
  }
}

TEST(Scatter, DependsOnTheSeedAlone) {
  const auto scattered = [](std::uint64_t seed) {
    Sandbox box(16, seed);
    box.spawn(1, at(0, 0));
    box.order(1, SetPosition{at(0, 0), {PlacementFlag::random_scatter}, {4, 2, 1}});
    EXPECT_TRUE(std::fabs(box.where(1).x) <= 4 && std::fabs(box.where(1).y) <= 2);
    return box.where(1);
  };
  EXPECT_EQ(scattered(1), scattered(1));
  EXPECT_NE(scattered(1), scattered(2));
}

}  // namespace
}  // namespace cellstep

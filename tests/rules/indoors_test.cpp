// Buildings, dungeons and doors, and fights among them.
#include <algorithm>

#include "sandbox.hpp"

namespace cellstep {
namespace {

/// A hut from (14, 8) to (20, 16), whose west side is open.
struct Village : Sandbox {
  Village() {
    MeshDef shell = scenes::solid_box({14, 7.8F, 19}, {20.2F, 16.2F, 24.2F});
    shell.polygons.erase(shell.polygons.begin() + static_cast<int>(Side::west));
    publish({.id = scenes::home,
             .cells = {scenes::box_room(first_room, {14, 8, 20}, {20, 16, 24},
                                        {{Side::west, 0xA9B4FFFF}})},
             .buildings = {{first_cell, shell, {first_room}}}});
  }
  void run_from(const Pose& pose, float heading) {
    spawn(1, {pose.cell, pose.origin, upright(heading)});
    order(1, StartMotion{Motion::run});
    run(48);
  }
};

TEST(Buildings, AreEnteredAndLeftByTheirEntrance) {
  Village box;
  box.run_from(at(0, 0), 90);
  EXPECT_EQ(box[1].pose.cell, first_room);
  EXPECT_TRUE(near(box.where(1), {7.5F, 0, 0}));
  box.order(1, StartMotion{Motion::run, -1});
  box.run(32);
  EXPECT_EQ(box[1].pose.cell, first_cell);
  EXPECT_TRUE(near(box.where(1), {-0.5F, 0, 0}));
  EXPECT_EQ(box.ticks_of(1, EventKind::cell_changed).size(), 2U);
}

TEST(Buildings, TheShellStopsAWalkerAndCarriesOneOnTheRoof) {
  Village box;
  box.spawn(2, at(5, 0, 7));
  box.run_from(at(5, 10), 180);
  EXPECT_TRUE(near(box.where(1), {5, 4.75F, 0}));
  EXPECT_TRUE(near(box.where(2), {5, 0, 4.2F}));
  EXPECT_TRUE(box[1].pose.cell == first_cell && box[2].pose.cell == first_cell);
}

TEST(Buildings, BodiesMeetAcrossTheThreshold) {
  Village box;
  box.spawn(2, {first_room, at(2.2F, 0).origin});
  box.run_from(at(0, 0), 90);
  EXPECT_EQ(box.last<CollisionBegan>(1).other, 2U);
  EXPECT_LT(box.where(1).x, 1.25F);
}

TEST(Dungeons, NeverInteractWithWhatTheyOverlap) {
  Sandbox box;
  // Two dungeons of other landblocks hold the same spot of the map as the first cell, just below
  // its ground.
  const Pose first{0xAAB40100, {-180, 12, 19.505F}};
  const Pose second{0xA9B90100, {12, -948, 19.505F}};
  for (const Pose& pose : {first, second}) {
    CellDef room = scenes::box_room(pose.cell, {-9, -9, -0.005F}, {9, 9, 5});
    room.origin = pose.origin;
    box.publish({.id = static_cast<LandblockId>(pose.cell >> 16U), .cells = {room}});
  }
  box.spawn(1, at(0, 0));
  box.spawn(2, first);
  box.spawn(3, second);
  for (const ObjectId id : {1, 2, 3}) {
    box.order(id, AddDetector{1, 50});
    box.order(id, AddDetector{2, 50, id % 3 + 1});
    box.order(id, StartMotion{Motion::run});
  }
  box.run(20);
  for (const ObjectId id : {1, 2, 3}) {
    EXPECT_TRUE(near(box.where(id), {0, 5, id == 1 ? 0 : -0.5F}));
    EXPECT_EQ(box.ticks_of(id, EventKind::collision_began), Ticks{});
    EXPECT_EQ(box.ticks_of(id, EventKind::detection), Ticks{});
  }
  ASSERT_TRUE(box.world.withdraw_landblock(scenes::home));
  EXPECT_TRUE(box[2].presence == Presence::resident && box[3].presence == Presence::resident);
}

/// A corridor 2.4 m wide that runs north through three cells, from y = 0 to 30.
struct Corridor : Sandbox {
  static constexpr ObjectId door = 9;

  Corridor() {
    const auto part = [](CellId id, std::initializer_list<scenes::Opening> openings) {
      const auto y = static_cast<float>(id - first_room) * 10;
      return scenes::box_room(id, {0, y, 0}, {2.4F, y + 10, 3}, openings);
    };
    publish(
        {.id = scenes::home,
         .cells = {part(first_room, {{Side::north, first_room + 1}}),
                   part(first_room + 1, {{Side::south, first_room}, {Side::north, first_room + 2}}),
                   part(first_room + 2, {{Side::south, first_room + 1}})}});
  }
  static Pose along(float y, float x = 1.2F, float z = 0.005F) { return {first_room, {x, y, z}}; }
  /// It fills the first portal, from y = 9.9 to 10.1, and belongs to the second cell.
  void hang_door() {
    spawn(door, {first_room + 1, {1.2F, 10, 0}, upright(90)},
          {.mesh = scenes::solid_box({-0.1F, -1.2F, 0}, {0.1F, 1.2F, 3})}, {.kind = Kind::hook});
  }
  [[nodiscard]] float y_of(ObjectId id) const { return (*this)[id].pose.origin.y; }
};

TEST(Doors, BlockUntilOpenedAndCloseOnlyOnceTheWayIsClear) {
  for (const bool asleep : {false, true}) {
    Corridor box;
    box.hang_door();
    box.spawn(1, Corridor::along(8));
    box.order(1, StartMotion{Motion::run});
    box.run(16);
    EXPECT_NEAR(box.y_of(1), 9.25, 1e-3);
    EXPECT_EQ(box.last<CollisionBegan>(Corridor::door).other, 1U);
    box.order(Corridor::door, SetFlags{{Flag::ethereal}});
    box.order(1, ClientMove{Corridor::along(10)});
    box.order(1, FullStop{});
    if (asleep) box.order(Corridor::door, Sleep{});
    EXPECT_EQ(box.order(Corridor::door, SetFlags{{}, {Flag::ethereal}}).refusal,
              Refusal::obstructed);
    box.run(8);
    EXPECT_TRUE(box[Corridor::door].flags.has(Flag::ethereal));
    box.order(1, StartMotion{Motion::run});
    box.run(8);
    EXPECT_NEAR(box.y_of(1), 12, 1e-3);
    EXPECT_FALSE(box[Corridor::door].flags.has(Flag::ethereal));
  }
}

TEST(Doors, OpeningAgainWithdrawsTheWishToClose) {
  Corridor box;
  box.hang_door();
  box.order(Corridor::door, SetFlags{{Flag::ethereal}});
  box.spawn(1, Corridor::along(10));
  box.order(Corridor::door, SetFlags{{}, {Flag::ethereal}});
  box.order(Corridor::door, SetFlags{{Flag::ethereal}});
  box.order(1, Despawn{});
  box.run(2);
  EXPECT_TRUE(box[Corridor::door].flags.has(Flag::ethereal));
}

TEST(Doors, AWalkerThatMetOneExactlyHeadOnMustChangeCourseOnceItOpens) {
  Corridor box;
  box.hang_door();
  box.spawn(1, Corridor::along(9.25F));
  box.order(1, StartMotion{Motion::run});
  box.run();
  box.order(Corridor::door, Despawn{});
  box.run(4);
  EXPECT_NEAR(box.y_of(1), 9.25, 1e-3) << "retail keeps the sliding normal of a failed sweep";
  box.order(1, StartMotion{Motion::sidestep_left, 0.1F});
  box.run(5);
  EXPECT_NEAR(box.y_of(1), 10.25, 1e-3);
}

TEST(Doors, AMissileSpawnedAgainstAClosedOneHitsIt) {
  for (const float y : {9.7F, 9.8F, 9.85F, 9.899F, 9.95F}) {
    Corridor box;
    box.hang_door();
    box.spawn(1, Corridor::along(y, 1.2F, 1.4F), scenes::ball(0.1F), {.kind = Kind::missile});
    box.order(1, SetVelocity{{0, 50, 0}});
    box.run(2);
    EXPECT_EQ(box.last<CollisionBegan>(1).other, Corridor::door) << y;
    EXPECT_LT(box.y_of(1), 9.801F) << y;
  }
}

TEST(Fights, MobsInACorridorNeverEndUpInAWall) {
  Corridor box;
  box.spawn(1, Corridor::along(15), {.kind = Kind::player});
  for (ObjectId id = 2; id <= 7; ++id) {
    box.spawn(id, Corridor::along(static_cast<float>(id * 4) - 3), {.run_rate = 2});
  }
  float travelled = 0;
  for (ObjectId tick = 0; tick < 960; ++tick) {
    const auto turn = static_cast<float>(tick * 37 % 360);
    if (tick % 24 == 0) box.order(1, TurnToHeading{turn, {.stop_first = false}});
    if (tick % 24 == 12) box.order(1, HoldMotions{Motion::run, Motion::sidestep_left});
    const ObjectId mob = 2 + tick % 6;
    if (tick % 5 == 0) box.order(mob, MoveToObject{1, {.sticky = true, .can_charge = true}});
    if (tick % 7 == 0) box.order(mob, StickTo{1});
    if (tick % 61 == 0) box.order(mob, Jump{.speed = 6});
    if (tick % 97 == 0) box.order(mob, SetPosition{box[1].pose});
    box.run();
    travelled += static_cast<float>(box.world.stats().path_m);
    for (ObjectId id = 1; id <= 7; ++id) {
      const Vec3 origin = box[id].pose.origin;
      const Vec3 inside{std::clamp(origin.x, 0.48F, 1.92F), std::clamp(origin.y, 0.48F, 29.52F),
                        std::clamp(origin.z, 0.005F, 1.17F)};
      ASSERT_TRUE(near(origin, inside, 0.001F)) << "object " << id << " at tick " << tick;
      ASSERT_EQ(box[id].presence, Presence::resident);
    }
  }
  EXPECT_GT(travelled, 100);
}

TEST(Fights, AStickyAttackerStaysInReachOfARetreatingTarget) {
  Sandbox box(30);
  box.spawn(1, at(50, 50), {.kind = Kind::player, .run_rate = 3});
  box.spawn(2, at(50, 52));
  box.order(1, HoldMotions{Motion::back, Motion::none, Motion::turn_left, true});
  for (int tick = 0; tick < 300; ++tick) {
    if (tick % 25 == 0) box.order(2, StickTo{1});
    box.run();
    ASSERT_LT(box.world.gap_between(1, 2).value(), 0.6F) << tick;
  }
  EXPECT_GT(box.world.stats().path_m, 0.3);
}

TEST(Fights, ChasersAtAWallCostNoMoreAfterAMinuteAndAreSeenToStall) {
  constexpr ObjectId chasers = 1000;
  constexpr ObjectId quarry = 5000;
  Sandbox box(5);
  box.world.select_events({});
  // Ten walls, each with a hundred chasers before it and their quarries behind.
  for (ObjectId id = 0; id < chasers; ++id) {
    const float x = static_cast<float>(id % 100) * 1.7F;
    const float y = static_cast<float>(id - id % 100) * 0.16F;
    if (id % 100 == 0) {
      box.spawn(9000 + id, at(85, y + 1, -1), {.mesh = scenes::solid_box({-90, 0, 0}, {90, 1, 5})},
                {.kind = Kind::scenery});
    }
    box.spawn(quarry + id, at(x + 0.05F, y + 6));
    box.spawn(1 + id, at(x, y));
    box.order(1 + id, MoveToObject{quarry + id});
  }
  const auto max_passes_in_a_tick = [&] {
    std::uint64_t most = 0;
    for (int tick = 0; tick < 25; ++tick) {
      box.run();
      most = std::max(most, box.world.stats().sweep_passes);
    }
    return most;
  };
  const std::uint64_t at_first = max_passes_in_a_tick();
  box.run_to(300);
  const std::uint64_t after_a_minute = max_passes_in_a_tick();
  EXPECT_GE(after_a_minute, chasers) << "they are still trying";
  // They creep along the wall, so the number that stand in two cells varies a little.
  EXPECT_LE(after_a_minute, at_first + at_first / 50);
  for (ObjectId id = 1; id <= chasers; ++id)
    ASSERT_TRUE(box[id].moving_to && box[id].stalled) << id;
  box.order(9000, Despawn{});
  box.order(1, MoveToObject{quarry});
  box.run(25);
  EXPECT_FALSE(box[1].stalled || box[1].moving_to);
}

}  // namespace
}  // namespace cellstep

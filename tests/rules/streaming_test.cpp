// Geometry that comes and goes: docs/rules/placement.md, "Lost objects".
#include "sandbox.hpp"

namespace cellstep {
namespace {

constexpr CellId next_room = first_room + 1;

LandblockDef west_room() {
  return {.id = scenes::home,
          .cells = {scenes::box_room(first_room, {}, {10, 10, 8}, {{Side::east, next_room}})}};
}

LandblockDef east_room() {
  return {
      .id = scenes::home,
      .cells = {scenes::box_room(next_room, {10, 0, 0}, {20, 10, 8}, {{Side::west, first_room}})}};
}

TEST(Streaming, ObjectsAreLostReportedAfter25SecondsAndWokenInPlace) {
  Sandbox box;
  box.spawn(1, at(0, 0));
  box.spawn(2, at(179, 179, 3), {.kind = Kind::scenery});
  box.order(1, StartMotion{Motion::run});
  ASSERT_TRUE(box.world.withdraw_landblock(scenes::home));
  box.run(450);
  EXPECT_TRUE(box[1].presence == Presence::lost && !box[1].awake);
  box.publish(scenes::flat_ground());
  box.run();
  for (const ObjectId id : {1, 2}) {
    EXPECT_EQ(box.ticks_of(id, EventKind::lost), Ticks{1});
    EXPECT_EQ(box.ticks_of(id, EventKind::still_lost), Ticks{401});
    EXPECT_EQ(box.ticks_of(id, EventKind::found), Ticks{451});
  }
  EXPECT_TRUE(near(box.where(1), {0, 0.25F, 0}));
  EXPECT_TRUE(near(box.where(2), {179, 179, 3}));
}

TEST(Streaming, WaitersWakeByIdWithTheirOwnFlagsBeforeAnyCommand) {
  Sandbox box;
  const Pose beyond = at(192, 0);
  EXPECT_EQ(box.spawn(3, beyond).placement->residence, Residence::deferred);
  box.spawn(1, beyond);
  box.spawn(2, at(0, 0));
  box.order(2, SetPosition{beyond, {PlacementFlag::do_not_create_cells}});
  box.publish(scenes::flat_ground(0xAAB4));
  box.spawn(4, beyond);
  box.run();
  EXPECT_TRUE(near(box.where(1), {192, 0, 0}));
  EXPECT_EQ(box[2].presence, Presence::lost) << "it may not slide, so it goes on waiting";
  EXPECT_EQ(box.last<Lost>(2).flags.bits(), 0x20U);
  EXPECT_TRUE(near(box.where(3), {192, 1.3333F, 0}));
  EXPECT_TRUE(near(box.where(4), {193.1547F, 0.6667F, 0}));
}

TEST(Streaming, ANewPlacementReplacesTheWait) {
  Sandbox box;
  box.spawn(1, at(192, 0));
  box.order(1, SetPosition{at(0, 0)});
  box.publish(scenes::flat_ground(0xAAB4));
  box.run(450);
  EXPECT_TRUE(near(box.where(1), {}));
  EXPECT_EQ(box.ticks_of(1, EventKind::still_lost), Ticks{});
}

TEST(Streaming, AWalkerGoesOnWhenTheLandblockThatLostItArrives) {
  // The second is lost a hair over the border, where normalization keeps it in its own landblock.
  for (const float x : {0.1F, 0.2499F}) {
    Sandbox box;
    box.spawn(1, {first_cell, {x, 12, standing}, upright(270)});
    box.order(1, StartMotion{Motion::run});
    box.run(4);
    EXPECT_EQ(box[1].presence, Presence::lost);
    box.publish(scenes::flat_ground(0xA8B4));
    box.run(4);
    EXPECT_TRUE(near(box.where(1), {x - 13.25F, 0, 0})) << x;
  }
}

TEST(Streaming, AWalkerGoesOnWhenTheRoomThatLostItArrives) {
  Sandbox box;
  box.publish(west_room());
  box.spawn(1, {first_room, {8.1F, 5, 0}, upright(90)});
  box.order(1, StartMotion{Motion::run});
  box.run(16);
  EXPECT_EQ(box[1].presence, Presence::lost);
  box.publish(east_room());
  box.run(4);
  EXPECT_EQ(box[1].pose.cell, next_room);
  EXPECT_TRUE(near(box[1].pose.origin, {11.1F, 5, 0.005F}));
}

TEST(Streaming, WithdrawingARoomLosesOnlyItsOccupants) {
  Sandbox box;
  box.publish(west_room());
  box.publish(east_room());
  box.spawn(1, {first_room, {9.9F, 2, 0}});
  box.spawn(2, {next_room, {10.1F, 7, 0}});
  ASSERT_TRUE(box.world.withdraw_cell(next_room));
  EXPECT_TRUE(box[1].presence == Presence::resident && box[2].presence == Presence::lost);
}

TEST(Streaming, WithdrawingARoomLosesAnOccupantWhoseOriginIsFarOutside) {
  Sandbox box;
  box.publish(west_room());
  box.spawn(1, {first_room, {85, 5, 1}}, {.spheres = {{{-80, 0, 0}, 0.5F}}}, {});
  box.order(1, SetScale{0.1F});
  for (ObjectId id = 2; id < 600; ++id)
    box.spawn(id, at(70 + static_cast<float>(id % 25) * 2, static_cast<float>(id) / 12));
  box.run();
  ASSERT_TRUE(box.world.withdraw_cell(first_room));
  EXPECT_EQ(box[1].presence, Presence::lost);
}

TEST(Streaming, RepublishingARoomWithAnotherVolumePlacesItsOccupantsAgain) {
  Sandbox box;
  box.publish(west_room());
  box.spawn(1, {first_room, {2, 5, 0}});
  box.spawn(2, {first_room, {8, 5, 0}});
  box.publish(west_room());
  EXPECT_EQ(box[2].presence, Presence::resident);
  box.publish(
      {.id = scenes::home, .cells = {scenes::box_room(first_room, {0, 0, -1}, {5, 10, 8})}});
  box.run();
  EXPECT_TRUE(near(box[1].pose.origin, {2, 5, -0.995F}));
  EXPECT_EQ(box[2].presence, Presence::lost);
}

TEST(Streaming, AThousandLoadsKeepObjectsAndMemoryFlat) {
  Sandbox box;
  LandblockDef def = west_room();
  def.terrain = scenes::flat_ground().terrain;
  box.spawn(100, at(50, 50));
  std::size_t settled = 0;
  for (ObjectId load = 0; load < 1000; ++load) {
    box.publish(def);
    const ObjectId first = 1000 + 2 * load;
    box.spawn(first, at(0, 0));
    box.spawn(first + 1, {first_room, {5, 5, 0}});
    box.order(first, MoveToObject{100});
    box.run();
    ASSERT_TRUE(box.world.withdraw_landblock(scenes::home));
    box.order(first, Despawn{});
    box.order(first + 1, Despawn{});
    box.run();
    ASSERT_TRUE(box.world.object_count() == 1 && box[100].voyeurs == 0);
    if (load == 10) settled = box.world.bytes();
  }
  EXPECT_EQ(box.world.bytes(), settled);
  EXPECT_EQ(box.ticks_of(100, EventKind::found).size(), 999U);
}

}  // namespace
}  // namespace cellstep

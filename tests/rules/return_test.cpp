// A landblock is withdrawn and published again: docs/rules/placement.md, "Returning".
#include "sandbox.hpp"
#include "support/shared_scenes.hpp"

namespace cellstep {
namespace {

ShapeDef dock(float height = 1.2F) {
  return {.mesh = scenes::solid_box({-4, -4, 0}, {4, 4, height})};
}

void withdraw_and_publish(Sandbox& box, const LandblockDef& def) {
  ASSERT_TRUE(box.world.withdraw_landblock(scenes::home));
  box.run(2);
  box.world = *World::restore(*box.world.save(), {.threads = 1});
  box.publish(def);
  box.run();
}

TEST(Return, AWalkerStaysOnAnObjectThatComesBackAfterIt) {
  for (const Kind support : {Kind::scenery, Kind::storage, Kind::item}) {
    Sandbox box;
    box.spawn(9, at(0, 0, -0.005F), dock(), {.kind = support});
    box.spawn(1, at(0, 0, 1.21F), {.kind = Kind::player});
    box.run(4);
    const Pose before = box[1].pose;
    withdraw_and_publish(box, scenes::flat_ground());
    EXPECT_EQ(box[1].pose, before);
    EXPECT_GT(before.origin.z, 21.1F);
    box.order(1, HoldMotions{Motion::run});
    box.run(8);
    EXPECT_NEAR(box.where(1).y, 2, 0.01F);
  }
}

TEST(Return, WhatACorpseLiesAgainstStaysToo) {
  for (const Kind kind : {Kind::item, Kind::creature, Kind::player}) {
    Sandbox box;
    const LandblockDef room{.id = scenes::home, .cells = {scenes::box_room()}};
    box.publish(room);
    box.spawn(9, {first_room, {5, 5, 0}}, {.kind = kind});
    box.spawn(1, {first_room, {4.8F, 5, 0}}, {.kind = Kind::corpse, .without = {Flag::gravity}});
    box.run(4);
    const Pose before = box[9].pose;
    withdraw_and_publish(box, room);
    EXPECT_EQ(box[9].pose, before);
    EXPECT_EQ(box.ticks_of(9, EventKind::found), Ticks{7});
  }
}

TEST(Return, SomethingThatHangsInTheAirStaysThere) {
  Sandbox box;
  box.spawn(1, at(0, 0), {.without = {Flag::gravity}});
  box.order(1, ClientMove{at(0, 0, 1), ClientVerdict::force});
  box.run(2);
  withdraw_and_publish(box, scenes::flat_ground());
  EXPECT_NEAR(box.where(1).z, 1, 0.001F);
}

TEST(Return, OtherGeometryPlacesItAfresh) {
  Sandbox box;
  box.spawn(1, at(0, 0));
  withdraw_and_publish(box, scenes::flat_ground(scenes::home, 19.5F));
  EXPECT_NEAR(box.where(1).z, -0.5F, 0.001F);
  EXPECT_TRUE(box[1].contact);
}

TEST(Return, AJumperGoesOnAsIfNothingHadHappened) {
  for (const Kind kind : {Kind::player, Kind::creature}) {
    for (const int ticks : {0, 1, 4, 7}) {
      Sandbox withdrawn;
      Sandbox undisturbed;
      for (Sandbox* box : {&withdrawn, &undisturbed}) {
        box->spawn(9, at(0, 0, -0.005F), dock(), {.kind = Kind::scenery});
        box->spawn(1, at(0, 0, 1.21F), {.kind = kind});
        box->order(1, Jump{1, 2.5F});
        box->run(ticks);
      }
      withdraw_and_publish(withdrawn, scenes::flat_ground());
      undisturbed.run();
      EXPECT_EQ(withdrawn[1].pose, undisturbed[1].pose);
      withdrawn.run(20);
      EXPECT_NEAR(withdrawn.where(1).z, 1.2F, 0.001F);
    }
  }
}

TEST(Return, ItWaitsOnATallStaticOfANeighbourThatComesBackLater) {
  LandblockDef west = scenes::flat_ground(0xA8B4);
  west.statics = {{scenes::shared(dock(3)), {0xA8B40000, {190, 12, 20}}}};
  Sandbox box;
  box.publish(west);
  box.spawn(1, at(-11, 0, 3.01F));
  const Pose before = box[1].pose;
  ASSERT_TRUE(box.world.withdraw_landblock(west.id));
  withdraw_and_publish(box, scenes::flat_ground());
  box.run(30);
  box.publish(west);
  box.run(30);
  EXPECT_EQ(box[1].pose, before);
  EXPECT_GT(before.origin.z, 23);
}

TEST(Return, ANewcomerMakesWayForIt) {
  Sandbox box;
  box.spawn(9, at(0, 0), {.kind = Kind::player});
  ASSERT_TRUE(box.world.withdraw_landblock(scenes::home));
  box.spawn(1, at(0, 0));
  box.publish(scenes::flat_ground());
  box.run();
  EXPECT_EQ(box.where(9).y, 0);
  EXPECT_GT(box.where(1).y, 0.95F);
}

TEST(Return, OverlappingCreaturesArePartedOnlyInOpenCountry) {
  for (const bool has_a_tree : {false, true}) {
    LandblockDef def = scenes::flat_ground();
    if (has_a_tree) def.statics = {{scenes::shared(scenes::post(1, 5)), at(50, 50)}};
    Sandbox box;
    box.publish(def);
    box.spawn(1, at(0, 0));
    box.spawn(2, at(5, 0));
    box.order(2, ClientMove{at(0.5F, 0), ClientVerdict::force});
    const Pose before = box[2].pose;
    withdraw_and_publish(box, def);
    EXPECT_EQ(box[2].pose == before, has_a_tree);
  }
}

}  // namespace
}  // namespace cellstep

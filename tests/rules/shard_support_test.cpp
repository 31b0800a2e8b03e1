// docs/rules/shard.md: whatever loses its support falls.
#include "sandbox.hpp"

namespace cellstep {
namespace {

ShapeDef crate_of_height(float height) {
  return {.radius = 2, .height = height, .mesh = scenes::solid_box({-2, -2, 0}, {2, 2, height})};
}

/// A creature, a player, an item, a corpse and an item without spheres, as objects 1 to 5.
void drop_one_of_each(Sandbox& box, const Pose& middle) {
  const auto beside = [&](float x, float y) {
    return Pose{middle.cell, {middle.origin.x + x, middle.origin.y + y, middle.origin.z}};
  };
  box.spawn(1, beside(-1, -1));
  box.spawn(2, beside(1, -1), {.kind = Kind::player});
  box.spawn(3, beside(-1, 1), {.kind = Kind::item});
  box.spawn(4, beside(1, 1), {.kind = Kind::corpse});
  box.spawn(5, beside(0, 0), ShapeDef{}, {.kind = Kind::item});
  box.run(48);
}

testing::AssertionResult all_rest_at(const Sandbox& box, float height) {
  for (ObjectId id = 1; id <= 5; ++id) {
    const ObjectState state = box[id];
    if (state.contact && std::fabs(state.pose.origin.z - height) < 0.11F) continue;
    return testing::AssertionFailure()
           << id << " is at " << state.pose.origin.z << ", contact " << state.contact;
  }
  return testing::AssertionSuccess();
}

TEST(ShardSupport, WhatStandsOnAnObjectFallsHoweverThatGoes) {
  const std::vector<Command::Action> ways{Despawn{},
                                          LeaveWorld{},
                                          Contain{},
                                          SetPosition{at(-8, -8)},
                                          SetFlags{.with = {Flag::ethereal}},
                                          SetScale{0.01F}};
  for (const Pose& floor : {Pose{first_cell, {24, 23, 20}}, Pose{first_room, {5, 5, 0}}}) {
    for (const ShapeDef& support : {crate_of_height(2), scenes::post(2.5F, 2)}) {
      for (const Kind kind : {Kind::scenery, Kind::storage}) {
        for (const Command::Action& way : ways) {
          // As in retail, scenery stops a fall even when it is ethereal.
          if (kind == Kind::scenery && std::holds_alternative<SetFlags>(way)) continue;
          SCOPED_TRACE(testing::Message()
                       << floor.cell << ", " << support.cylinders.size() << " cylinders, kind "
                       << static_cast<int>(kind) << ", command " << way.index());
          Sandbox box(30, 0, Rules::shard);
          box.publish({.id = scenes::home, .cells = {scenes::box_room()}});
          box.spawn(9, floor, support, {.kind = kind});
          drop_one_of_each(box,
                           {floor.cell, {floor.origin.x, floor.origin.y, floor.origin.z + 2.5F}});
          ASSERT_TRUE(all_rest_at(box, floor.origin.z + 2));
          box.order(9, way);
          box.run(48);
          EXPECT_TRUE(all_rest_at(box, floor.origin.z));
        }
      }
    }
  }
}

TEST(ShardSupport, SoDoesOneThatWalkedOrWasClaimedOntoIt) {
  for (const bool claimed : {false, true}) {
    Sandbox box(30, 0, Rules::shard);
    box.spawn(9, at(0, 4, -0.005F), crate_of_height(0.4F), {.kind = Kind::storage});
    box.spawn(1, at(0, 0), {.kind = Kind::player});
    box.order(1, claimed ? Command::Action(ClientMove{at(0, 4, 0.4F)})
                         : MoveToPosition{at(0, 4.5F).position()});
    box.run(90);
    ASSERT_NEAR(box.where(1).z, 0.4F, 0.01F);
    box.world = *World::restore(*box.world.save(), {.threads = 1});
    box.order(9, Despawn{});
    box.run(30);
    EXPECT_NEAR(box.where(1).z, 0, 0.01F) << claimed;
  }
}

TEST(ShardSupport, IdleBodiesFollowTerrainThatIsReplaced) {
  for (const float height : {5.0F, 19.0F, 19.85F, 20.15F, 21.0F, 35.0F}) {
    for (const bool withdrawn_first : {false, true}) {
      Sandbox box(30, 0, Rules::shard);
      drop_one_of_each(box, at(11, 0, 0.5F));
      ASSERT_TRUE(!withdrawn_first || box.world.withdraw_landblock(scenes::home));
      box.publish(scenes::flat_ground(scenes::home, height));
      box.run(90);
      EXPECT_TRUE(all_rest_at(box, height)) << height << ", " << withdrawn_first;
    }
  }
}

TEST(ShardSupport, IdleBodiesFollowRoughTerrainToo) {
  Sandbox box(30, 0, Rules::shard);
  drop_one_of_each(box, at(11, 11, 0.5F));
  for (std::size_t round = 1; round <= 8; ++round) {
    LandblockDef rough = scenes::flat_ground();
    for (std::size_t n = 0; n < 81; ++n)
      rough.terrain->heights[n] = 17 + static_cast<float>((n + 3) * round * 5 % 7);
    box.publish(rough);
    box.run(60);
    for (ObjectId id = 1; id <= 5; ++id) {
      const Pose pose = box[id].pose;
      EXPECT_NEAR(box.world.ground_under(pose.position())->height, pose.origin.z, 0.11F)
          << id << " in round " << round;
    }
  }
}

TEST(ShardSupport, ChestsAndFloatersStayAndUnderRetailsRulesAllDo) {
  for (const Rules rules : both_rules) {
    Sandbox box(30, 0, rules);
    box.spawn(1, at(0, 0));
    box.spawn(2, at(3, 0), {.kind = Kind::storage});
    box.spawn(3, at(6, 0), {.without = {Flag::gravity}});
    box.run(4);
    box.publish(scenes::flat_ground(scenes::home, 17));
    box.run(60);
    EXPECT_NEAR(box.where(1).z, rules == Rules::shard ? -3 : 0, 0.01F);
    EXPECT_NEAR(box.where(2).z, 0, 0.01F);
    EXPECT_NEAR(box.where(3).z, 0, 0.01F);
  }
}

TEST(ShardSupport, WhatStandsOnANeighboursStaticFallsWhenThatGoes) {
  for (const bool is_withdrawn : {false, true}) {
    Sandbox box(16, 0, Rules::shard);
    LandblockDef west = scenes::flat_ground(scenes::home - 0x100);
    const SharedShape ledge = *SharedShape::build({.mesh = scenes::solid_box({}, {9, 9, 2})});
    west.statics = {{ledge, {CellId{west.id} << 16U, {189, 8, 20}}}};
    box.publish(west);
    drop_one_of_each(box, {first_cell, {3, 12, 22.2F}});
    ASSERT_TRUE(all_rest_at(box, 22));
    west.statics[0].pose.origin.x = 20;
    if (is_withdrawn) {
      ASSERT_TRUE(box.world.withdraw_landblock(west.id));
    } else {
      box.publish(west);
    }
    box.run(48);
    EXPECT_TRUE(all_rest_at(box, 20));
  }
}

TEST(ShardSupport, TerrainThatSinksALittleLeavesNoGap) {
  for (const float scale : {1.0F, 4.0F}) {
    Sandbox box(16, 0, Rules::shard);
    box.spawn(1, at(-5, 0), {.scale = scale});
    box.spawn(2, at(5, 0), {.kind = Kind::corpse, .scale = scale});
    box.run(100);
    const float drop = 0.11F * scale;
    const std::array before{box.where(1).z, box.where(2).z};
    box.publish(scenes::flat_ground(scenes::home, 20 - drop));
    box.run(16);
    EXPECT_NEAR(box.where(1).z, before[0] - drop, 0.01F);
    EXPECT_NEAR(box.where(2).z, before[1] - drop, 0.01F);
  }
}

}  // namespace
}  // namespace cellstep

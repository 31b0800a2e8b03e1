// The cell that holds a point, and whether two objects touch.
#include <gtest/gtest.h>

#include <cmath>

#include "stage.hpp"

namespace cellstep::stage {
namespace {

TEST(Locate, FindsARoomOrTheOutdoorCellWhateverCellIsNamed) {
  Stage stage;
  Chance chance{3};
  build_province(stage, chance, 0);
  const auto cell_of = [&](CellId named, const Vec3& origin) {
    return stage.world.locate({named, origin})->cell;
  };
  for (const CellId named : {first_cell, CellId{0xA9B40000}, porch, back_room}) {
    EXPECT_EQ(cell_of(named, {59, 55, 21}), porch) << named;
    EXPECT_EQ(cell_of(named, {61, 55, 21}), back_room) << named;
  }
  EXPECT_EQ(cell_of(first_cell, {59, 55, 60}), 0xA9B40013U) << "over the roof";
  EXPECT_EQ(cell_of(porch, {30, 55, 60}), 0xA9B4000BU);
  EXPECT_EQ(cell_of(first_vault, {-132, 60, 20}), first_vault + 4);
  EXPECT_EQ(cell_of(first_vault, {-132, 60, 50}), 0U) << "in the rock over a dungeon";
  EXPECT_EQ(cell_of(first_cell, {-5, 5, 60}), 0U) << "not published";
  EXPECT_EQ(*stage.world.locate({first_cell, {200, 5, 60}}), (Position{0xAAB40001, {8, 5, 60}}));

  ASSERT_TRUE(stage.world.withdraw_cell(first_vault + 4));
  EXPECT_EQ(cell_of(first_vault, {-132, 60, 20}), 0U);
  EXPECT_FALSE(stage.world.locate({first_cell, {NAN, 0, 0}}));
}

TEST(Locate, LooksInTheRoomsOfTheLandblockUnderThePoint) {
  Stage stage;
  LandblockDef home = scenes::flat_ground();
  home.cells = {
      scenes::box_room(first_room, {0, 0, 20}, {10, 10, 24}, {{scenes::Side::east, 0xA9B4FFFF}})};
  stage.publish(home);
  stage.publish(scenes::flat_ground(0xA8B4));
  EXPECT_EQ(*stage.world.locate({0xA8B40001, {197, 5, 21}}), (Position{first_room, {5, 5, 21}}));
}

class Touching : public testing::Test, public Stage {
 protected:
  Touching() {
    publish(scenes::flat_ground());
    publish(scenes::flat_ground(0xAAB4));
  }
  void put(ObjectId id, const ShapeDef& shape, float x, Kind kind = Kind::storage,
           Flags with = {}) {
    spawn(id, shape, {0xA9B40000, {x, 10, scenes::standing}}, kind, with);
  }
  bool touch(ObjectId a, ObjectId b, float margin = 0) {
    EXPECT_EQ(*world.are_touching(a, b, margin), *world.are_touching(b, a, margin));
    return *world.are_touching(a, b, margin);
  }
};

TEST_F(Touching, AMarginBridgesTheGapToAnyKindOfPartAndAcrossBorders) {
  const ShapeDef crate{.mesh = scenes::solid_box({-1, -1, 0}, {1, 1, 2})};
  const ShapeDef globe{.spheres = {{{0, 0, 0.475F}, 1}}};
  for (const float x : {10.0F, 22.8F, 190.8F}) {
    for (const ShapeDef& shape : {crate, globe, scenes::post(1, 2)}) {
      put(1, shape, x);
      put(2, scenes::human(), x + 1.98F);
      put(3, scenes::human(), x + 1.4F);
      EXPECT_FALSE(touch(1, 2, 0.45F)) << x;
      EXPECT_TRUE(touch(1, 2, 0.55F)) << x;
      EXPECT_TRUE(touch(1, 3)) << x;
      for (const ObjectId id : {1U, 2U, 3U}) apply(id, Despawn{});
    }
  }
}

TEST_F(Touching, AMarginReachesThroughAPortalButNotIntoAnotherDungeon) {
  using scenes::Side;
  publish({.id = scenes::home,
           .cells = {scenes::box_room(first_room, {}, {10, 10, 4}, {{Side::east, first_room + 1}}),
                     scenes::box_room(first_room + 1, {10, 0, 0}, {20, 10, 4},
                                      {{Side::west, first_room}}),
                     scenes::box_room(first_room + 2, {}, {20, 10, 4})}});
  spawn(1, scenes::human(), {first_room, {9.2F, 5, 0.005F}});
  spawn(2, scenes::human(), {first_room + 1, {10.8F, 5, 0.005F}});
  spawn(3, scenes::human(), {first_room + 2, {9.2F, 5, 0.005F}});
  EXPECT_FALSE(touch(1, 2, 0.6F));
  EXPECT_TRUE(touch(1, 2, 0.7F));
  EXPECT_FALSE(touch(1, 3, 1));
}

TEST_F(Touching, FlagsPlayNoPartButResidenceDoes) {
  put(1, scenes::human(), 10, Kind::player);
  put(2, scenes::post(1, 2), 10.5F, Kind::storage,
      {Flag::ethereal, Flag::ignore_collisions, Flag::hidden});
  EXPECT_TRUE(touch(1, 2));
  apply(2, Contain{});
  EXPECT_FALSE(touch(1, 2, 10));
  EXPECT_EQ(world.are_touching(1, 9).error().code, ErrorCode::unknown_object);
  for (const float bad : {-1.0F, 11.0F, NAN}) EXPECT_FALSE(world.are_touching(1, 2, bad));
}

}  // namespace
}  // namespace cellstep::stage

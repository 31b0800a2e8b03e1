// The cases that docs/queries.md names.
#include <gmock/gmock.h>

#include <cmath>

#include "stage.hpp"

namespace cellstep::stage {
namespace {

using scenes::Side;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<ObjectId> ids_of(const Result<std::vector<Nearby>>& found) {
  std::vector<ObjectId> ids;
  for (const Nearby& one : *found) ids.push_back(one.object);
  return ids;
}

Position outdoors(float x, float y, float z = 21) { return {first_cell, {x, y, z}}; }

class Queries : public testing::Test, public Stage {
 protected:
  Queries() { publish(scenes::flat_ground()); }
  void stand(ObjectId id, float x, float y, Flags with = {}) {
    spawn(id, scenes::human(), {first_cell, {x, y, scenes::standing}}, Kind::creature, with);
  }
};

TEST_F(Queries, TheFilterPicksWhatBlocksALine) {
  stand(1, 15, 10);
  const Position from = outdoors(10, 10, 20.5F);
  const Position to = outdoors(20, 10, 20.5F);
  const std::array<ObjectId, 1> ignored{1};
  EXPECT_FALSE(*world.line_of_sight(from, to));
  EXPECT_TRUE(*world.line_of_sight(from, to, {.kinds = Kinds::all() - creature_kinds}));
  EXPECT_TRUE(*world.line_of_sight(from, to, {.ignore = ignored}));
  apply(1, SetFlags{.with = {Flag::hidden}});
  EXPECT_TRUE(*world.line_of_sight(from, to));
  EXPECT_THAT(ids_of(world.objects_within(from, 20)), IsEmpty());
}

TEST_F(Queries, AClosedDoorStopsAMeleeConeAndAnOpenOneDoesNot) {
  stand(1, 12, 10);
  spawn(2, {.mesh = scenes::solid_box({-0.1F, -2, 0}, {0.1F, 2, 3})}, {first_cell, {11, 10, 20}},
        Kind::scenery);
  const Pose apex{first_cell, {10, 10, 21}, upright(90)};
  const Filter prey{.kinds = creature_kinds};
  EXPECT_THAT(ids_of(world.objects_in_cone(apex, 3, 60)), ElementsAre(2));
  EXPECT_THAT(ids_of(world.objects_in_cone(apex, 3, 60, prey)), IsEmpty());
  EXPECT_THAT(ids_of(world.objects_in_cone(apex, 3, 60, {.through_walls = true})),
              ElementsAre(2, 1));
  apply(2, SetFlags{.with = {Flag::ethereal}});
  EXPECT_THAT(ids_of(world.objects_in_cone(apex, 3, 60, prey)), ElementsAre(1));
  EXPECT_THAT(ids_of(world.objects_in_cone({apex.cell, apex.origin, upright(270)}, 3, 60, prey)),
              IsEmpty());
}

TEST_F(Queries, EqualDistancesGoById) {
  stand(7, 12, 10);
  stand(3, 8, 10);
  stand(9, 10, 11.5F);
  EXPECT_THAT(ids_of(world.objects_within(outdoors(10, 10), 5)), ElementsAre(9, 3, 7));
}

TEST_F(Queries, ADungeonThatOnlyOverlapsIsNeverSeen) {
  publish({.id = scenes::home, .cells = {scenes::box_room(first_room, {5, 5, 20}, {15, 15, 25})}});
  spawn(1, scenes::human(), {first_room, {10, 10, scenes::standing}});
  stand(2, 10, 13);
  const Position inside{first_room, {8, 10, 20.5F}};
  for (const bool through_walls : {false, true}) {
    const Filter filter{.through_walls = through_walls};
    EXPECT_THAT(ids_of(world.objects_within(outdoors(8, 10), 9, filter)), ElementsAre(2));
    EXPECT_THAT(ids_of(world.objects_within(inside, 9, filter)), ElementsAre(1));
  }
  EXPECT_TRUE(*world.line_of_sight(outdoors(1, 10, 20.5F), outdoors(20, 10, 20.5F)));
  EXPECT_FALSE(*world.line_of_sight(inside, outdoors(8, 11)));
  EXPECT_FALSE(*world.line_of_sight(outdoors(8, 11), inside));
}

TEST_F(Queries, ACellarIsBelowTheTerrain) {
  publish({.id = scenes::home,
           .cells = {scenes::box_room(first_room, {5, 5, 15}, {15, 15, 23},
                                      {{Side::west, first_cell}})}});
  const Position below{first_room, {14, 10, 17}};
  EXPECT_TRUE(*world.line_of_sight(outdoors(4, 10, 22), below));
  EXPECT_TRUE(*world.line_of_sight(below, outdoors(4, 10, 22)));
  EXPECT_NEAR(world.ground_under(outdoors(10, 10, 22))->height, 15, 1e-4);
  EXPECT_NEAR(world.cast_sphere(below, {-12, 0, 0}, 0)->distance, 9, 0.01);
}

TEST_F(Queries, PointsOnOrUnderTheGroundSeeAlongIt) {
  EXPECT_TRUE(*world.line_of_sight(outdoors(10, 10, 20), outdoors(150, 90, 20)));
  EXPECT_TRUE(*world.line_of_sight(outdoors(10, 10, 19.1F), outdoors(50, 90, 19.1F)));
  for (const float z : {-20'000.0F, 20.0F, 20'000.0F}) {
    const Ground ground = *world.ground_under(outdoors(30, 30, z));
    EXPECT_TRUE(ground.found && ground.walkable);
    EXPECT_NEAR(ground.height, 20, 0.01);
  }
}

TEST_F(Queries, ASphereThatHasStoppedCanOnlyLeave) {
  spawn(1, scenes::post(1, 3), {first_cell, {15, 10, 20}}, Kind::scenery);
  const Cast cast = *world.cast_sphere(outdoors(10, 10), {10, 0, 0}, 0.5F);
  EXPECT_EQ(cast.object, 1U);
  EXPECT_TRUE(near(cast.position.origin, {13.5F, 10, 21}));
  EXPECT_TRUE(near(cast.normal, {-1, 0, 0}));
  EXPECT_NEAR(world.cast_sphere(cast.position, {1, 0, 0}, 0.5F)->distance, 0, 1e-4);
  EXPECT_FALSE(world.cast_sphere(cast.position, {-1, 0, 0}, 0.5F)->hit);
  EXPECT_FALSE(world.cast_sphere(cast.position, {}, 0.5F)->hit);
}

TEST_F(Queries, PublishedSpaceEnds) {
  const Cast cast = *world.cast_sphere(outdoors(180, 10), {30, 0, 0}, 0.2F);
  EXPECT_TRUE(cast.hit);
  EXPECT_NEAR(cast.distance, 12, 0.001);
  EXPECT_FALSE(*world.line_of_sight(outdoors(180, 10), outdoors(200, 10)));
  publish(scenes::flat_ground(0xAAB4));
  EXPECT_EQ(world.cast_sphere(outdoors(180, 10), {30, 0, 0}, 0.2F)->position,
            (Position{0xAAB40001, {18, 10, 21}}));
  publish(
      {.id = scenes::home,
       .cells = {scenes::box_room(first_room, {}, {9, 9, 9}, {{Side::floor, first_room + 1}})}});
  EXPECT_FALSE(world.ground_under({first_room, {5, 5, 5}})->found);
}

TEST_F(Queries, BadInputIsNamed) {
  stand(1, 10, 10);
  apply(1, LeaveWorld{});
  const Position here = outdoors(10, 10);
  const auto message = [](const auto& result) { return result ? "" : result.error().message; };
  EXPECT_THAT(message(world.line_of_sight(outdoors(NAN, 0), here)), HasSubstr("from"));
  EXPECT_THAT(message(world.line_of_sight(here, {0xA9B40050, {}})), HasSubstr("0xA9B40050"));
  EXPECT_THAT(message(world.line_of_sight(here, outdoors(900, 0))), HasSubstr("distance"));
  EXPECT_THAT(message(world.cast_sphere(here, {INFINITY, 0, 0}, 1)), HasSubstr("path"));
  EXPECT_THAT(message(world.cast_sphere(here, {1, 0, 0}, -1)), HasSubstr("radius"));
  EXPECT_THAT(message(world.objects_within(here, NAN)), HasSubstr("radius"));
  EXPECT_THAT(message(world.objects_in_cone({first_cell, {}}, 1, 361)), HasSubstr("angle"));
  EXPECT_THAT(message(world.objects_in_cone({first_cell, {}, {0, 0, 0, 0}}, 1, 9)),
              HasSubstr("apex"));
  for (const CellId cell : {0x11110001U, first_room, 0xFFFF0001U, 0xA9B4FFFFU}) {
    EXPECT_THAT(message(world.ground_under({cell, {}})), HasSubstr("no published cell"));
  }
  EXPECT_THAT(message(world.try_move(2, {})), HasSubstr("no such object"));
  EXPECT_THAT(message(world.try_move(1, {})), HasSubstr("not resident"));
  EXPECT_THAT(message(world.try_move(1, {.tolerance = NAN})), HasSubstr("tolerance"));
}

}  // namespace
}  // namespace cellstep::stage

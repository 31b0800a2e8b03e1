// The numbers in the names are those of the worked examples of docs/rules/collision.md.
#include "collision/sweep.hpp"
#include "math/rotation.hpp"
#include "stage.hpp"

namespace cellstep::physics {
namespace {

using scenes::standing;

/// Ground whose height changes by `rise` in each cell from column `first` to column `last`.
struct Slope : Stage {
  Slope(float base, float rise, std::size_t first, std::size_t last) {
    LandblockDef def = scenes::flat_ground();
    for (std::size_t vertex = 0; vertex < 81; ++vertex) {
      const std::size_t cells = std::clamp(vertex / 9, first, last) - first;
      def.terrain->heights[vertex] = base + rise * static_cast<float>(cells);
    }
    publish(def);
  }
};

/// Where a human that stands at `start` is after one sweep.
Vec3 walked(Stage&& stage, const Vec3& start, const Vec3& offset) {
  Object& walker = stage.stand(start);
  EXPECT_TRUE(stage.push(walker, offset));
  return walker.pose.origin;
}

TEST(Collision, Example1SubSteps) {
  Field field;
  Object& walker = field.stand({10, 10, standing});
  field.push(walker, {1, 0, 0});
  EXPECT_TRUE(near(walker.pose.origin, {11, 10, standing}));
  EXPECT_EQ(field.scratch.passes, 3U);
}

TEST(Collision, Example2Slopes) {
  EXPECT_TRUE(
      near(walked(Slope(20, 6, 0, 8), {10, 10, 22.505F}, {0.25F, 0, 0}), {10.2353F, 10, 22.5638F}));
  EXPECT_TRUE(
      near(walked(Slope(20, 6, 0, 8), {10, 10, 22.505F}, {-0.25F, 0, 0}), {9.75F, 10, 22.4425F}));
}

TEST(Collision, Example3FootOfACliff) {
  Slope stage(20, 48, 1, 2);
  Object& walker = stage.stand({23.9F, 10, standing});
  stage.push(walker, {0.2F, 0.1F, 0});
  EXPECT_TRUE(near(walker.pose.origin, {23.9F, 10, standing}));
  EXPECT_TRUE(near(walker.sliding_normal(), {-1, 0, 0}));
  stage.push(walker, {0.2F, 0.1F, 0});
  EXPECT_TRUE(near(walker.pose.origin, {23.9F, 10.1F, standing}));
  EXPECT_FALSE(walker.is(State::sliding));
}

TEST(Collision, Example4TopOfACliff) {
  Slope stage(68, -48, 1, 2);
  Object& walker = stage.stand({23.9F, 10, 68.005F});
  stage.push(walker, {0.2F, 0.1F, 0});
  EXPECT_TRUE(near(walker.pose.origin, {23.9F, 10.1F, 68.005F}));
  EXPECT_TRUE(near(walker.sliding_normal(), {-1, 0, 0}));
}

TEST(Collision, Examples5And6Landing) {
  const auto land = [](Stage&& stage, const Vec3& start, const Vec3& end, const Vec3& velocity) {
    Object& faller = stage.hang(start);
    faller.velocity = {2, 0, -6};
    stage.push(faller, {0.1F, 0, -0.3F});
    EXPECT_TRUE(near(faller.pose.origin, end));
    EXPECT_TRUE(near(faller.velocity, velocity));
    EXPECT_TRUE(faller.is(State::on_walkable) && stage.met.environment);
  };
  land(Field(), {10, 10, 20.2F}, {10.1F, 10, standing}, {2, 0, 0.3F});
  land(Indoors(), {5, 5, 0.2F}, {5.065F, 5, 0.005F}, {2, 0, -6});
}

struct Bystander : Field {
  Object& other = stand({11, 10, standing});
};

TEST(Collision, Example7HeadOn) {
  Bystander stage;
  Object& walker = stage.stand({10, 10, standing});
  EXPECT_TRUE(stage.push(walker, {0.2F, 0, 0}));
  EXPECT_TRUE(near(walker.pose.origin, {10, 10, standing}));
  EXPECT_EQ(stage.met.hits.size(), 1U);
  EXPECT_TRUE(near(walker.sliding_normal(), {-1, 0, 0}));
  EXPECT_FALSE(stage.push(walker, {0.2F, 0, 0}));
}

TEST(Collision, Example7Ethereal) {
  Bystander stage;
  Object& walker = stage.stand({10, 10, standing});
  stage.other.flags.set(Flag::ethereal);
  stage.push(walker, {0.2F, 0, 0});
  EXPECT_TRUE(near(walker.pose.origin, {10.2F, 10, standing}));
  EXPECT_EQ(stage.met.hits.size(), 1U);
}

TEST(Collision, Example8SlideOnASphere) {
  Bystander stage;
  Object& walker = stage.stand({10, 10.3F, standing});
  stage.push(walker, {0.2F, 0, 0});
  EXPECT_TRUE(near(walker.pose.origin, {10.0165F, 10.355F, standing}));
  EXPECT_TRUE(near(stage.met.collision_normal.value(), {-0.9578F, 0.2873F, 0}));
}

TEST(Collision, ObjectsAreMetByAscendingIdInWhateverOrderTheyAreFound) {
  Field field;
  const Object& first = field.stand({11, 10.5F, standing});
  const Object& second = field.stand({11, 9.5F, standing});
  const Object& walker = field.stand({10.1F, 10, standing});
  const std::array<const Body*, 2> nearby{&second, &first};
  Transition t(field.geometry, walker);
  sweep(t, {walker.pose.cell, {10.3F, 10, standing}}, nearby, walker.extent(), field.scratch);
  ASSERT_FALSE(t.info.hits.empty());
  EXPECT_EQ(t.info.hits[0], &first);
}

TEST(Collision, Example9Missile) {
  Bystander stage;
  Object& missile =
      stage.hang({10, 10, 21.355F}, scenes::ball(0.1F),
                 {.kind = Kind::missile, .without = {Flag::inelastic, Flag::gravity}});
  missile.velocity = {16, 0, 0};
  stage.push(missile, {0.95F, 0, 0});
  EXPECT_TRUE(near(missile.pose.origin, {10.38F, 10, 21.355F}));
  EXPECT_TRUE(near(missile.velocity, {-0.8F, 0, 0}));
  EXPECT_FALSE(missile.is(Flag::missile));
}

TEST(Collision, Example10WedgedOnAHead) {
  Bystander stage;
  Object& item = stage.hang({11, 10, 21.95F}, scenes::ball(0.1F), {.kind = Kind::item});
  for (int counter = 1; counter <= 3; ++counter) {
    item.velocity = {0, 0, -1};
    stage.push(item, {0, 0, -0.05F});
    EXPECT_TRUE(near(item.pose.origin, {11, 10, 21.95F}));
    EXPECT_EQ(stage.met.fall_counter, counter);
    EXPECT_TRUE(near(item.velocity, {0, 0, counter == 1 ? 0.05F : 0}));
    EXPECT_EQ(item.is(State::on_walkable), counter == 3);
  }
}

TEST(Collision, Example11Cylinders) {
  for (const bool low : {true, false}) {
    Field field;
    field.stand({12, 10, 20}, scenes::post(1, low ? 0.4F : 2), {.kind = Kind::scenery});
    Object& walker = field.stand({10.5F, 10.3F, standing});
    field.push(walker, {0.2F, 0, 0});
    EXPECT_TRUE(near(walker.pose.origin,
                     low ? Vec3{10.7F, 10.3F, 20.405F} : Vec3{10.5077F, 10.3385F, standing}));
    EXPECT_EQ(walker.is(State::in_water), low);
  }
}

TEST(Collision, Example12WallAndCorner) {
  EXPECT_TRUE(near(walked(Indoors(), {9.4F, 5, 0.005F}, {0.2F, 0.2F, 0}), {9.4F, 5.2F, 0.005F}));
  Indoors room;
  Object& walker = room.stand({9.4F, 9.4F, 0.005F});
  room.push(walker, {0.2F, 0.2F, 0});
  EXPECT_TRUE(near(walker.pose.origin, {9.4F, 9.4F, 0.005F}));
  EXPECT_TRUE(near(walker.sliding_normal(), {0, -1, 0}));
}

TEST(Collision, Example13Stair) {
  CellDef room = scenes::box_room();
  scenes::add_polygon(room, {{5, 0, 0.3F}, {10, 0, 0.3F}, {10, 10, 0.3F}, {5, 10, 0.3F}});
  scenes::add_polygon(room, {{5, 0, 0}, {5, 0, 0.3F}, {5, 10, 0.3F}, {5, 10, 0}});
  EXPECT_TRUE(near(walked(Indoors(room), {4.5F, 5, 0.005F}, {0.2F, 0, 0}), {4.7F, 5, 0.305F}));
}

TEST(Collision, Example14Precipice) {
  CellDef room = scenes::box_room();
  scenes::add_polygon(room, {{0, 0, 3}, {5, 0, 3}, {5, 10, 3}, {0, 10, 3}});
  Indoors stage(room);
  Object& walker = stage.stand({5.1F, 5, 3.005F});
  stage.push(walker, {0.2F, 0.1F, 0});
  EXPECT_TRUE(near(walker.pose.origin, {5.1F, 5.1F, 3.005F}));
  EXPECT_TRUE(near(walker.sliding_normal(), {-1, 0, 0}));
}

TEST(Collision, Example15NextLandblock) {
  for (const bool resident : {true, false}) {
    Field field;
    if (resident) field.publish(scenes::flat_ground(0xAAB4));
    Object& walker = field.stand({191.9F, 10, standing});
    field.push(walker, {0.2F, 0, 0});
    EXPECT_EQ(walker.pose.cell, 0xAAB40001);
    EXPECT_TRUE(near(walker.pose.origin, {0.1F, 10, standing}));
    EXPECT_EQ(walker.presence, resident ? Presence::resident : Presence::lost);
  }
}

TEST(Collision, AWalkerSinksInWaterAndStopsAtTheOpenSea) {
  Stage stage;
  LandblockDef marsh = scenes::flat_ground();
  marsh.terrain->wet.set().reset(80);
  LandblockDef sea = scenes::flat_ground(0xAAB4);
  sea.terrain->wet.set();
  stage.publish(marsh);
  stage.publish(sea);
  Object& walker = stage.stand({191, 10, standing});
  stage.push(walker, {3, 0, 0});
  EXPECT_TRUE(near(walker.pose.origin, {191.857F, 10, standing - 0.9F}, 0.001F));
  EXPECT_TRUE(walker.is(State::in_water));
  Object& missile = stage.hang({191, 20, 25}, scenes::ball(0.1F), {.kind = Kind::missile});
  stage.push(missile, {3, 0, 0});
  EXPECT_EQ(missile.pose.cell, 0xAAB40001);
}

TEST(Collision, WhoSkipsAndWhoBlocks) {
  enum Meeting { skips, passes, blocked };
  struct Case {
    Kind mover;
    Flags mover_flags;
    Kind obstacle;
    Flags obstacle_flags;
    Meeting expected;
  };
  using enum Kind;
  int row = 0;
  for (const Case& c : std::initializer_list<Case>{
           {creature, {}, creature, {Flag::ethereal, Flag::ignore_collisions}, skips},
           {creature, {}, missile, {}, skips},
           {missile, {}, creature, {Flag::ethereal}, skips},
           {player, {}, player, {}, skips},
           {player, {Flag::pk}, player, {Flag::pk_lite}, skips},
           {player, {Flag::pk}, player, {Flag::pk}, blocked},
           {player, {Flag::pk_lite}, player, {Flag::pk_lite}, blocked},
           {player, {}, player, {Flag::impenetrable}, blocked},
           {player, {}, creature, {}, blocked},
           {creature, {Flag::ethereal}, creature, {}, passes},
           {creature, {Flag::ethereal}, scenery, {}, blocked},
           {creature, {}, scenery, {Flag::ethereal}, blocked},
           {creature, {Flag::ignore_creatures}, creature, {}, passes},
           {creature, {Flag::ignore_creatures}, item, {}, blocked}}) {
    Field field;
    Object& mover =
        field.hang({10, 10, 25}, scenes::human(), {.kind = c.mover, .with = c.mover_flags});
    field.hang({11, 10, 25}, scenes::human(), {.kind = c.obstacle, .with = c.obstacle_flags});
    field.push(mover, {0.2F, 0, 0});
    const Meeting unblocked = field.met.hits.empty() ? skips : passes;
    EXPECT_EQ(mover.pose.origin.x < 10.1F ? blocked : unblocked, c.expected) << "row " << row;
    ++row;
  }
}

TEST(Collision, AMissileWithATargetPassesOtherCreatures) {
  Bystander stage;
  const Object& target = stage.stand({13, 10, standing});
  Object& missile = stage.hang({10, 10, 21.355F}, scenes::ball(0.1F), {.kind = Kind::missile});
  missile.own_extras().missile_target = target.id();
  stage.push(missile, {4, 0, 0});
  EXPECT_EQ(stage.met.last_blocker, target.id());
}

TEST(Collision, ATouchIsReportedOnceToBothAndEndsAfterASecond) {
  Bystander stage;
  Object& walker = stage.stand({10, 10.3F, standing});
  stage.push(walker, {0.2F, 0, 0});
  stage.push(walker, {0.2F, -0.1F, 0});
  EXPECT_EQ(stage.count(EventKind::collision_began), 2);
  stage.now += 1;
  stage.push(walker, {-0.2F, 0, 0});
  EXPECT_EQ(stage.count(EventKind::collision_ended), 0);
  stage.now += 0.01;
  stage.push(walker, {-0.2F, 0, 0});
  EXPECT_EQ(stage.count(EventKind::collision_ended), 2);
}

TEST(Collision, AMeshIsMetInItsOwnFrameAndScale) {
  Field field;
  Object& slab = field.make({.mesh = scenes::solid_box({-1, 0, 0}, {1, 2, 0.2F})},
                            {.kind = Kind::scenery, .scale = 2});
  field.ask(slab, {.pose = {field.cell, {22, 10, 20}, upright(90)}});
  Object& walker = field.stand({21, 10, standing});
  field.push(walker, {4, 0, 0});
  EXPECT_TRUE(near(walker.pose.origin, {25, 10, 20.405F}));
  field.push(walker, {2, 0, 0});
  EXPECT_TRUE(near(walker.pose.origin, {27, 10, standing}));
}

TEST(Viewers, StopAtFirstContactButPassCreatures) {
  Bystander stage;
  stage.stand({15, 10, 20}, scenes::post(1, 3), {.kind = Kind::scenery});
  stage.stand({5, 15, 21}, scenes::ball(1), {.kind = Kind::scenery});
  EXPECT_TRUE(near(stage.view({5, 10, 21}, {20, 10, 21}, 0.3F).first, {13.7F, 10, 21}));
  EXPECT_TRUE(near(stage.view({15, 10, 25}, {15, 10, 21}, 0.3F).first, {15, 10, 23.3F}));
  EXPECT_TRUE(near(stage.view({5, 10, 21}, {5, 20, 21}, 0.3F).first, {5, 13.7F, 21}));
  EXPECT_TRUE(near(stage.view({5, 5, 22}, {9, 5, 18}, 0.3F).first, {6.7F, 5, 20.3F}));
  EXPECT_FALSE(stage.view({5, 5, 22}, {9, 5, 22}, 0.3F).second);
}

TEST(Viewers, StopJustShortOfAWall) {
  const auto [end, normal] = Indoors().view({5, 5, 2}, {15, 5, 2}, 0.3F);
  EXPECT_TRUE(near(end, {9.7F, 5, 2}, 0.006F));
  EXPECT_TRUE(near(normal.value(), {-1, 0, 0}));
}

}  // namespace
}  // namespace cellstep::physics

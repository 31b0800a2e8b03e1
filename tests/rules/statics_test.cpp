// A landblock's statics: docs/rules/space.md, "Statics".
#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "sandbox.hpp"
#include "support/shared_scenes.hpp"

namespace cellstep {
namespace {

using scenes::shared;
using testing::HasSubstr;

constexpr LandblockId east_block = 0xAAB4;

ShapeDef slab() { return {.mesh = scenes::solid_box({-3, -3, 0}, {3, 3, 0.4F})}; }

void publish_statics(Sandbox& box, std::vector<StaticDef> statics) {
  box.publish({.id = scenes::home, .statics = std::move(statics)});
}

TEST(Statics, BlockAndCarryAWalkerExactlyAsSceneryDoes) {
  for (const ShapeDef& shape : {scenes::post(0.5F, 3), scenes::ball(1), slab()}) {
    const Pose pose{first_cell, {12.2F, 17, 20}, Quat{0.8F, 0, 0, 0.6F}};
    Sandbox with_object;
    Sandbox with_static;
    with_object.spawn(9, pose, shape, {.kind = Kind::scenery, .scale = 1.25F});
    publish_statics(with_static, {{shared(shape), with_object[9].pose, 1.25F}});
    for (Sandbox* box : {&with_object, &with_static}) {
      box->spawn(1, at(0, 0));
      box->order(1, HoldMotions{Motion::run});
    }
    float strayed = 0;
    for (int tick = 0; tick < 40; ++tick) {
      with_object.run();
      with_static.run();
      ASSERT_EQ(with_static[1].pose, with_object[1].pose) << "tick " << tick;
      strayed = std::max({strayed, std::abs(with_static.where(1).x), with_static.where(1).z});
    }
    EXPECT_GT(strayed, 0.3F);
    EXPECT_EQ(with_static.ticks_of(1, EventKind::environment_hit),
              with_object.ticks_of(1, EventKind::environment_hit));
  }
}

TEST(Statics, AreNoObjectsButStopSightAsSceneryDoes) {
  Sandbox box;
  publish_statics(box, {{shared(scenes::post(0.5F, 3)), at(0, 3)}});
  box.spawn(1, at(0, 0));
  box.order(1, Observe{});
  box.order(1, AddDetector{1, 20});
  for (int tick = 0; tick < 40; ++tick) {
    box.run();
    EXPECT_TRUE(box.world.sightings().empty());
  }
  EXPECT_EQ(box.world.object_count(), 1U);
  EXPECT_EQ(box.ticks_of(1, EventKind::detection), Ticks{});

  const Position eye = at(0, 1, 1).position();
  const Position mark = at(0, 6, 1).position();
  EXPECT_FALSE(*box.world.line_of_sight(eye, mark));
  EXPECT_TRUE(*box.world.line_of_sight(eye, mark, {.kinds = creature_kinds}));
  const auto cast = *box.world.cast_sphere(eye, {0, 5, 0}, 0);
  EXPECT_EQ(cast.object, 0U);
  EXPECT_NEAR(cast.distance, 1.5F, 0.001F);
  EXPECT_NEAR(box.world.ground_under(at(0, 3, 9).position())->height, standing + 3, 0.001F);
}

TEST(Statics, TheFirstInTheListIsMetFirst) {
  const SharedShape post = shared(scenes::post(0.5F, 3));
  const auto deflection = [&](float first_x) {
    Sandbox box;
    publish_statics(box, {{post, at(first_x, 2)}, {post, at(-first_x, 2)}});
    box.spawn(1, at(0, 0, 1), scenes::ball(0.4F),
              {.kind = Kind::missile, .without = {Flag::gravity, Flag::inelastic}});
    box.order(1, SetVelocity{{0, 8, 0}});
    box.run(4);
    return box[1].physics_velocity.x;
  };
  EXPECT_LT(deflection(0.6F), -0.1F);
  EXPECT_GT(deflection(-0.6F), 0.1F);
}

TEST(Statics, ComeAndGoWithTheirLandblock) {
  Sandbox box;
  const auto is_blocked = [&] {
    return !*box.world.line_of_sight(at(0, 0, 1).position(), at(0, 6, 1).position());
  };
  const SharedShape post = shared(scenes::post(0.5F, 3));
  publish_statics(box, {{post, at(0, 3)}});
  box.publish(scenes::flat_ground());
  EXPECT_TRUE(is_blocked()) << "a publication without statics leaves them";
  publish_statics(box, {{post, at(5, 3)}});
  EXPECT_FALSE(is_blocked()) << "one with statics replaces them";
  publish_statics(box, {{post, at(0, 3)}});
  ASSERT_EQ(box.world.geometry(scenes::home)->statics.size(), 1U);
  EXPECT_EQ(&box.world.geometry(scenes::home)->statics[0].shape.def(), &post.def());
  ASSERT_TRUE(box.world.withdraw_landblock(scenes::home));
  box.publish(scenes::flat_ground());
  EXPECT_FALSE(is_blocked());
}

// A wall belongs to the home landblock, and reaches over its neighbour and into two of its rooms.
TEST(Statics, HaveTheSameShadowsInAnyOrderOfPublication) {
  constexpr CellId porch = 0xAAB40100;
  const SharedShape wall = shared({.mesh = scenes::solid_box({-1, -0.1F, 0}, {20, 0.1F, 3})});
  const std::vector<LandblockDef> parts{
      scenes::flat_ground(),
      {.id = scenes::home, .statics = {{wall, {0xA9B40000, {191, 12, 20}}}}},
      scenes::flat_ground(east_block),
      {.id = east_block,
       .cells = {scenes::box_room(porch, {5, 8, 20}, {10, 16, 24},
                                  {{Side::west, 0xAAB4FFFF}, {Side::east, porch + 1}})}},
      {.id = east_block,
       .cells = {scenes::box_room(porch + 1, {10, 8, 20}, {15, 16, 24}, {{Side::west, porch}})}}};
  const auto blocked = [&](const World& world) {
    int count = 0;
    for (const auto& [cell, x] :
         {std::pair{0xAAB40001U, 2.0F}, {porch, 7.0F}, {porch + 1, 13.0F}}) {
      count += *world.line_of_sight({cell, {x, 10, 21}}, {cell, {x, 14, 21}}) ? 0 : 1;
    }
    return count;
  };
  std::vector<std::size_t> order(parts.size());
  std::iota(order.begin(), order.end(), 0);
  do {
    World world = *World::create({.threads = 1, .lanes = 1, .lane_capacity = 1});
    for (const std::size_t part : order) ASSERT_TRUE(world.publish(*Landblock::build(parts[part])));
    ASSERT_EQ(blocked(world), 3) << testing::PrintToString(order);
    ASSERT_TRUE(world.withdraw_landblock(scenes::home));
    ASSERT_EQ(blocked(world), 0);
  } while (std::next_permutation(order.begin(), order.end()));
}

TEST(Statics, ReachIntoARoomThatIsPublishedAgainWithAnotherVolume) {
  const auto second_room = [](float west) {
    return scenes::box_room(first_room + 1, {west, 0, 0}, {24, 10, 8}, {{Side::west, first_room}});
  };
  Sandbox box;
  box.publish(
      {.id = scenes::home,
       .cells = {scenes::box_room(first_room, {}, {10, 10, 8}, {{Side::east, first_room + 1}}),
                 second_room(14)},
       .statics = {{shared(scenes::post(2, 3)), {first_room, {9.5F, 5, 0}}}}});
  box.publish({.id = scenes::home, .cells = {second_room(10)}});
  EXPECT_FALSE(
      *box.world.line_of_sight({first_room + 1, {11, 1, 1}}, {first_room + 1, {11, 9, 1}}));
}

TEST(Statics, AVastCylinderIsFoundAtItsRim) {
  Sandbox box;
  publish_statics(box, {{shared(scenes::post(40, 4)), at(60, 60)}});
  EXPECT_NEAR(box.world.ground_under(at(99, 60, 9).position())->height, standing + 4, 0.001F);
}

TEST(Statics, WalkersNearThemAndNearBuildingsKeepAFastPath) {
  Sandbox box;
  box.publish(
      {.id = scenes::home,
       .cells = {scenes::box_room(first_room, {16, 2, 20}, {22, 22, 24},
                                  {{Side::west, 0xA9B4FFFF}})},
       .buildings = {{first_cell, scenes::solid_box({16, 2, 19}, {22, 22, 25})}},
       .statics = {{shared(scenes::post(0.5F, 3)), at(-1.5F, 3)}, {shared(slab()), at(-4.5F, 6)}}});
  box.spawn(1, at(0, 0));
  box.order(1, HoldMotions{Motion::run});
  for (int tick = 0; tick < 32; ++tick) {
    box.run();
    ASSERT_EQ(box.world.stats().swept, 1U);
    ASSERT_EQ(box.world.stats().swept_fully, 0U) << "tick " << tick;
  }
}

TEST(Statics, BadOnesAreRefusedByTheirPlace) {
  const SharedShape post = shared(scenes::post(0.5F, 3));
  const auto error_of = [&](const StaticDef& bad) {
    return Landblock::build({.id = scenes::home, .statics = {{post, at(0, 0)}, bad}})
        .error()
        .message;
  };
  EXPECT_EQ(error_of({{}, at(0, 0)}), "landblock 0xA9B4: statics[1]: it has no shape");
  EXPECT_THAT(error_of({post, at(190, 0)}), HasSubstr("not over its landblock"));
  EXPECT_THAT(error_of({post, {0xAAB40001}}), HasSubstr("0xAAB40001 is not a cell of"));
  EXPECT_THAT(error_of({post, at(0, NAN)}), HasSubstr("origin.y is not a finite number"));
  EXPECT_THAT(error_of({post, {first_cell, {}, {0, 0, 0, 0}}}), HasSubstr("rotation"));
  EXPECT_THAT(error_of({post, at(0, 0), 0}), HasSubstr("scale is 0"));
}

}  // namespace
}  // namespace cellstep

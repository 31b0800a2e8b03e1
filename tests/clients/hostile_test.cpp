// Random claims, with any rotation, against walls, shut doors and the limits.
#include <gtest/gtest.h>

#include <cmath>

#include "clients/places.hpp"
#include "common/failure.hpp"
#include "support/shared_scenes.hpp"
#include "support/slow_build.hpp"

namespace cellstep::test {
namespace {

using scenes::first_room;
using scenes::Side;

constexpr ObjectId cheat = 1;
constexpr int claims_a_place = slow_build ? 2000 : 40'000;

/// A place that the cheat starts in and must never leave: its foot's centre stays in a box.
struct Prison {
  Place place;
  Vec3 low;
  Vec3 high;
  std::optional<std::pair<ShapeDef, Pose>> door{};
};

/// The first of three rooms in a row. A thin door shuts its portal, and no portal leads to the room
/// that lies along its wall.
Prison room_with_a_door() {
  LandblockDef def{scenes::home};
  def.cells = {scenes::box_room(first_room, {}, {6, 4, 4}, {{Side::east, first_room + 1}}),
               scenes::box_room(first_room + 1, {6, 0, 0}, {12, 4, 4}, {{Side::west, first_room}}),
               scenes::box_room(first_room + 2, {0, 4, 0}, {6, 8, 4})};
  const ShapeDef door{.mesh = scenes::solid_box({-0.02F, -2.2F, -0.2F}, {0.02F, 2.2F, 4.2F})};
  return {{"room", {must(Landblock::build(def))}, {{first_room, {3, 2, 0}}}},
          {},
          {6, 4, 4},
          {{door, {first_room, {5.9F, 2, 0}}}}};
}

/// A hut outdoors, of statics 2 cm thick, whose low roof a step could reach from the crate inside.
Prison hut() {
  LandblockDef def = scenes::flat_ground();
  const auto add_box = [&](const Vec3& low, const Vec3& high) {
    def.statics.push_back({scenes::shared({.mesh = scenes::solid_box(low, high)}),
                           {scenes::first_cell, {21, 21, 20}}});
  };
  for (const float side : {0.0F, 6.0F}) {
    add_box({side - 0.01F, 0, -1}, {side + 0.01F, 6, 2.5F});
    add_box({0, side - 0.01F, -1}, {6, side + 0.01F, 2.5F});
  }
  add_box({0, 0, 2.5F}, {6, 6, 2.52F});
  add_box({0, 0, 0}, {2, 2, 0.55F});
  return {{"hut", {must(Landblock::build(def))}, {{scenes::first_cell, {24, 24, 20}}}},
          {21, 21, 20},
          {27, 27, 22.5F}};
}

/// Everywhere but a building, whose shell has no way in.
Prison outside_a_building() {
  LandblockDef def = scenes::flat_ground();
  def.buildings = {{scenes::first_cell, scenes::solid_box({8, 8, 15}, {16, 16, 24})}};
  return {{"outside", {must(Landblock::build(def))}, {{scenes::first_cell, {7, 12, 20}}}},
          {8, 8, 15},
          {16, 16, 24}};
}

Quat any_rotation(Chance& chance) {
  if (chance.one_in(3)) return upright(chance.between(0, 360));
  if (chance.one_in(3))
    return chance.among<Quat>({{0, 1, 0, 0}, {1, 1, 0, 0}, {1, 0, 1, 0}, {1, 0, -1, 0}});
  return {chance.between(0.01F, 1), chance.within(1), chance.within(1), chance.within(1)};
}

/// Mostly a short way from where it is, and often towards `lure`.
ClientMove hostile_claim(const Pose& from, const Vec3& lure, Chance& chance) {
  const float reach = chance.among({0.05F, 0.3F, 1.0F, 3.0F, 12.0F});
  const Vec3 step = chance.vector(reach);
  const Vec3& base = chance.one_in(4) ? lure : from.origin;
  const float rise = chance.one_in(2) ? 0 : step.z;
  return {{chance.one_in(8) ? first_room + chance.below(3) : from.cell,
           {base.x + step.x, base.y + step.y, base.z + rise},
           any_rotation(chance)},
          chance.among({ClientVerdict::accept, ClientVerdict::refuse}),
          chance.among({0.0F, 0.1F, 0.5F})};
}

void wait_a_while(World& world, Chance& chance) {
  for (int left = chance.among({0, 0, 0, 1, 1, 1, 6, 30}); left > 0; --left) must(world.step());
}

TEST(HostileClients, PassNoWallAndNoShutDoor) {
  Chance chance(11);
  for (const Prison& prison : {room_with_a_door(), hut(), outside_a_building()}) {
    World world = prison.place.make_world();
    if (prison.door) {
      const ObjectDef door{must(world.define_shape(prison.door->first)), prison.door->second,
                           Kind::storage};
      must(world.apply({9, Spawn{door}}));
    }
    const Pose start = prison.place.starts[0];
    must(world.apply({cheat, Spawn{{.pose = start, .kind = Kind::player}}}));
    const auto is_in_box = [&](const Vec3& at) {
      return at.x > prison.low.x && at.x < prison.high.x && at.y > prison.low.y &&
             at.y < prison.high.y && at.z + 0.475F > prison.low.z && at.z + 0.475F < prison.high.z;
    };
    int arrivals = 0;
    for (int count = 0; count < claims_a_place; ++count) {
      const ClientMove claim =
          hostile_claim(world.object(cheat)->pose, chance.in_box(prison.low, prison.high), chance);
      arrivals += must(world.apply({cheat, claim})).client_move->arrived ? 1 : 0;
      wait_a_while(world, chance);
      const ObjectState state = world.object(cheat).value();
      if (state.presence == Presence::lost && prison.place.name == "outside") {  // it left the map
        must(world.apply({cheat, SetPosition{start}}));
        continue;
      }
      ASSERT_EQ(state.presence, Presence::resident) << prison.place.name << ", claim " << count;
      ASSERT_EQ(is_in_box(state.pose.origin), is_in_box(start.origin))
          << prison.place.name << ", claim " << count;
    }
    EXPECT_GT(arrivals, claims_a_place / 10) << prison.place.name;
  }
}

TEST(HostileClients, BeatNeitherLimit) {
  constexpr float max_speed = 8;
  constexpr float max_rise = 3;
  constexpr double slack = 2;  // s
  Chance chance(12);
  World world = Place{"", {must(Landblock::build(scenes::flat_ground()))}}.make_world();
  const Vec3 middle{96, 96, scenes::standing};
  must(world.apply({cheat, Spawn{{.pose = {scenes::first_cell, middle}, .kind = Kind::player}}}));
  // The most by which the way covered since any earlier moment exceeds the limit's.
  double excess = 0;
  double greatest_excess = 0;
  float highest = 0;
  for (int count = 0; count < claims_a_place; ++count) {
    const Pose from = world.object(cheat)->pose;
    ClientMove claim = hostile_claim(from, middle, chance);
    claim.max_speed = max_speed;
    claim.max_rise = max_rise;
    must(world.apply({cheat, claim}));
    const Vec3 to = world.object(cheat)->pose.origin;
    excess += std::hypot(to.x - from.origin.x, to.y - from.origin.y) / max_speed;
    greatest_excess = std::max(greatest_excess, excess);
    highest = std::max(highest, to.z - scenes::standing);
    const double before = world.time();
    wait_a_while(world, chance);
    excess = std::max(0.0, excess - (world.time() - before));
  }
  EXPECT_LE(greatest_excess, slack + 0.01);
  EXPECT_GT(greatest_excess, slack - 0.1);
  EXPECT_LE(highest, max_rise + 0.001F);
  EXPECT_GT(highest, max_rise - 0.1F);
}

}  // namespace
}  // namespace cellstep::test

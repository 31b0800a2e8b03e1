// docs/rules/client-moves.md, "Barriers".
#include "sandbox.hpp"

namespace cellstep {
namespace {

constexpr ObjectId house_id = 0x7A9B4001;

/// Where a barrier is: each has a restricted cell that begins 4 m north of `outside`.
struct Estate {
  const char* name;
  Pose outside;
  CellId restricted;
};

constexpr auto estates = std::to_array<Estate>({
    {"outdoors", {first_cell, {12, 20, standing}}, first_cell + 1},
    {"across_landblocks", {first_cell + 7, {12, 188, standing}}, 0xA9B50001},
    {"indoors", {first_room, {5, 6, 0.005F}}, first_room + 1},
});

class Barrier : public testing::TestWithParam<Estate>, public Sandbox {
 protected:
  Barrier() {
    LandblockDef home = scenes::flat_ground();
    home.cells = {
        scenes::box_room(first_room, {}, {10, 10, 8}, {{Side::north, first_room + 1}}),
        scenes::box_room(first_room + 1, {0, 10, 0}, {10, 30, 8}, {{Side::south, first_room}})};
    LandblockDef north = scenes::flat_ground(0xA9B5);
    const CellId cell = GetParam().restricted;
    (cell >> 16U == home.id ? home : north).restrictions = {{cell, house_id}};
    publish(home);
    publish(north);
    spawn(house_id, at(-8, -8), scenes::post(0.1F, 1), {.kind = Kind::hook});
    spawn(1, GetParam().outside, {.kind = Kind::player});
  }

  static Pose north_by(float metres) {
    Pose pose = GetParam().outside;
    pose.origin.y += metres;
    return pose;
  }
  [[nodiscard]] bool is_inside(ObjectId id = 1) const {
    return (*this)[id].pose.cell == GetParam().restricted;
  }
  bool walks_in(ObjectId id = 1, float bearing = 0) {
    order(id, SetPosition{{GetParam().outside.cell, GetParam().outside.origin, upright(bearing)}});
    order(id, HoldMotions{Motion::run});
    run(32);
    order(id, FullStop{});
    return is_inside(id);
  }
  ClaimFault claim_from_outside() {
    order(1, SetPosition{GetParam().outside});
    const ClientMoved moved = order(1, ClientMove{north_by(6)}).client_move.value();
    EXPECT_EQ(is_inside(), moved.arrived);
    return moved.fault;
  }
  void expect_admitted(bool admitted) {
    EXPECT_EQ(walks_in(), admitted);
    EXPECT_EQ(claim_from_outside(), admitted ? ClaimFault::none : ClaimFault::restricted);
  }
};

TEST_P(Barrier, LetsInOnlyGuests) {
  expect_admitted(false);
  order(house_id, Admit{2});
  expect_admitted(false);
  order(house_id, Admit{1});
  expect_admitted(true);
  order(house_id, Admit{1, false});
  expect_admitted(false);
}

TEST_P(Barrier, AdmittingEveryoneLeavesTheListAsItIs) {
  order(house_id, Admit{});
  expect_admitted(true);
  order(house_id, Admit{0, false});
  expect_admitted(false);
  order(house_id, Admit{1});
  order(house_id, Admit{});
  order(house_id, Admit{0, false});
  expect_admitted(true);
}

TEST_P(Barrier, GuestsAreSavedAndGoWithTheirHouse) {
  order(house_id, Admit{1});
  world = *World::restore(*world.save(), {.threads = 1});
  expect_admitted(true);
  order(house_id, Despawn{});
  expect_admitted(false);
  spawn(house_id, at(-8, -8));
  expect_admitted(false);
}

TEST_P(Barrier, StopsNoCreatureAndNoPlayerThatIgnoresIt) {
  order(1, SetFlags{.with = {Flag::ignore_barriers}});
  expect_admitted(true);
  order(1, Despawn{});
  spawn(2, GetParam().outside);
  EXPECT_TRUE(walks_in(2));
}

TEST_P(Barrier, WhoeverIsInsideMayMoveAboutAndLeave) {
  order(1, SetPosition{north_by(6)});
  ASSERT_TRUE(is_inside());
  EXPECT_TRUE(order(1, ClientMove{north_by(8)}).client_move.value().arrived);
  EXPECT_TRUE(order(1, ClientMove{north_by(1)}).client_move.value().arrived);
  order(1, SetPosition{north_by(5)});
  order(1, HoldMotions{Motion::back});
  run(32);
  EXPECT_FALSE(is_inside());
}

TEST_P(Barrier, HoldsAgainstSlantsJumpsAndSmallClaims) {
  for (const float bearing : {-30.0F, 1.0F, 25.0F}) EXPECT_FALSE(walks_in(1, bearing)) << bearing;

  order(1, SetPosition{north_by(2)});
  run();
  EXPECT_EQ(order(1, Launch{{0, 12, 5}}).refusal, Refusal::none);
  run(48);
  EXPECT_FALSE(is_inside());
  EXPECT_TRUE(world.object(1)->on_walkable &&
              std::fabs(world.object(1)->pose.origin.z - north_by(0).origin.z) < 0.01F)
      << "it has landed";

  order(1, SetPosition{north_by(3.5F)});
  for (int step = 0; step < 30; ++step) {
    order(1, ClientMove{north_by(3.5F + 0.04F * static_cast<float>(step))});
    run();
    ASSERT_FALSE(is_inside()) << step;
  }
}

INSTANTIATE_TEST_SUITE_P(Barriers, Barrier, testing::ValuesIn(estates),
                         [](const auto& test) { return test.param.name; });

TEST(BodyBlocking, OnlyAClaimThatFollowsAnotherGoesRoundACreature) {
  Sandbox box;
  box.spawn(1, at(-5, 0.05F), {.kind = Kind::player});
  box.spawn(2, at(0, 0));
  const ClientMove beyond{at(5, 0)};
  const ClientMoved first = *box.world.try_move(1, beyond);
  EXPECT_FALSE(first.arrived);
  EXPECT_EQ(first.hit, 2U);
  box.order(1, ClientMove{at(-4.9F, 0.05F)});
  box.run(16);
  EXPECT_TRUE(box.world.try_move(1, beyond)->arrived);
}

}  // namespace
}  // namespace cellstep

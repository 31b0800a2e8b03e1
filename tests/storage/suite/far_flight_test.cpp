// A world that can be saved can be restored, wherever its objects have got to.
#include "cellstep/limits.hpp"
#include "fixture.hpp"
#include "support/scenes.hpp"

namespace cellstep::test {
namespace {

class FarFlight : public testing::TestWithParam<Rules> {
 protected:
  FarFlight() {
    LandblockDef land = scenes::flat_ground();
    land.cells = {scenes::box_room()};
    land.cells[0].polygons.resize(1);  // only its floor, so nothing stops what flies level
    must(world.publish(must(Landblock::build(land))));
  }

  void launch(ObjectId id, Kind kind, const Pose& from, const Vec3& velocity) {
    must(world.apply({id, Spawn{{ball, from, kind, 1, 1, {}, {Flag::gravity}}}}));
    must(world.apply({id, SetVelocity{velocity}}));
    must(world.apply({id, SetSpin{{1, 2, 3}}}));
  }

  /// For 50 km, at the highest speed.
  void fly() {
    for (int tick = 0; tick < 600; ++tick) must(world.advance(1.9));
  }

  void expect_it_to_restore() {
    Result<World> copy = World::restore(must(world.save()), small_def());
    ASSERT_TRUE(copy) << copy.error().message;
    must(world.step());
    must(copy->step());
    EXPECT_EQ(copy->hash(), world.hash());
  }

  World world = must(World::create({.threads = 1, .rules = GetParam()}));
  ShapeId ball = must(world.define_shape(scenes::ball(0.1F)));
  Pose outdoors{scenes::first_cell, {10, 10, 25}};
};

TEST_P(FarFlight, OfMissilesInEveryDirection) {
  ObjectId id = 0;
  for (const Pose& from : {outdoors, Pose{scenes::first_room, {5, 5, 4}}}) {
    for (const Vec3& velocity : {Vec3{0, 0, 50}, {0, 0, -50}, {50, 0, 0}, {0, -50, 0}}) {
      launch(++id, Kind::missile, from, velocity);
      must(world.advance(1));
    }
  }
  fly();
  EXPECT_GT(world.object(1)->pose.origin.z, 2 * limits::max_coordinate);
  expect_it_to_restore();
}

TEST_P(FarFlight, OfAPlayerWhoIsThenGivenEveryKindOfGoal) {
  launch(1, Kind::player, outdoors, {0, 0, 50});
  must(world.apply({2, Spawn{{ball, {scenes::first_cell, {20, 20, 20}}}}}));
  must(world.apply({3, Spawn{.def = {.shape = ball, .kind = Kind::item}, .parent = 1}}));
  must(world.apply({1, Observe{}}));
  must(world.apply({2, MoveToObject{1}}));
  fly();
  ASSERT_GT(world.object(1)->pose.origin.z, limits::max_coordinate);
  for (const Command& command : std::vector<Command>{
           {1, MoveToObject{2}},
           {2, StickTo{1}},
           {1, ConstrainTo{outdoors.position(), 1, 2}},
           {1, ClientMove{.pose = outdoors, .if_blocked = ClientVerdict::refuse, .max_speed = 1}},
           {1, ClientMove{.pose = outdoors}},
           {3, Detach{}},
           {1, ExitWorld{}}}) {
    world.apply(command);
    expect_it_to_restore();
  }
}

INSTANTIATE_TEST_SUITE_P(Either, FarFlight, testing::Values(Rules::retail, Rules::shard),
                         [](const auto& test) {
                           return test.param == Rules::retail ? "retail" : "shard";
                         });

}  // namespace
}  // namespace cellstep::test

// Bodies jump, fall, climb and slide at high tick rates as they do at low ones.
#include "sandbox.hpp"

namespace cellstep {
namespace {

class AtRate : public testing::TestWithParam<std::tuple<int, Rules>>, public Sandbox {
 protected:
  AtRate() : Sandbox(std::get<int>(GetParam()), 0, std::get<Rules>(GetParam())) {}

  /// Returns the greatest height of object 1 in that time.
  float run_for(double seconds) {
    float highest = where(1).z;
    for (long left = std::lround(seconds * std::get<int>(GetParam())); left > 0; --left) {
      run();
      highest = std::max(highest, where(1).z);
    }
    return highest;
  }
  void expect_standing_at(float height, ObjectId id = 1) {
    EXPECT_NEAR(where(id).z, height, 0.02F) << id;
    EXPECT_TRUE((*this)[id].on_walkable) << id;
  }
  void add_block(ObjectId id, const Vec3& low, const Vec3& high) {
    spawn(id, at(0, 0, -0.005F), {.mesh = scenes::solid_box(low, high)}, {.kind = Kind::scenery});
  }
};

TEST_P(AtRate, AJumpRisesAsFarAsItsSpeedSaysAndLands) {
  spawn(1, at(0, 0), {.kind = Kind::player});
  for (const float speed : {5.0F, 2.0F}) {
    run_for(0.1);
    order(1, Jump{1, speed});
    EXPECT_NEAR(run_for(1.3), speed * speed / 19.6F, 0.02F);
    expect_standing_at(0);
  }
}

TEST_P(AtRate, ARunningJumpCarriesOn) {
  spawn(1, at(0, 0), {.kind = Kind::player});
  order(1, HoldMotions{Motion::run});
  run_for(0.5);
  order(1, Jump{1, 4.9F});
  run_for(1.5);
  EXPECT_NEAR(where(1).y, 9, 0.2F) << "8 m at a run, and 1 m of skidding after it lands";
  expect_standing_at(0);
}

TEST_P(AtRate, WhatIsDroppedFallsAndComesToRest) {
  spawn(1, at(0, 0, 4.9F));
  spawn(2, at(3, 0, 4.9F), {.kind = Kind::item});
  run_for(0.5);
  for (const ObjectId id : {1U, 2U}) EXPECT_NEAR(where(id).z, 3.675F, 0.15F) << id;
  run_for(1.5);
  for (const ObjectId id : {1U, 2U}) {
    expect_standing_at(0, id);
    EXPECT_EQ((*this)[id].velocity, Vec3{});
  }
}

TEST_P(AtRate, AJumperFallsBackFromACeiling) {
  add_block(9, {-3, -3, 2.5F}, {3, 3, 3});
  spawn(1, at(0, 0));
  run_for(0.1);
  order(1, Jump{1, 8});
  EXPECT_LT(run_for(2), 0.7F);
  expect_standing_at(0);
}

TEST_P(AtRate, AWalkerClimbsStairsAndComesDownAgain) {
  for (ObjectId step = 1; step <= 4; ++step) {
    const auto n = static_cast<float>(step);
    add_block(10 + step, {-3, 1 + 0.6F * n, 0}, {3, 9, 0.25F * n});
  }
  spawn(1, at(0, 0));
  order(1, HoldMotions{Motion::forward});
  run_for(2);
  EXPECT_GT(where(1).y, 5);
  expect_standing_at(1);
  order(1, SetRotation{upright(180)});
  run_for(2.5);
  EXPECT_LT(where(1).y, 0);
  expect_standing_at(0);
}

TEST_P(AtRate, AWalkerFollowsAWall) {
  publish({.id = scenes::home, .cells = {scenes::box_room(first_room, {}, {30, 10, 8})}});
  spawn(1, {first_room, {2, 9, 0.005F}, upright(45)});
  order(1, HoldMotions{Motion::run});
  run_for(2);
  EXPECT_TRUE(near((*this)[1].pose.origin, {7.657F, 9.5F, 0.005F}, 0.15F));
}

TEST_P(AtRate, AMoveTurnsTravelsAndArrivesWithoutAStall) {
  spawn(1, at(0, 0));
  order(1, MoveToPosition{at(5, -3).position()});
  run_for(4);
  EXPECT_EQ(last<MoveDone>(1).result, MoveResult::ok);
  EXPECT_EQ(ticks_of(1, EventKind::stalled), Ticks{});
}

TEST_P(AtRate, ABodySlidesOffACliff) {
  LandblockDef cliff = scenes::flat_ground();
  std::fill_n(cliff.terrain->heights.begin(), 9, 68.0F);
  publish(cliff);
  spawn(1, at(9, 0, 7.5F));
  run_for(4);
  expect_standing_at(0);
}

INSTANTIATE_TEST_SUITE_P(TickRates, AtRate,
                         testing::Combine(testing::Values(30, 40, 60, 144, 1000),
                                          testing::ValuesIn(both_rules)),
                         [](const auto& test) {
                           return std::to_string(std::get<int>(test.param)) +
                                  (std::get<Rules>(test.param) == Rules::shard ? "_shard"
                                                                               : "_retail");
                         });

}  // namespace
}  // namespace cellstep

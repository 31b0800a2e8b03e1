// docs/rules/shard.md: doors and walls, at many bearings.
#include <numbers>

#include "sandbox.hpp"

namespace cellstep {
namespace {

/// A world with a wide, thin door, object 9, that faces along a bearing.
class Doorway : public Sandbox {
 public:
  Doorway(float bearing, const Pose& middle)
      : Sandbox(30, 0, Rules::shard),
        middle_(middle),
        east_(std::sin(bearing * std::numbers::pi_v<float> / 180)),
        north_(std::cos(bearing * std::numbers::pi_v<float> / 180)) {
    middle_.rotation = upright(bearing);
    publish({.id = scenes::home, .cells = {scenes::box_room(first_room, {}, {30, 30, 4})}});
    spawn(9, middle_, {.mesh = scenes::solid_box({-9, -0.05F, -1}, {9, 0.05F, 4})},
          {.kind = Kind::storage});
  }

  [[nodiscard]] Pose beyond_by(float metres, float height = 0) const {
    const Vec3& origin = middle_.origin;
    return {middle_.cell,
            {origin.x + east_ * metres, origin.y + north_ * metres, origin.z + height},
            middle_.rotation};
  }
  [[nodiscard]] bool is_beyond(ObjectId id) const {
    const Vec3 offset = offset_between(middle_.position(), (*this)[id].pose.position());
    return offset.x * east_ + offset.y * north_ > 0;
  }

 private:
  Pose middle_;
  float east_;
  float north_;
};

template <class Check>
void at_each_doorway(const Check& check) {
  for (const Pose& middle :
       {Pose{first_cell, {23.8F, 24.1F, standing}}, Pose{first_room, {15, 15, 0.005F}}}) {
    for (const float bearing : {0.0F, 37.0F, 90.0F, 180.0F, 225.0F, 301.0F}) {
      SCOPED_TRACE(testing::Message() << "cell " << middle.cell << ", bearing " << bearing);
      Doorway box(bearing, middle);
      check(box);
    }
  }
}

TEST(ShardWalls, ACrowdThatIsSummonedBesideADoorStaysOnItsSide) {
  at_each_doorway([](Doorway& box) {
    for (ObjectId id = 1; id <= 8; ++id) {
      box.spawn(id, box.beyond_by(id % 2 == 0 ? -0.6F : -0.2F));
      EXPECT_FALSE(box.is_beyond(id)) << id;
    }
  });
}

TEST(ShardWalls, SoDoABoltAndLoot) {
  at_each_doorway([](Doorway& box) {
    box.spawn(1, box.beyond_by(-0.55F));
    box.spawn(2, box.beyond_by(-0.12F, 1.3F), scenes::ball(0.1F), {.kind = Kind::missile});
    box.spawn(3, box.beyond_by(-0.1F, 0.3F), scenes::ball(0.2F), {.kind = Kind::item});
    box.spawn(4, box.beyond_by(-0.2F, 1), {.kind = Kind::corpse});
    box.run(30);
    for (const ObjectId id : {2U, 3U, 4U}) EXPECT_FALSE(box.is_beyond(id)) << id;
  });
}

TEST(ShardWalls, AMoverGoesOnOnceTheDoorOpens) {
  at_each_doorway([](Doorway& box) {
    box.spawn(1, box.beyond_by(-3));
    box.order(1, MoveToPosition{box.beyond_by(4).position()});
    box.run(300);
    EXPECT_TRUE(box[1].stalled && !box.is_beyond(1));
    box.order(9, SetFlags{.with = {Flag::ethereal}});
    box.run(90);
    EXPECT_FALSE(box[1].moving_to);
    EXPECT_EQ(box.last<MoveDone>(1).result, MoveResult::ok);
  });
}

TEST(ShardWalls, WhatIsPutJustOutsideARoomEndsUpOnItsFloor) {
  for (const Kind kind : {Kind::corpse, Kind::item, Kind::creature}) {
    for (const Vec3& origin :
         {Vec3{-0.1F, 5, 0}, Vec3{10.3F, 10.2F, 1}, Vec3{5, 5, -0.7F}, Vec3{5, -2, 3}}) {
      SCOPED_TRACE(testing::Message()
                   << static_cast<int>(kind) << " at " << origin.x << ", " << origin.y);
      Sandbox box(30, 0, Rules::shard);
      box.publish({.id = scenes::home, .cells = {scenes::box_room()}});
      box.spawn(1, {first_room, origin}, {.kind = kind});
      box.run(60);
      const ObjectState state = box.world.object(1).value_or(ObjectState{});
      EXPECT_EQ(state.pose.cell, first_room);
      EXPECT_EQ(state.presence, Presence::resident);
      EXPECT_TRUE(state.contact);
      EXPECT_NEAR(state.pose.origin.z, 0, 0.01F);
    }
  }
}

TEST(ShardWalls, NoSpinTakesAnItemOutOfItsRoom) {
  for (const Vec3& spin : {Vec3{0, -9, 0}, Vec3{3, 3, 3}, Vec3{0, 0, 20}, Vec3{90, 0, 0}}) {
    Sandbox box(30, 0, Rules::shard);
    box.publish({.id = scenes::home, .cells = {scenes::box_room()}});
    box.spawn(1, {first_room, {0.4F, 0.4F, 0.01F}}, {.spheres = {{{0.5F, 0, 0.15F}, 0.15F}}},
              {.kind = Kind::item});
    box.order(1, SetSpin{spin});
    for (int tick = 0; tick < 90; ++tick) {
      box.order(1, tick % 20 == 0 ? Command::Action(SetVelocity{{-2, -1, 2}}) : Wake{});
      box.run();
      ASSERT_EQ(box[1].presence, Presence::resident) << spin.x << " at tick " << tick;
    }
  }
}

}  // namespace
}  // namespace cellstep

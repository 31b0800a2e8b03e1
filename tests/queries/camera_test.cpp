// The worked examples of docs/rules/camera.md, and the rest of its rules.
#include <gmock/gmock.h>

#include <cmath>

#include "camera/boom.hpp"
#include "stage.hpp"

namespace cellstep::stage {
namespace {

constexpr float frame = 1.0F / 30;
constexpr Vec3 feet{50, 50, 30};
constexpr CameraFocus at_peace{.player = 1};
constexpr CameraFocus fighting{.player = 1, .target = 2, .mode = CombatMode::melee};

/// The player hangs well above the ground, and results are measured from its origin.
class CameraTest : public testing::Test, public Stage {
 protected:
  CameraTest() {
    publish(scenes::flat_ground());
    spawn(1, scenes::human(), {first_cell, feet});
  }
  void put_target(const Vec3& where) { spawn(2, scenes::human(), {first_cell, feet + where}); }
  void update(const CameraFocus& focus, float elapsed = frame) {
    ASSERT_TRUE(camera_.update(world, focus, elapsed));
  }
  [[nodiscard]] Vec3 eye() const {
    return offset_between(world.object(1)->pose.position(), camera_.view().eye.position());
  }
  [[nodiscard]] Vec3 looks() const { return physics::forward_of(camera_.view().eye.rotation); }
  void expect_view(const Vec3& origin, const Vec3& direction) const {
    EXPECT_TRUE(near(eye(), origin, 0.0005F));
    EXPECT_TRUE(near(looks(), direction));
  }
  /// The offset that an input makes of another, or nothing if it is refused.
  std::optional<Vec3> adjusted(const Vec3& offset, CameraInput input, float notches = 1) {
    EXPECT_TRUE(camera_.set_offset(offset));
    if (*camera_.adjust(input, notches)) return camera_.offset();
    EXPECT_EQ(camera_.offset(), offset);
    return std::nullopt;
  }

  Camera camera_ = *Camera::create({});
};

TEST_F(CameraTest, AtRestItLooksAlongTheBoom) {
  update(at_peace);
  expect_view({0, -2.5F, 2.25F}, {0, 1, 0});
  EXPECT_EQ(camera_.view().translucency, 0);
}

TEST_F(CameraTest, ATargetSwingsTheBoomAboutThePlayer) {
  const std::array<std::array<Vec3, 3>, 3> examples{{
      {{{10, 0, 1}, {-2.5F, 0, 2.25F}, {0.9578F, 0, -0.2873F}}},
      {{{0, 10, 0}, {0, -2.413F, 2.495F}, {0, 0.9245F, -0.3812F}}},
      {{{3, 4, 6}, {-1.3789F, -1.8385F, 0.2626F}, {0.5283F, 0.7044F, 0.4741F}}},
  }};
  for (const auto& [target, origin, direction] : examples) {
    put_target(target);
    update(fighting, 1);
    expect_view(origin, direction);
    apply(2, Despawn{});
  }
}

TEST_F(CameraTest, AnOrbitSurvivesTracking) {
  put_target({0, 10, 1});
  EXPECT_TRUE(*camera_.adjust(CameraInput::orbit, 90.0F / 8));
  EXPECT_TRUE(near(camera_.offset(), {2.5F, 0, 0.75F}));
  update(fighting);
  expect_view({2.5F, 0, 2.25F}, {-0.9578F, 0, -0.2873F});
}

TEST_F(CameraTest, AMissingTargetLeavesTheBoomForward) {
  update(fighting);
  expect_view({0, -2.5F, 2.25F}, {0, 0.9578F, -0.2873F});
}

TEST_F(CameraTest, AVerticalBoomTakesThePlayersHeading) {
  apply(1, SetPosition{{first_cell, feet, upright(90)}});
  put_target({0, 0, 9});
  update(fighting);
  EXPECT_TRUE(near(eye(), {-0.75F, 0, -1}));
}

TEST_F(CameraTest, TrackingNeedsTheOptionTheModeAndATarget) {
  const auto tracks = [&](const CameraFocus& focus) {
    return camera_.update(world, focus, 0)->tracking;
  };
  EXPECT_TRUE(tracks({1, 2, CombatMode::melee}));
  EXPECT_TRUE(tracks({1, 2, CombatMode::missile}));
  EXPECT_FALSE(tracks({1, 2, CombatMode::magic}));
  EXPECT_FALSE(tracks({1, 2, CombatMode::peace}));
  EXPECT_FALSE(tracks({1, 0, CombatMode::melee}));
  EXPECT_FALSE(tracks({1, 2, CombatMode::melee, false}));
}

TEST_F(CameraTest, AnOffsetOutOfTheUsualLooksAtThePivot) {
  for (const Vec3& offset : {Vec3{1.5F, -2, 0}, {0, 2, 0}, {0, -2, 1.5F}, {0, -2, -1}}) {
    ASSERT_TRUE(camera_.set_offset(offset));
    update(at_peace, 1);
    expect_view(offset + Vec3{0, 0, 1.5F}, *physics::try_normalize(-offset));
  }
}

TEST_F(CameraTest, DiagonalTravelTiltsTheBoomToTheSlope) {
  LandblockDef hill = scenes::flat_ground();
  for (std::size_t at = 0; at < 81; ++at)
    hill.terrain->heights[at] = 6 * static_cast<float>(at % 9);
  publish(hill);
  apply(1, SetPosition{{first_cell, {50, 50, 12.51F}}});
  apply(1, HoldMotions{.forward = Motion::forward});
  step(10);
  update(at_peace);
  expect_view({0, -2.5F, 2.25F}, {0, 1, 0});
  apply(1, HoldMotions{Motion::forward, Motion::sidestep_right});
  step(3);
  update(at_peace, 1);
  expect_view({0, -2.6073F, 1.6213F}, {0, 0.9701F, 0.2425F});

  camera_ = *Camera::create({.align_to_slope = false});
  update(at_peace);
  expect_view({0, -2.5F, 2.25F}, {0, 1, 0});
}

TEST_F(CameraTest, InTheAirItTiltsByATenthOfTheClimb) {
  apply(1, SetFlags{.without = {Flag::gravity}});
  apply(1, SetVelocity{{0.01F, 4, 4}});
  step();
  update(at_peace);
  EXPECT_TRUE(near(looks(), {0, 0.995F, 0.0995F}));
}

TEST(CameraDamping, TheBlendFollowsTheFrameTime) {
  EXPECT_FLOAT_EQ(physics::damping_blend(0.45F, frame), 0.15F);
  EXPECT_FLOAT_EQ(physics::damping_blend(0.45F, 1.0F / 16), 0.28125F);
  EXPECT_EQ(physics::damping_blend(0.45F, 0.25F), 1);
  EXPECT_EQ(physics::damping_blend(1, 0), 1);
}

TEST_F(CameraTest, ItEasesTowardsTheWantedPose) {
  update(at_peace);
  apply(1, SetPosition{{first_cell, feet, upright(90)}});
  update(at_peace);
  EXPECT_TRUE(near(eye(), {-0.375F, -2.125F, 2.25F}));
  EXPECT_NEAR(heading_of(camera_.view().eye.rotation), 13.5, 0.001);
  for (int more = 0; more < 9; ++more) update(at_peace);
  EXPECT_NEAR(eye().x / -2.5F, 0.8031, 0.0001);
}

TEST_F(CameraTest, NearlyThereItStays) {
  update(at_peace);
  const CameraView before = camera_.view();
  apply(1, SetPosition{{first_cell, feet + Vec3{0.002F, 0, 0}}});
  update(at_peace);
  EXPECT_EQ(camera_.view(), before);
  update({.player = 77});
  EXPECT_EQ(camera_.view(), before);
  apply(1, SetPosition{{first_cell, feet + Vec3{0.004F, 0, 0}}});
  update(at_peace);
  EXPECT_NE(camera_.view(), before);
}

TEST_F(CameraTest, AResetEasesOutFromThePlayer) {
  update(at_peace);
  camera_.reset();
  update(at_peace);
  EXPECT_TRUE(near(eye(), Vec3{0, -2.5F, 2.25F} * 0.15F));
}

TEST_F(CameraTest, FirstPersonAndALowEyeAreUndamped) {
  update(at_peace);
  ASSERT_TRUE(camera_.set_offset(first_person_offset));
  update(fighting);
  expect_view({0, 0.18F, 1.5F}, {0, 1, 0});
  EXPECT_EQ(camera_.view().translucency, 1);
  ASSERT_TRUE(adjusted({0, -4, -1.5F}, CameraInput::farther, 5));
  update(at_peace);
  expect_view({0, -8, -1.5F}, *physics::try_normalize({0, 8, 3}));
}

TEST_F(CameraTest, ANearEyeFadesThePlayer) {
  ASSERT_TRUE(camera_.set_offset({0, -0.3F, 0}));
  update(at_peace);
  EXPECT_NEAR(camera_.view().translucency, 0.6, 0.0001);
}

TEST_F(CameraTest, ItWorksAcrossALandblocksEdge) {
  publish(scenes::flat_ground(0xA9B3));
  apply(1, SetPosition{{first_cell, {50, 1, 30}}});
  for (int frames = 0; frames < 2; ++frames) update(at_peace);
  EXPECT_EQ(camera_.view().eye.cell, 0xA9B30018);
  expect_view({0, -2.5F, 2.25F}, {0, 1, 0});
  ASSERT_TRUE(world.withdraw_landblock(0xA9B3));
  update(at_peace);
  EXPECT_EQ(camera_.view().eye, world.object(1)->pose);
}

TEST_F(CameraTest, NotchesEditTheOffset) {
  const Vec3 usual = CameraDef{}.offset;
  EXPECT_TRUE(near(adjusted(usual, CameraInput::orbit).value(), {0.3479F, -2.4757F, 0.75F}));
  EXPECT_TRUE(near(adjusted(usual, CameraInput::raise).value(), {0, -2.3713F, 1.0906F}));
  EXPECT_TRUE(near(adjusted({0, -2.3713F, 1.0906F}, CameraInput::lower).value(), usual));
  EXPECT_TRUE(near(adjusted(usual, CameraInput::closer).value(), {0, -2, 0.6F}));
  EXPECT_TRUE(near(adjusted(usual, CameraInput::farther).value(), {0, -3, 0.9F}));
  EXPECT_EQ(adjusted(first_person_offset, CameraInput::farther), (Vec3{0, -0.6F, 0.5F}));
  EXPECT_EQ(Camera::create({.scale = 2})->offset(), usual * 2);
}

TEST_F(CameraTest, SomeEditsAreRefused) {
  EXPECT_FALSE(adjusted({0, -0.2F, 2}, CameraInput::raise));
  EXPECT_FALSE(adjusted({0, -1.3F, -1}, CameraInput::lower));
  EXPECT_FALSE(adjusted({0, -0.6F, 0}, CameraInput::closer));
  EXPECT_FALSE(adjusted({0, -9, 0}, CameraInput::closer, 10));
  EXPECT_FALSE(adjusted({0, -9, 0}, CameraInput::farther));
  EXPECT_FALSE(adjusted({0, -1, 400}, CameraInput::farther));
  EXPECT_FALSE(adjusted(first_person_offset, CameraInput::orbit));
}

TEST_F(CameraTest, BadInputChangesNothing) {
  EXPECT_THAT(Camera::create({.radius = 0}).error().message, testing::HasSubstr("radius"));
  EXPECT_FALSE(Camera::create({.offset = {0, -9, 0}, .scale = 100}));
  EXPECT_FALSE(Camera::create({.rotation_stiffness = NAN}));
  EXPECT_FALSE(camera_.update(world, at_peace, -1));
  EXPECT_FALSE(camera_.update(world, {.player = 1, .mode = CombatMode{9}}, 1));
  EXPECT_FALSE(camera_.adjust(CameraInput::raise, -1));
  EXPECT_FALSE(camera_.adjust(CameraInput{9}));
  EXPECT_FALSE(camera_.set_offset({NAN, 0, 0}));
  EXPECT_EQ(camera_.view(), CameraView{});
  EXPECT_EQ(camera_.offset(), CameraDef{}.offset);
}

// The viewer sweep. The boom is level, and runs 3 m south from (50, 50, 31.5).

class ViewerSweep : public CameraTest {
 protected:
  Vec3 swept_eye(const Vec3& offset = {0, -3, 0}) {
    EXPECT_TRUE(camera_.set_offset(offset));
    update(at_peace, 1);
    return eye() - Vec3{0, 0, 1.5F};
  }
  void put_scenery(const ShapeDef& shape, const Vec3& origin) {
    spawn(2, shape, {first_cell, origin}, Kind::scenery);
  }
};

TEST_F(ViewerSweep, StopsAtTerrain) {
  apply(1, SetPosition{{first_cell, {50, 50, scenes::standing}}});
  EXPECT_TRUE(near(swept_eye({0, -4, -2}), {0, -2.41F, -1.205F}));
}

TEST_F(ViewerSweep, StopsAtAWallWithoutSliding) {
  publish({.id = scenes::home, .cells = {scenes::box_room()}});
  apply(1, SetPosition{{first_room, {5, 1.3F, 0.005F}}});
  EXPECT_TRUE(near(swept_eye({0.9F, -3, 0}), {0.3F, -1, 0}));
  EXPECT_EQ(camera_.view().eye.cell, first_room);
}

TEST_F(ViewerSweep, StopsAtASphere) {
  put_scenery(scenes::ball(0.7F), {50.6F, 47.5F, 31.5F});
  EXPECT_TRUE(near(swept_eye(), {0, -1.7F, 0}));
}

TEST_F(ViewerSweep, StopsAtTheSideAndBothEndsOfACylinder) {
  put_scenery(scenes::post(0.7F, 2), {50.6F, 47.5F, 30});
  EXPECT_TRUE(near(swept_eye(), {0, -1.7F, 0}));
  apply(2, SetPosition{{first_cell, {50, 48, 28.2F}}});
  EXPECT_TRUE(near(swept_eye({0, -3, -1.5F}), {0, -2, -1}));
  apply(2, SetPosition{{first_cell, {50, 48, 32.8F}}});
  EXPECT_TRUE(near(swept_eye({0, -3, 1.5F}), {0, -2, 1}));
}

TEST_F(ViewerSweep, StopsAtADoorUnlessItIsOpen) {
  put_scenery({.mesh = scenes::solid_box({-2, -0.1F, 0}, {2, 0.1F, 3})}, {50, 48, 30});
  EXPECT_TRUE(near(swept_eye(), {0, -1.6F, 0}));
  apply(2, SetFlags{.with = {Flag::ethereal}});
  EXPECT_TRUE(near(swept_eye(), {0, -3, 0}));
}

TEST_F(ViewerSweep, PassesThroughCreatures) {
  put_target({0, -2, 0});
  EXPECT_TRUE(near(swept_eye(), {0, -3, 0}));
}

}  // namespace
}  // namespace cellstep::stage

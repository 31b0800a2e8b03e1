#include <gtest/gtest.h>

#include <cmath>

#include "math/functions.hpp"
#include "math/rotation.hpp"
#include "support/near.hpp"

namespace cellstep::physics {
namespace {

TEST(Functions, SineAndCosineAgreeWithTheCLibrary) {
  for (const double unit : {1e-9, 0.0137, pi / 4, 997.3}) {
    for (int step = -1000; step <= 1000; ++step) {
      const double angle = step * unit;
      ASSERT_NEAR(sine_cosine(angle).sine, std::sin(angle), 4e-15) << angle;
      ASSERT_NEAR(sine_cosine(angle).cosine, std::cos(angle), 4e-15) << angle;
    }
  }
}

TEST(Functions, ArctangentAgreesWithTheCLibrary) {
  for (const double unit : {1e-20, 0.37, 1e20}) {
    for (int x = -30; x <= 30; ++x) {
      for (int y = -30; y <= 30; ++y) {
        ASSERT_NEAR(arctangent(y * unit, x * unit), std::atan2(y, x), 2e-15) << x << ", " << y;
      }
    }
  }
}

TEST(Functions, PowerAgreesWithTheCLibrary) {
  for (const double exponent : {0.0002, 1.0 / 30, 0.0625, 0.2, 1.0}) {
    for (int step = 0; step <= 1000; ++step) {
      const double base = step / 1000.0;
      ASSERT_NEAR(power(base, exponent), std::pow(base, exponent), 2e-15) << base;
    }
  }
}

TEST(Headings, RunClockwiseFromNorth) {
  EXPECT_TRUE(near(forward_of(upright(90)), {1, 0, 0}));
  EXPECT_EQ(bearing_of({0.0001F, 0, 5}), 0);
  for (int degrees = 1; degrees < 360; ++degrees) {
    const auto heading = static_cast<float>(degrees);
    ASSERT_NEAR(heading_of(upright(heading)), heading, 1e-3);
  }
}

TEST(Headings, WrapIntoOneTurn) {
  EXPECT_EQ(wrap(-0.0001F), 0);
  EXPECT_EQ(wrap(-90), 270);
  EXPECT_EQ(as_heading(810), 90);
}

TEST(Orientations, BlendAlongTheShorterArc) {
  EXPECT_NEAR(heading_of(slerp(upright(0), upright(120), 0.25F)), 30, 1e-3);
  EXPECT_NEAR(heading_of(slerp(upright(350), upright(30), 0.5F)), 10, 1e-3);
}

TEST(Orientations, FaceADirectionWithoutRoll) {
  const Vec3 direction{0.48F, -0.64F, 0.6F};
  EXPECT_TRUE(near(forward_of(facing(direction)), direction));
  EXPECT_NEAR(rotate(facing(direction), {1, 0, 0}).z, 0, 1e-6);
}

}  // namespace
}  // namespace cellstep::physics

#pragma once

#include <gtest/gtest.h>

#include <cmath>

#include "cellstep/space.hpp"

namespace cellstep {

/// For EXPECT_TRUE: whether two vectors agree on every axis.
inline testing::AssertionResult near(const Vec3& actual, const Vec3& expected,
                                     float tolerance = 0.0002F) {
  if (std::fabs(actual.x - expected.x) <= tolerance &&
      std::fabs(actual.y - expected.y) <= tolerance &&
      std::fabs(actual.z - expected.z) <= tolerance) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << "it is (" << actual.x << ", " << actual.y << ", " << actual.z << ")";
}

}  // namespace cellstep

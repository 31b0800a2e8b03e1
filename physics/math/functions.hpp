// Our own transcendental functions: the C library picks its routines by CPU, and so its last bits.
// All are series in double, good to about 1e-15.
#pragma once

#include <numbers>

namespace cellstep::physics {

inline constexpr double pi = std::numbers::pi;
inline constexpr double radians_per_degree = pi / 180;

struct SineCosine {
  double sine;
  double cosine;
};

/// For angles of up to a million radians.
SineCosine sine_cosine(double radians);

/// The angle of (x, y), from -pi to pi; 0 for (0, 0).
double arctangent(double y, double x);

/// For a base from 0 to 1 and an exponent above 0.
double power(double base, double exponent);

}  // namespace cellstep::physics

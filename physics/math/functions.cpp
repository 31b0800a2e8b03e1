#include "math/functions.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace cellstep::physics {
namespace {

template <std::size_t Count, class Term>
constexpr std::array<double, Count> tabulate(Term term) {
  std::array<double, Count> terms{};
  for (std::size_t n = 0; n < Count; ++n) terms[n] = term(static_cast<int>(n));
  return terms;
}

constexpr double factorial(int n) {
  double product = 1;
  for (int k = 2; k <= n; ++k) product *= k;
  return product;
}

constexpr auto sine_terms = tabulate<8>([](int n) { return 1 / factorial(2 * n + 1); });
constexpr auto cosine_terms = tabulate<8>([](int n) { return 1 / factorial(2 * n); });
constexpr auto exponential_terms = tabulate<14>([](int n) { return 1 / factorial(n); });
constexpr auto odd_reciprocals = tabulate<10>([](int n) { return 1.0 / (2 * n + 1); });

/// Even and odd terms are summed apart, which halves the chain of dependent operations.
template <std::size_t Count>
double series(const std::array<double, Count>& terms, double x) {
  static_assert(Count % 2 == 0);
  const double squared = x * x;
  double even = terms[Count - 2];
  double odd = terms[Count - 1];
  for (std::size_t n = Count - 2; n > 0; n -= 2) {
    even = even * squared + terms[n - 2];
    odd = odd * squared + terms[n - 1];
  }
  return even + odd * x;
}

std::int64_t nearest_whole(double value) {
  return static_cast<std::int64_t>(value + std::copysign(0.5, value));
}

}  // namespace

SineCosine sine_cosine(double radians) {
  // Half of pi in two parts, the first short enough to multiply exactly (Cody and Waite).
  constexpr double half_pi_high = 1.57079632673412561417;
  constexpr double half_pi_low = 6.07710050650619224932e-11;
  const std::int64_t quarters = nearest_whole(radians * (2 / pi));
  const auto whole = static_cast<double>(quarters);
  const double x = (radians - whole * half_pi_high) - whole * half_pi_low;
  const double sine = x * series(sine_terms, -x * x);
  const double cosine = series(cosine_terms, -x * x);
  switch (quarters & 3) {
    case 0: return {sine, cosine};
    case 1: return {cosine, -sine};
    case 2: return {-sine, -cosine};
    default: return {-cosine, sine};
  }
}

double arctangent(double y, double x) {
  static constexpr std::array<double, 5> of_quarters{
      0, 0.24497866312686415417, 0.46364760900080611621, 0.64350110879328438680, pi / 4};
  const double rise = std::min(std::fabs(x), std::fabs(y));
  const double run = std::max(std::fabs(x), std::fabs(y));
  if (run == 0) return 0;
  // Subtracting the nearest tabulated angle leaves a tangent of at most 1/8.
  const auto quarter =
      static_cast<int>(4 * rise / run + 0.5);  // NOLINT(bugprone-incorrect-roundings)
  const double tangent = 0.25 * quarter;
  const double rest = (rise - tangent * run) / (run + tangent * rise);
  const double angle = of_quarters[quarter] + rest * series(odd_reciprocals, -rest * rest);
  // Headings fall in any octant, so a table serves better than branches.
  static constexpr std::array<double, 4> starts{0, pi / 2, pi, pi / 2};
  static constexpr std::array<double, 4> signs{1, -1, -1, 1};
  const int octant = (std::fabs(y) > std::fabs(x) ? 1 : 0) + (x < 0 ? 2 : 0);
  return std::copysign(starts[octant] + signs[octant] * angle, y + 0.0);
}

double power(double base, double exponent) {
  using std::numbers::ln2;
  if (base <= 0) return 0;
  int octaves = 0;
  double mantissa = std::frexp(base, &octaves);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --octaves;
  }
  const double ratio = (mantissa - 1) / (mantissa + 1);
  const double logarithm =
      exponent * (octaves * ln2 + 2 * ratio * series(odd_reciprocals, ratio * ratio));
  const auto doublings = static_cast<int>(nearest_whole(logarithm / ln2));
  return std::ldexp(series(exponential_terms, logarithm - doublings * ln2), doublings);
}

}  // namespace cellstep::physics

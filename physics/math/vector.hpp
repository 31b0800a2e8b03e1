// The arithmetic of algebra.inl on plain floats.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>

#include "cellstep/space.hpp"
#include "math/inlining.hpp"

namespace cellstep::physics {

/// Retail's tolerance, for lengths, angles and speeds alike.
inline constexpr float epsilon = 0.0002F;
inline constexpr Vec3 up{0, 0, 1};

using FloatV = float;
using IntV = std::int32_t;
using Mask = bool;
inline float select(bool mask, float a, float b) { return mask ? a : b; }
inline IntV select(bool mask, IntV a, IntV b) { return mask ? a : b; }
inline bool both(bool a, bool b) { return a && b; }
inline bool either(bool a, bool b) { return a || b; }
inline bool negated(bool mask) { return !mask; }
inline bool any(bool mask) { return mask; }
inline float sqrt(float value) { return std::sqrt(value); }
inline float abs(float value) { return std::fabs(value); }
inline float max(float a, float b) { return a > b ? a : b; }
inline float copysign(float value, float sign) { return std::copysign(value, sign); }
inline IntV truncated(float value) { return static_cast<IntV>(value); }
inline float to_float(IntV value) { return static_cast<float>(value); }

#include "math/algebra.inl"

CELLSTEP_INLINE Vec3& operator+=(Vec3& a, const Vec3& b) { return a = a + b; }
CELLSTEP_INLINE Vec3& operator-=(Vec3& a, const Vec3& b) { return a = a - b; }

/// The unit vector along `a`, unless `a` is tiny.
CELLSTEP_INLINE std::optional<Vec3> try_normalize(const Vec3& a) {
  if (is_tiny(a)) return std::nullopt;
  return a * (1.0F / length(a));
}

/// `a`, no longer than `limit`.
CELLSTEP_INLINE Vec3 clamp_length(const Vec3& a, float limit) {
  return dot(a, a) > limit * limit ? a * (limit / length(a)) : a;
}

/// Unlike ==, this tells 0 from -0.
inline bool same_bits(const Quat& a, const Quat& b) {
  using Bits = std::array<std::uint64_t, 2>;
  return std::bit_cast<Bits>(a) == std::bit_cast<Bits>(b);
}

inline bool same_bits(const Plane& a, const Plane& b) {
  using Bits = std::array<std::uint64_t, 2>;
  return std::bit_cast<Bits>(a) == std::bit_cast<Bits>(b);
}

/// Whether every component is 0 or -0, in one test.
inline bool is_zero(const Vec3& a) {
  const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
  return (bits(a.x) | bits(a.y) | bits(a.z)) << 1U == 0;
}

inline bool is_finite(const Vec3& a) {
  return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z);
}

/// An axis-aligned box. The default one holds nothing.
struct Aabb {
  Vec3 low{INFINITY, INFINITY, INFINITY};
  Vec3 high{-INFINITY, -INFINITY, -INFINITY};

  static Aabb around(const Vec3& center, float radius) {
    const Vec3 half{radius, radius, radius};
    return {center - half, center + half};
  }
  void add(const Aabb& other) {
    low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y),
           std::min(low.z, other.low.z)};
    high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y),
            std::max(high.z, other.high.z)};
  }
  void add(const Vec3& point) { add(Aabb{point, point}); }
  [[nodiscard]] Vec3 center() const { return (low + high) * 0.5F; }
  [[nodiscard]] bool overlaps(const Aabb& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
           other.low.y <= high.y && low.z <= other.high.z && other.low.z <= high.z;
  }
};

}  // namespace cellstep::physics

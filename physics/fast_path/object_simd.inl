// The rules' arithmetic on a register of objects, for a *_simd.cpp to include for each target.

// clang-format off
#include "math/simd.inl"
#include "math/gather.inl"
#include "space/distances.inl"
#include "managers/steering.inl"
// clang-format on

struct Position {
  IntV cell;
  Vec3 origin;
};

template <class T, class Place>
HWY_INLINE Position position_in(const Gather<T>& structs, const Place& place) {
  return {structs[place.cell], structs[place.origin]};
}

HWY_INLINE Mask same_landblock(const IntV& a, const IntV& b) { return equal((a ^ b) >> 16, 0); }

HWY_INLINE Vec3 offset(const Position& from, const Position& to) {
  const Vec3 shifted = shift_between(from.cell, to.cell) + to.origin;
  return select(same_landblock(from.cell, to.cell), to.origin, shifted) - from.origin;
}

HWY_INLINE Mask is_before(TimeStamp now, const IntV& stamp) {
  return IntV(0) < stamp - static_cast<std::int32_t>(now);
}

/// One turn's share of fetching, for a loop that is to fetch `eighths` of the upcoming run.
constexpr std::size_t share(std::size_t eighths) { return (simd_width * eighths + 7) / 8; }

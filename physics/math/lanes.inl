// A register of objects, with the names that vector.hpp gives to one, so that the rules' .inl files
// compile for both. A *_simd.cpp includes this in the namespace of each Highway target.
//
// Floats are only added, subtracted, multiplied, divided and rooted, which round alike everywhere.

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, most_lanes>;
using WholeTag = hn::RebindToSigned<Tag>;
inline constexpr std::size_t lane_count = hn::MaxLanes(Tag());

struct Mask {
  hn::Mask<Tag> lanes;
};

struct Real {
  hn::Vec<Tag> lanes;
  HWY_INLINE Real(hn::Vec<Tag> each) : lanes(each) {}
  HWY_INLINE Real(float all) : lanes(hn::Set(Tag(), all)) {}
};

struct Whole {
  hn::Vec<WholeTag> lanes;
  HWY_INLINE Whole(hn::Vec<WholeTag> each) : lanes(each) {}
  HWY_INLINE Whole(std::int32_t all) : lanes(hn::Set(WholeTag(), all)) {}
  template <class Enum, class = std::enable_if_t<std::is_enum_v<Enum>>>
  HWY_INLINE Whole(Enum all) : Whole(static_cast<std::int32_t>(all)) {}
};

struct Vec3 {
  Real x, y, z;
};
struct Quat {
  Real w, x, y, z;
};
struct Plane {
  Vec3 normal;
  Real d;
};

// clang-format off
HWY_INLINE Mask both(const Mask& a, const Mask& b) { return {hn::And(a.lanes, b.lanes)}; }
HWY_INLINE Mask either(const Mask& a, const Mask& b) { return {hn::Or(a.lanes, b.lanes)}; }
HWY_INLINE Mask negated(const Mask& a) { return {hn::Not(a.lanes)}; }
HWY_INLINE Mask unless(const Mask& a, const Mask& b) { return {hn::AndNot(b.lanes, a.lanes)}; }
HWY_INLINE bool any(const Mask& a) { return !hn::AllFalse(Tag(), a.lanes); }
template <class... Rest>
HWY_INLINE Mask all_of(const Mask& first, const Rest&... rest) {
  if constexpr (sizeof...(rest) == 0) return first; else return both(first, all_of(rest...));
}

HWY_INLINE Real operator+(const Real& a, const Real& b) { return hn::Add(a.lanes, b.lanes); }
HWY_INLINE Real operator-(const Real& a, const Real& b) { return hn::Sub(a.lanes, b.lanes); }
HWY_INLINE Real operator*(const Real& a, const Real& b) { return hn::Mul(a.lanes, b.lanes); }
HWY_INLINE Real operator/(const Real& a, const Real& b) { return hn::Div(a.lanes, b.lanes); }
HWY_INLINE Real operator-(const Real& a) { return hn::Neg(a.lanes); }
HWY_INLINE Mask operator<(const Real& a, const Real& b) { return {hn::Lt(a.lanes, b.lanes)}; }
HWY_INLINE Mask operator<=(const Real& a, const Real& b) { return {hn::Le(a.lanes, b.lanes)}; }
HWY_INLINE Mask operator>(const Real& a, const Real& b) { return b < a; }
HWY_INLINE Mask operator>=(const Real& a, const Real& b) { return b <= a; }
HWY_INLINE Real root(const Real& a) { return hn::Sqrt(a.lanes); }
HWY_INLINE Real magnitude(const Real& a) { return hn::Abs(a.lanes); }
HWY_INLINE Real signed_like(const Real& a, const Real& b) { return hn::CopySign(a.lanes, b.lanes); }
HWY_INLINE Real select(const Mask& mask, const Real& a, const Real& b) {
  return hn::IfThenElse(mask.lanes, a.lanes, b.lanes);
}
HWY_INLINE Real larger(const Real& a, const Real& b) { return select(a > b, a, b); }

HWY_INLINE Whole operator+(const Whole& a, const Whole& b) { return hn::Add(a.lanes, b.lanes); }
HWY_INLINE Whole operator-(const Whole& a, const Whole& b) { return hn::Sub(a.lanes, b.lanes); }
HWY_INLINE Whole operator*(const Whole& a, const Whole& b) { return hn::Mul(a.lanes, b.lanes); }
HWY_INLINE Whole operator&(const Whole& a, const Whole& b) { return hn::And(a.lanes, b.lanes); }
HWY_INLINE Whole operator|(const Whole& a, const Whole& b) { return hn::Or(a.lanes, b.lanes); }
HWY_INLINE Whole operator^(const Whole& a, const Whole& b) { return hn::Xor(a.lanes, b.lanes); }
HWY_INLINE Whole operator>>(const Whole& a, int by) { return hn::ShiftRightSame(a.lanes, by); }
HWY_INLINE Whole operator<<(const Whole& a, int by) { return hn::ShiftLeftSame(a.lanes, by); }
HWY_INLINE Mask equal(const Whole& a, const Whole& b) {
  return {hn::RebindMask(Tag(), hn::Eq(a.lanes, b.lanes))};
}
HWY_INLINE Mask operator<(const Whole& a, const Whole& b) {
  return {hn::RebindMask(Tag(), hn::Lt(a.lanes, b.lanes))};
}
HWY_INLINE Whole select(const Mask& mask, const Whole& a, const Whole& b) {
  return hn::IfThenElse(hn::RebindMask(WholeTag(), mask.lanes), a.lanes, b.lanes);
}
HWY_INLINE Whole or_zero(const Mask& mask, const Whole& a) {
  return hn::IfThenElseZero(hn::RebindMask(WholeTag(), mask.lanes), a.lanes);
}

HWY_INLINE Whole truncated(const Real& a) { return hn::ConvertTo(WholeTag(), a.lanes); }
HWY_INLINE Real as_real(const Whole& a) { return hn::ConvertTo(Tag(), a.lanes); }
HWY_INLINE Whole bits_of(const Real& a) { return hn::BitCast(WholeTag(), a.lanes); }
HWY_INLINE Real from_bits(const Whole& a) { return hn::BitCast(Tag(), a.lanes); }
// clang-format on

HWY_INLINE Mask is_zero(const Vec3& a) {
  return equal((bits_of(a.x) | bits_of(a.y) | bits_of(a.z)) << 1, 0);
}

template <class Enum>
HWY_INLINE Mask has_all(const Whole& sets, EnumSet<Enum> members) {
  const Whole bits = static_cast<std::int32_t>(members.bits());
  return equal(sets & bits, bits);
}

template <class Enum>
HWY_INLINE Mask has(const Whole& sets, Enum member) {
  return has_all(sets, EnumSet<Enum>{member});
}

/// Whether a set of 64 has each lane's member.
HWY_INLINE Mask has_member(std::uint64_t set, const Whole& member) {
  const hn::RebindToUnsigned<Tag> words;
  const Whole half = select(member < 32, Whole(static_cast<std::int32_t>(set)),
                            Whole(static_cast<std::int32_t>(set >> 32U)));
  const auto moved = hn::BitCast(words, half.lanes) >> hn::BitCast(words, (member & 31).lanes);
  return equal(Whole(hn::BitCast(WholeTag(), moved)) & 1, 1);
}

#include "math/algebra.inl"
// This builds on algebra.inl.
#include "math/rotation.inl"

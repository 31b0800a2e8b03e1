// A register of objects, with the names that vector.hpp gives to one, so that the rules' .inl files
// compile for both. A *_simd.cpp includes this in the namespace of each Highway target.
//
// Floats are only added, subtracted, multiplied, divided and rooted, which round alike everywhere.

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, max_simd_width>;
using IntTag = hn::RebindToSigned<Tag>;
inline constexpr std::size_t simd_width = hn::MaxLanes(Tag());

struct Mask {
  hn::Mask<Tag> raw;
};

struct FloatV {
  hn::Vec<Tag> raw;
  HWY_INLINE FloatV(hn::Vec<Tag> each) : raw(each) {}
  HWY_INLINE FloatV(float all) : raw(hn::Set(Tag(), all)) {}
};

struct IntV {
  hn::Vec<IntTag> raw;
  HWY_INLINE IntV(hn::Vec<IntTag> each) : raw(each) {}
  HWY_INLINE IntV(std::int32_t all) : raw(hn::Set(IntTag(), all)) {}
  template <class Enum, class = std::enable_if_t<std::is_enum_v<Enum>>>
  HWY_INLINE IntV(Enum all) : IntV(static_cast<std::int32_t>(all)) {}
};

struct Vec3 {
  FloatV x, y, z;
};
struct Quat {
  FloatV w, x, y, z;
};
struct Plane {
  Vec3 normal;
  FloatV d;
};

// clang-format off
HWY_INLINE Mask both(const Mask& a, const Mask& b) { return {hn::And(a.raw, b.raw)}; }
HWY_INLINE Mask either(const Mask& a, const Mask& b) { return {hn::Or(a.raw, b.raw)}; }
HWY_INLINE Mask negated(const Mask& a) { return {hn::Not(a.raw)}; }
HWY_INLINE Mask unless(const Mask& a, const Mask& b) { return {hn::AndNot(b.raw, a.raw)}; }
HWY_INLINE bool any(const Mask& a) { return !hn::AllFalse(Tag(), a.raw); }
template <class... Rest>
HWY_INLINE Mask all_of(const Mask& first, const Rest&... rest) {
  if constexpr (sizeof...(rest) == 0) return first; else return both(first, all_of(rest...));
}

HWY_INLINE FloatV operator+(const FloatV& a, const FloatV& b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE FloatV operator-(const FloatV& a, const FloatV& b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE FloatV operator*(const FloatV& a, const FloatV& b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE FloatV operator/(const FloatV& a, const FloatV& b) { return hn::Div(a.raw, b.raw); }
HWY_INLINE FloatV operator-(const FloatV& a) { return hn::Neg(a.raw); }
HWY_INLINE Mask operator<(const FloatV& a, const FloatV& b) { return {hn::Lt(a.raw, b.raw)}; }
HWY_INLINE Mask operator<=(const FloatV& a, const FloatV& b) { return {hn::Le(a.raw, b.raw)}; }
HWY_INLINE Mask operator>(const FloatV& a, const FloatV& b) { return b < a; }
HWY_INLINE Mask operator>=(const FloatV& a, const FloatV& b) { return b <= a; }
HWY_INLINE FloatV sqrt(const FloatV& a) { return hn::Sqrt(a.raw); }
HWY_INLINE FloatV abs(const FloatV& a) { return hn::Abs(a.raw); }
HWY_INLINE FloatV copysign(const FloatV& a, const FloatV& b) { return hn::CopySign(a.raw, b.raw); }
HWY_INLINE FloatV select(const Mask& mask, const FloatV& a, const FloatV& b) {
  return hn::IfThenElse(mask.raw, a.raw, b.raw);
}
HWY_INLINE FloatV max(const FloatV& a, const FloatV& b) { return select(a > b, a, b); }

HWY_INLINE IntV operator+(const IntV& a, const IntV& b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE IntV operator-(const IntV& a, const IntV& b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE IntV operator*(const IntV& a, const IntV& b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE IntV operator&(const IntV& a, const IntV& b) { return hn::And(a.raw, b.raw); }
HWY_INLINE IntV operator|(const IntV& a, const IntV& b) { return hn::Or(a.raw, b.raw); }
HWY_INLINE IntV operator^(const IntV& a, const IntV& b) { return hn::Xor(a.raw, b.raw); }
HWY_INLINE IntV operator>>(const IntV& a, int by) { return hn::ShiftRightSame(a.raw, by); }
HWY_INLINE IntV operator<<(const IntV& a, int by) { return hn::ShiftLeftSame(a.raw, by); }
HWY_INLINE Mask equal(const IntV& a, const IntV& b) {
  return {hn::RebindMask(Tag(), hn::Eq(a.raw, b.raw))};
}
HWY_INLINE Mask operator<(const IntV& a, const IntV& b) {
  return {hn::RebindMask(Tag(), hn::Lt(a.raw, b.raw))};
}
HWY_INLINE IntV select(const Mask& mask, const IntV& a, const IntV& b) {
  return hn::IfThenElse(hn::RebindMask(IntTag(), mask.raw), a.raw, b.raw);
}
HWY_INLINE IntV or_zero(const Mask& mask, const IntV& a) {
  return hn::IfThenElseZero(hn::RebindMask(IntTag(), mask.raw), a.raw);
}

HWY_INLINE IntV truncated(const FloatV& a) { return hn::ConvertTo(IntTag(), a.raw); }
HWY_INLINE FloatV to_float(const IntV& a) { return hn::ConvertTo(Tag(), a.raw); }
HWY_INLINE IntV bits_of(const FloatV& a) { return hn::BitCast(IntTag(), a.raw); }
HWY_INLINE FloatV from_bits(const IntV& a) { return hn::BitCast(Tag(), a.raw); }
// clang-format on

HWY_INLINE Mask is_zero(const Vec3& a) {
  return equal((bits_of(a.x) | bits_of(a.y) | bits_of(a.z)) << 1, 0);
}

template <class Enum>
HWY_INLINE Mask has_all(const IntV& sets, EnumSet<Enum> members) {
  const IntV bits = static_cast<std::int32_t>(members.bits());
  return equal(sets & bits, bits);
}

template <class Enum>
HWY_INLINE Mask has(const IntV& sets, Enum member) {
  return has_all(sets, EnumSet<Enum>{member});
}

/// Whether a set of 64 has each lane's member.
HWY_INLINE Mask has_member(std::uint64_t set, const IntV& member) {
  const hn::RebindToUnsigned<Tag> words;
  const IntV half = select(member < 32, IntV(static_cast<std::int32_t>(set)),
                            IntV(static_cast<std::int32_t>(set >> 32U)));
  const auto moved = hn::BitCast(words, half.raw) >> hn::BitCast(words, (member & 31).raw);
  return equal(IntV(hn::BitCast(IntTag(), moved)) & 1, 1);
}

#include "math/algebra.inl"
// This builds on algebra.inl.
#include "math/rotation.inl"

#pragma once

#include <cstdint>
#include <initializer_list>

namespace cellstep {

/// A set of enumerators, one bit each: `Flags{Flag::gravity, Flag::ethereal}`.
template <class Enum>
class EnumSet {
 public:
  /// The empty set.
  constexpr EnumSet() = default;
  /// The set of the listed members.
  constexpr EnumSet(std::initializer_list<Enum> members) {
    for (const Enum member : members) bits_ |= bit(member);
  }
  /// The set in which bit n stands for the enumerator of value n.
  static constexpr EnumSet from_bits(std::uint32_t bits) {
    EnumSet set;
    set.bits_ = bits;
    return set;
  }
  /// Every enumerator, those of later releases included.
  static constexpr EnumSet all() { return from_bits(~std::uint32_t{0}); }

  /// Bit n is set when the enumerator of value n is a member.
  [[nodiscard]] constexpr std::uint32_t bits() const { return bits_; }
  /// Whether `member` is in the set.
  [[nodiscard]] constexpr bool has(Enum member) const { return (bits_ & bit(member)) != 0; }
  /// Whether any of `members` is in the set.
  [[nodiscard]] constexpr bool has_any(EnumSet members) const {
    return (bits_ & members.bits_) != 0;
  }
  /// Whether all of `members` are in the set.
  [[nodiscard]] constexpr bool has_all(EnumSet members) const {
    return (bits_ & members.bits_) == members.bits_;
  }
  /// Adds `member`, or removes it when `present` is false.
  constexpr void set(Enum member, bool present = true) {
    bits_ = (bits_ & ~bit(member)) | (present ? bit(member) : 0U);
  }
  /// Removes `member`.
  constexpr void clear(Enum member) { set(member, false); }

  /// The union.
  friend constexpr EnumSet operator|(EnumSet a, EnumSet b) { return from_bits(a.bits_ | b.bits_); }
  /// The members of `a` that are not in `b`.
  friend constexpr EnumSet operator-(EnumSet a, EnumSet b) { return from_bits(a.bits_ & ~b.bits_); }
  friend constexpr bool operator==(EnumSet, EnumSet) = default;

 private:
  static constexpr std::uint32_t bit(Enum member) {
    return std::uint32_t{1} << static_cast<unsigned>(member);
  }

  std::uint32_t bits_ = 0;
};

}  // namespace cellstep

#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <random>

#include "cellstep/space.hpp"

namespace cellstep::test {

/// Random choices that are the same in every standard library, which its distributions are not.
/// Never draw in two arguments of one call, whose order is the compiler's choice. Braces are safe.
class Chance {
 public:
  explicit Chance(std::uint64_t seed) : bits_(seed) {}

  std::uint32_t word() { return static_cast<std::uint32_t>(bits_()); }
  std::uint32_t below(std::size_t end) { return static_cast<std::uint32_t>(bits_() % end); }
  bool one_in(std::uint32_t odds) { return below(odds) == 0; }
  float between(float least, float most) {
    return least + (most - least) * (static_cast<float>(below(1U << 24U)) * 0x1p-24F);
  }
  float within(float reach) { return between(-reach, reach); }
  Vec3 vector(float reach) { return {within(reach), within(reach), within(reach)}; }
  Vec3 in_box(const Vec3& low, const Vec3& high) {
    return {between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
  }

  template <class List>
  auto among(const List& choices) {
    return *std::next(std::begin(choices), below(std::size(choices)));
  }
  template <class T>
  T among(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }
  /// An enumerator from 0 to `last`.
  template <class Enum>
  Enum up_to(Enum last) {
    return static_cast<Enum>(below(static_cast<std::size_t>(last) + 1));
  }

 private:
  std::mt19937_64 bits_;
};

}  // namespace cellstep::test

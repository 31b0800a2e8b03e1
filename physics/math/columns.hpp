// What the vector code keeps about a run of objects, from one loop to the next.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "cellstep/space.hpp"

namespace cellstep::physics {

inline constexpr std::size_t max_run_size = 128;
inline constexpr std::size_t max_simd_width = 8;

/// The odd size also keeps columns from sharing cache sets.
template <class T>
struct alignas(max_simd_width * sizeof(float)) Column
    : std::array<T, max_run_size + max_simd_width> {
  /// Repeats the first entry after the last, so that a whole register can always be read.
  void pad(std::size_t count) {
    std::fill_n(this->begin() + count, max_simd_width, T(this->front()));
  }
};

struct VectorColumns {
  Column<float> x, y, z;

  [[nodiscard]] Vec3 get(std::size_t place) const { return {x[place], y[place], z[place]}; }
  void set(std::size_t place, const Vec3& v) {
    x[place] = v.x;
    y[place] = v.y;
    z[place] = v.z;
  }
};

struct QuatColumns {
  Column<float> w, x, y, z;

  [[nodiscard]] Quat get(std::size_t place) const {
    return {w[place], x[place], y[place], z[place]};
  }
  void set(std::size_t place, const Quat& q) {
    w[place] = q.w;
    x[place] = q.x;
    y[place] = q.y;
    z[place] = q.z;
  }
};

struct MaskColumn {
  Column<std::int32_t> bits;

  [[nodiscard]] bool get(std::size_t place) const { return bits[place] != 0; }
  void set(std::size_t place, bool value) { bits[place] = value ? -1 : 0; }
};

/// Some places of a run. A loop over a list has no branch to mispredict.
struct IndexList {
  Column<std::uint8_t> places;
  std::size_t size = 0;

  /// Adds those of the eight places from `first` whose bits are set.
  void add(std::size_t first, unsigned bits) {
    const Listing& listing = listings[bits];
    const std::uint64_t each = std::bit_cast<std::uint64_t>(listing.places) + first * every_byte;
    const std::size_t before = size;
    std::memcpy(&places[before], &each, sizeof each);
    size = before + listing.count;
  }

  [[nodiscard]] const std::uint8_t* begin() const { return places.data(); }
  [[nodiscard]] const std::uint8_t* end() const { return places.data() + size; }

 private:
  struct Listing {
    std::array<std::uint8_t, 8> places;
    std::uint8_t count;
  };
  static constexpr std::uint64_t every_byte = 0x0101010101010101;
  // Highway's CompressStore copies its own table to the stack in each call.
  static constexpr std::array<Listing, 256> listings = [] {
    std::array<Listing, 256> table{};
    for (unsigned bits = 0; bits < table.size(); ++bits) {
      for (std::uint8_t bit = 0; bit < 8; ++bit) {
        if ((bits >> bit & 1U) != 0) table[bits].places[table[bits].count++] = bit;
      }
    }
    return table;
  }();
};

}  // namespace cellstep::physics

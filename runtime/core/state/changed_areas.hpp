#pragma once

#include <bitset>
#include <cstdint>

#include "jobs/batch.hpp"

namespace cellstep::detail {

/// Where obstacles have changed lately, as a Bloom filter over squares of the map. It may say so of
/// more places than is true.
class ChangedAreas {
 public:
  /// `space` tells apart the sealed landblocks, which overlap on the map.
  struct Area {
    jobs::Rect rect;
    std::int32_t space = 0;
    bool is_permeable = false;  ///< it is that of a player who passes through other such players
  };

  void add(const Area& area) {
    const bool is_small = for_each_square(
        area, [&](std::size_t bit) { (area.is_permeable ? of_permeable_ : of_solid_).set(bit); });
    everywhere_ |= !is_small;
  }
  void add_everywhere() { everywhere_ = true; }

  [[nodiscard]] bool may_overlap(const Area& area) const {
    bool found = everywhere_;
    const bool is_small = for_each_square(area, [&](std::size_t bit) {
      found |= of_solid_[bit] || (!area.is_permeable && of_permeable_[bit]);
    });
    return found || !is_small;
  }

 private:
  static constexpr unsigned hash_bits = 16;

  /// False, with no visits, if there are too many.
  template <class Visit>
  static bool for_each_square(const Area& area, Visit visit) {
    constexpr int side_bits = 9;  // 8 m
    constexpr std::int32_t most = 16;
    const auto [west, south, east, north] = area.rect;
    if (west > east) return true;
    if ((east - west) >> side_bits >= most || (north - south) >> side_bits >= most) return false;
    for (std::int32_t x = west >> side_bits; x <= east >> side_bits; ++x) {
      for (std::int32_t y = south >> side_bits; y <= north >> side_bits; ++y) {
        const auto key =
            static_cast<std::uint64_t>((std::int64_t{area.space} << 32U) + x * 65'536LL + y);
        visit(key * 0x9E3779B97F4A7C15 >> (64 - hash_bits));
      }
    }
    return true;
  }

  std::bitset<1U << hash_bits> of_solid_;
  std::bitset<1U << hash_bits> of_permeable_;
  bool everywhere_ = false;
};

}  // namespace cellstep::detail

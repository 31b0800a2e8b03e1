#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>

#include "jobs/memory.hpp"

namespace cellstep::jobs {

/// A disc on an integer grid. Coordinates stay within 2^23 of zero, so floats hold them exactly.
struct Disc {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t radius = 0;
};

/// Edges included. The default one holds nothing.
struct Rect {
  static constexpr std::int32_t far = 1 << 30;
  std::int32_t west = far;
  std::int32_t south = far;
  std::int32_t east = -far;
  std::int32_t north = -far;

  static Rect around(const Disc& disc) {
    return {disc.x - disc.radius, disc.y - disc.radius, disc.x + disc.radius, disc.y + disc.radius};
  }
  void add(const Rect& other) {
    *this = {std::min(west, other.west), std::min(south, other.south), std::max(east, other.east),
             std::max(north, other.north)};
  }
  [[nodiscard]] bool overlaps(const Rect& other) const {
    return west <= other.east && other.west <= east && south <= other.north && other.south <= north;
  }
  /// How far a point is outside, on the worse axis.
  [[nodiscard]] std::int32_t distance_to(std::int32_t x, std::int32_t y) const {
    return std::max(std::max(std::max(west - x, x - east), std::max(south - y, y - north)), 0);
  }
};

/// An interval on a third axis, ends included. Items whose levels are apart cannot meet, and most
/// have only level 0.
struct Levels {
  std::int32_t low = 0;
  std::int32_t high = 0;

  static constexpr Levels all() { return {0, std::numeric_limits<std::int32_t>::max()}; }

  void add(const Levels& other) { *this = {std::min(low, other.low), std::max(high, other.high)}; }
  [[nodiscard]] bool overlaps(const Levels& other) const {
    return low <= other.high && other.low <= high;
  }
  [[nodiscard]] bool holds(std::int32_t level) const { return low <= level && level <= high; }
  [[nodiscard]] std::int32_t height() const { return high - low; }
  [[nodiscard]] std::int32_t middle() const { return low + height() / 2; }
};

inline constexpr std::uint32_t batch_capacity = 128;

/// A bit for each place in a batch.
struct MemberBits : std::array<std::uint64_t, 2> {
  static_assert(batch_capacity == 2 * 64);

  void set(std::uint32_t member) { (*this)[member / 64] |= std::uint64_t{1} << member % 64; }

  void clear(std::uint32_t member) { (*this)[member / 64] &= ~(std::uint64_t{1} << member % 64); }
  [[nodiscard]] bool any() const { return ((*this)[0] | (*this)[1]) != 0; }
  [[nodiscard]] std::uint32_t count() const {
    return static_cast<std::uint32_t>(std::popcount((*this)[0]) + std::popcount((*this)[1]));
  }
  /// There must be one.
  [[nodiscard]] std::uint32_t first() const {
    return static_cast<std::uint32_t>((*this)[0] != 0 ? std::countr_zero((*this)[0])
                                                      : 64 + std::countr_zero((*this)[1]));
  }

  friend MemberBits operator~(const MemberBits& a) { return {{~a[0], ~a[1]}}; }
  friend MemberBits operator&(const MemberBits& a, const MemberBits& b) {
    return {{a[0] & b[0], a[1] & b[1]}};
  }
  friend MemberBits operator|(const MemberBits& a, const MemberBits& b) {
    return {{a[0] | b[0], a[1] | b[1]}};
  }
};

/// Bits that one job writes while others read them.
class SharedBits {
 public:
  [[nodiscard]] MemberBits load() const {
    return {{words_[0].load(std::memory_order_acquire), words_[1].load(std::memory_order_acquire)}};
  }
  void store(const MemberBits& bits) {
    words_[0].store(bits[0], std::memory_order_release);
    words_[1].store(bits[1], std::memory_order_release);
  }
  void flip(std::uint32_t member) {
    std::atomic<std::uint64_t>& word = words_[member / 64];
    word.store(word.load(std::memory_order_relaxed) ^ std::uint64_t{1} << member % 64,
               std::memory_order_release);
  }

 private:
  std::array<std::atomic<std::uint64_t>, 2> words_{};
};

/// Neighbouring items, as columns, by ascending key. One job at a time may write a batch.
struct alignas(cache_line) Batch {
  template <class T>
  using Column = std::array<T, batch_capacity>;

  Column<std::int32_t> x;
  Column<std::int32_t> y;
  Column<std::int32_t> radius;
  Column<std::int32_t> core;  ///< a smaller radius, which a mover rarely leaves in its sweep
  Column<std::uint32_t> key;
  Column<std::uint32_t> item;
  Column<std::uint32_t> tag;  ///< the caller's, to filter a search by
  Column<Levels> levels;
  Column<bool> busy;       ///< as of `Batches::list_busy`
  Column<bool> permeable;  ///< two such items pass through each other

  // These hold from `set_movers` to the end of that step's `PriorityScheduler`.
  Column<std::uint8_t> rank;  ///< of a mover, among the busy members
  SharedBits pending;         ///< the movers that have not gone yet
  SharedBits strayed;         ///< those that have left their cores
  MemberBits isolated;        ///< those whose result is known, unless something is in their core

  void set_movers(const MemberBits& movers, const MemberBits& isolated_movers) {
    pending.store(movers);
    strayed.store({});
    isolated = isolated_movers;
  }

  [[nodiscard]] Disc disc(std::uint32_t member) const {
    return {x[member], y[member], radius[member]};
  }
  void set_disc(std::uint32_t member, const Disc& disc, std::int32_t core_radius) {
    core[member] = core_radius;
    x[member] = disc.x;
    y[member] = disc.y;
    radius[member] = disc.radius;
  }
};

/// What searches and planning read of a batch, kept apart so that they stay in the cache.
struct BatchSummary {
  Rect bounds;             ///< what its members' discs cover
  Levels levels;           ///< and at least their levels
  std::uint32_t next = 0;  ///< in its block
  std::uint32_t busy = 0;
  std::uint16_t block = 0;
  std::uint8_t size = 0;
  std::uint8_t permeable = 0;
  bool busy_has_changed = false;
  Rect region;  ///< where the centres of its members belong, and the middles of their levels
  Levels region_levels;
};

/// Marks those of the first `size` entries of a column of bytes that have a value.
MemberBits bits_of(const std::uint8_t* column, std::uint32_t size, std::uint8_t value);
template <class Byte>
MemberBits bits_of(const Batch::Column<Byte>& column, std::uint32_t size, Byte value) {
  static_assert(sizeof(Byte) == 1);
  return bits_of(reinterpret_cast<const std::uint8_t*>(column.data()), size,
                 static_cast<std::uint8_t>(value));
}

/// Marks the members of a batch whose discs' bounding squares meet a rectangle.
MemberBits members_overlapping(const Batch& batch, std::uint32_t size, const Rect& rect);

/// Marks the members of a batch whose cores' bounding squares meet the bounds of another's cores.
MemberBits cores_near(const Batch& batch, std::uint32_t size, const Batch& other,
                      std::uint32_t other_size);

/// Marks the members of a batch that have one of a few tags.
MemberBits members_tagged(const Batch& batch, std::uint32_t size,
                          std::span<const std::uint32_t> tags);

/// What a batch's discs cover. Adds the members whose centres are outside `region` to `migrants`.
Rect measure(const Batch& batch, std::uint32_t size, const Rect& region, MemberBits& migrants);

/// The members whose discs overlap a disc, and those whose cores overlap its core.
struct Overlaps {
  MemberBits discs;
  MemberBits cores;
};

/// The test is symmetric to the last bit, so two batches always agree about a pair.
Overlaps find_overlaps(const Batch& batch, std::uint32_t size, const Disc& disc, std::int32_t core);

/// The members of a batch whose cores overlap.
struct CoreOverlaps {
  MemberBits crowded{};
  std::array<MemberBits, batch_capacity> partners{};  ///< of each member; none unless it is crowded
};

/// Finds the partners of at least `movers`. `overlaps` must be empty, or hold an earlier answer.
void find_core_overlaps(const Batch& batch, const BatchSummary& summary, const MemberBits& movers,
                        CoreOverlaps& overlaps);

inline std::uint64_t first_bits(std::size_t count) {
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

inline bool has_bit(const MemberBits& bits, std::uint32_t member) {
  return (bits[member / 64] >> member % 64 & 1U) != 0;
}

template <class Visit>
[[gnu::always_inline]] inline void for_each_bit(std::span<const std::uint64_t> words,
                                                Visit&& visit) {
  for (std::uint32_t word = 0; word < words.size(); ++word) {
    for (std::uint64_t bits = words[word]; bits != 0; bits &= bits - 1) {
      visit(word * 64 + static_cast<std::uint32_t>(std::countr_zero(bits)));
    }
  }
}

}  // namespace cellstep::jobs

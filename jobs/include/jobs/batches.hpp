#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>

#include "jobs/memory.hpp"
#include "jobs/pool.hpp"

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

inline constexpr std::uint32_t batch_capacity = 128;

/// A bit for each place in a batch.
struct MemberBits : std::array<std::uint64_t, 2> {
  static_assert(batch_capacity == 2 * 64);

  void set(std::uint32_t member) { (*this)[member / 64] |= std::uint64_t{1} << member % 64; }

  friend MemberBits operator~(const MemberBits& a) { return {{~a[0], ~a[1]}}; }
  friend MemberBits operator&(const MemberBits& a, const MemberBits& b) {
    return {{a[0] & b[0], a[1] & b[1]}};
  }
  friend MemberBits operator|(const MemberBits& a, const MemberBits& b) {
    return {{a[0] | b[0], a[1] | b[1]}};
  }
};

/// What a member needs of `PriorityScheduler`.
enum class Turn : std::uint8_t {
  none,      ///< it does not move, or has moved already
  isolated,  ///< its result is known, unless something is in its core
  general,   ///< it needs a sweep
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
  Column<std::uint32_t> ascending;  ///< the items again, in their own order, for prefetching
  Column<bool> busy;                ///< as of `Batches::list_busy`
  // These hold for the busy members, from `set_turn` to the end of that step's `PriorityScheduler`.
  Column<Turn> turn;
  Column<std::uint8_t> rank;          ///< among the busy members
  Column<std::atomic<Turn>> pending;  ///< `none` once taken. Other jobs read this as it changes.

  void set_turn(std::uint32_t member, std::size_t its_rank, Turn its_turn) {
    turn[member] = its_turn;
    rank[member] = static_cast<std::uint8_t>(its_rank);
    pending[member].store(its_turn, std::memory_order_relaxed);
  }

  /// How many bytes to prefetch, starting at `item`, before listing the members.
  static constexpr std::size_t listing_bytes = batch_capacity * (2 * sizeof(std::uint32_t) + 4);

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
  Rect region;  ///< where its members belong
  Rect bounds;  ///< what their discs cover
  std::uint32_t size = 0;
  std::uint32_t busy = 0;
  bool busy_has_changed = false;
  std::uint32_t next = 0;  ///< in its block
  std::uint32_t block = 0;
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

/// Items with discs, in batches of neighbours. It is both the unit of work and the spatial index.
///
/// The plane is cut into 256 by 256 blocks, the outer ones reaching to infinity. A block is one
/// batch until that is full; a full batch is halved at its median. So a sparse block makes one
/// batch that spans many cells, and a crowd in one cell makes many batches.
class Batches {
 public:
  struct Entry {
    Disc disc;
    std::uint32_t key = 0;  ///< unique
    std::uint32_t item = 0;
  };

  /// `largest` is from 2 to `batch_capacity`.
  Batches(std::int32_t block_size, std::uint32_t largest);

  // These change the structure, and may not run beside anything else.
  void insert(const Entry& entry);
  void erase(std::uint32_t item, std::uint32_t key);
  /// Inserts an item, or gives it a new disc if it is there. This may clear its busy mark.
  void file(const Entry& entry);
  /// Moves an item whose disc has left its batch's region.
  void refile(std::uint32_t item, std::uint32_t key);
  /// Makes room for items below `count`.
  void add_items(std::uint32_t count);
  /// Makes searches allow for discs that stick out of their regions, by what `refresh` returned.
  void widen_search(std::int32_t overhang) { overhang_ = std::max(overhang_, overhang); }
  /// The batches, with neighbours mostly next to each other.
  std::span<const std::uint32_t> in_order();

  [[nodiscard]] bool holds(std::uint32_t item) const {
    return item < batch_of_.size() && batch_of_[item] != none;
  }
  [[nodiscard]] std::uint32_t batch_of(std::uint32_t item) const { return batch_of_[item]; }
  [[nodiscard]] bool is_busy(std::uint32_t item) const { return busy_[item] != 0; }
  [[nodiscard]] Batch& operator[](std::uint32_t batch) { return batches_[batch]; }
  [[nodiscard]] const Batch& operator[](std::uint32_t batch) const { return batches_[batch]; }
  [[nodiscard]] BatchSummary& summary(std::uint32_t batch) { return summaries_[batch]; }
  [[nodiscard]] const BatchSummary& summary(std::uint32_t batch) const { return summaries_[batch]; }
  [[nodiscard]] std::size_t bytes() const;

  /// Jobs may call this at once for different items, while none works on a batch. It leaves the
  /// batch's own column to `list_busy`, as finding a member costs cache misses.
  void mark_busy(std::uint32_t item) { mark(item, true); }
  void mark_idle(std::uint32_t item) { mark(item, false); }

  /// What `batch_of` and `is_busy` read, for prefetching.
  [[nodiscard]] std::array<const void*, 2> addresses_of(std::uint32_t item) const {
    return {&batch_of_[item], &busy_[item]};
  }

  // The job that has a batch may call these.
  void list_busy(std::uint32_t batch);

  /// Renews a batch's bounds after its discs were rewritten, and answers how far they now stick out
  /// of its region. Adds the places of the members that have left it to `migrants`.
  std::int32_t refresh(std::uint32_t batch, MemberBits& migrants);

  /// Calls `visit(batch, member)` for at least every disc that meets a rectangle, but those of
  /// the batch `except`.
  template <class Visit>
  void search(const Rect& rect, Visit&& visit, std::uint32_t except = none) const {
    search_batches(rect, [&](std::uint32_t at) {
      if (at == except) return;
      for_each_bit(members_overlapping(batches_[at], summaries_[at].size, rect),
                   [&](std::uint32_t member) { visit(at, member); });
    });
  }

  /// Calls `visit(batch)` for each batch whose bounds meet a rectangle.
  template <class Visit>
  void search_batches(const Rect& rect, Visit&& visit) const {
    const auto [first_x, last_x] = blocks_between(rect.west, rect.east);
    const auto [first_y, last_y] = blocks_between(rect.south, rect.north);
    for (std::uint32_t x = first_x; x <= last_x; ++x) {
      for (std::uint32_t y = first_y; columns_[x] && y <= last_y; ++y) {
        for (std::uint32_t at = (*columns_[x])[y]; at != none; at = summaries_[at].next) {
          if (summaries_[at].bounds.overlaps(rect)) visit(at);
        }
      }
    }
  }

 private:
  static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
  static constexpr std::uint32_t blocks_per_side = 256;
  using BlockColumn = std::array<std::uint32_t, blocks_per_side>;  // each block's first batch

  [[nodiscard]] std::uint32_t block_at(std::int32_t coordinate) const {
    return std::min(static_cast<std::uint32_t>(std::max(coordinate, 0) / block_size_),
                    blocks_per_side - 1);
  }
  [[nodiscard]] std::array<std::uint32_t, 2> blocks_between(std::int32_t low,
                                                            std::int32_t high) const {
    return {block_at(low - overhang_), block_at(high + overhang_)};
  }
  [[nodiscard]] Rect region_of(std::uint32_t block) const;
  [[nodiscard]] std::uint32_t place_of(std::uint32_t batch, std::uint32_t key) const;
  [[nodiscard]] Entry entry_at(std::uint32_t batch, std::uint32_t member) const;
  void mark(std::uint32_t item, bool busy);
  std::uint32_t& first_batch(std::uint32_t block);
  void put_disc(std::uint32_t batch, std::uint32_t member, const Disc& disc);
  void add(std::uint32_t batch, const Entry& entry);
  void collect(std::uint32_t batch);
  std::uint32_t build(std::span<Entry> entries, const Rect& region, std::uint32_t block,
                      std::uint32_t next);
  void merge_if_sparse(std::uint32_t block);

  std::int32_t block_size_;
  std::uint32_t largest_;
  std::int32_t overhang_ = 0;  // the most that any disc has stuck out of its batch's region
  Pool<Batch, 4> batches_;
  Vector<BatchSummary> summaries_;
  Vector<std::uint32_t> batch_of_;  // by item, as is the next
  Vector<std::uint8_t> busy_;
  std::array<std::unique_ptr<BlockColumn>, blocks_per_side> columns_;
  Vector<std::uint32_t> order_;
  bool order_is_stale_ = false;
  Vector<Entry> collected_;
};

}  // namespace cellstep::jobs

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>

#include "jobs/batch.hpp"
#include "jobs/memory.hpp"
#include "jobs/pool.hpp"

namespace cellstep::jobs {

/// Items with discs, in batches of neighbours. It is both the unit of work and the spatial index.
///
/// The plane is cut into 256 by 256 blocks, the outer ones reaching to infinity. A block is one
/// batch until that is full; a full batch is halved at its median. So a sparse block makes one
/// batch that spans many cells, and a crowd in one cell makes many batches. A batch whose members
/// are spread over many levels is halved between those.
class Batches {
 public:
  struct Entry {
    Disc disc;
    std::uint32_t key = 0;  ///< unique
    std::uint32_t item = 0;
    Levels levels{};
    std::uint32_t tag = 0;
    bool permeable = false;
  };

  /// `block_size` is from 2^8 to 2^15, and `largest` from 2 to `batch_capacity`.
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
  /// Takes that allowance back, if it is unusually large and no disc needs it any more.
  void narrow_search();
  /// The batches, with neighbours mostly next to each other.
  std::span<const std::uint32_t> in_order();

  [[nodiscard]] bool holds(std::uint32_t item) const {
    return item < batch_of_.size() && batch_of_[item] != none;
  }
  [[nodiscard]] std::uint32_t batch_of(std::uint32_t item) const { return batch_of_[item]; }
  [[nodiscard]] Entry entry_of(std::uint32_t item, std::uint32_t key) const {
    return entry_at(batch_of_[item], place_of(batch_of_[item], key));
  }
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

  /// False if the member has left the batch's region.
  bool set_levels(std::uint32_t batch, std::uint32_t member, const Levels& levels);
  /// Renews a batch's bounds after its discs were rewritten, and answers how far they now stick out
  /// of its region. Adds the places of the members that have left it to `migrants`.
  std::int32_t refresh(std::uint32_t batch, MemberBits& migrants);

  /// Calls `visit(batch, member)` for at least every disc that meets a rectangle on some levels.
  template <class Visit>
  void search(const Rect& rect, Visit&& visit, const Levels& levels = Levels::all()) const {
    search_batches(rect, levels, [&](std::uint32_t at) {
      for_each_bit(members_overlapping(batches_[at], summaries_[at].size, rect),
                   [&](std::uint32_t member) { visit(at, member); });
    });
  }

  /// Calls `visit(batch)` for each batch whose bounds meet a rectangle on some levels.
  template <class Visit>
  void search_batches(const Rect& rect, const Levels& levels, Visit&& visit) const {
    const auto [first_x, last_x] = blocks_between(rect.west, rect.east);
    const auto [first_y, last_y] = blocks_between(rect.south, rect.north);
    for (std::uint32_t x = first_x; x <= last_x; ++x) {
      for (std::uint32_t y = first_y; columns_[x] && y <= last_y; ++y) {
        for (std::uint32_t at = (*columns_[x])[y]; at != none; at = summaries_[at].next) {
          const BatchSummary& summary = summaries_[at];
          if (summary.bounds.overlaps(rect) && summary.levels.overlaps(levels)) visit(at);
        }
      }
    }
  }

 private:
  static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
  static constexpr std::uint32_t blocks_per_side = 256;
  using BlockColumn = std::array<std::uint32_t, blocks_per_side>;  // each block's first batch

  [[nodiscard]] std::uint32_t block_at(std::int32_t coordinate) const {
    // A multiplication, as every search asks four times and a division is slow.
    const std::uint64_t block = std::max<std::int64_t>(coordinate, 0) * inverse_size_ >> 40U;
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(block, blocks_per_side - 1));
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
  [[nodiscard]] bool is_vast(std::int32_t radius) const { return radius > block_size_ / 16; }
  void put(std::uint32_t batch, std::uint32_t member, const Entry& entry);
  void measure_levels(std::uint32_t batch);
  void shrink_bounds(std::uint32_t batch);
  void add(std::uint32_t batch, const Entry& entry);
  void collect(std::uint32_t batch);
  std::uint32_t build(std::span<Entry> entries, const Rect& region, const Levels& region_levels,
                      std::uint32_t block, std::uint32_t next);
  void merge_if_sparse(std::uint32_t block);

  std::int32_t block_size_;
  std::uint64_t inverse_size_;  // 2^40 over that, rounded up
  std::uint32_t largest_;
  std::int32_t overhang_ = 0;  // at least the most that any disc sticks out of its batch's region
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

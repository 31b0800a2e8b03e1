#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "jobs/batches.hpp"

namespace cellstep::jobs {

/// Discs as float columns, each padded to a multiple of 64.
struct DiscColumns {
  Vector<float> x;
  Vector<float> y;
  Vector<float> radius;
};

/// For each of `subjects`, writes a row of `words` words with a bit for each disc that overlaps it.
/// The test is exact in its differences, so two batches always agree about a pair.
void find_overlaps(const DiscColumns& discs, std::size_t count,
                   std::span<const std::uint8_t> subjects, std::size_t words, std::uint64_t* rows);

/// One job's share of a phase in which pending members take turns as if one by one, by key.
///
/// A member's turn may read the members whose discs overlap its own, and write only itself. So it
/// can run as soon as its overlapping predecessors have. One that cannot run yet is set aside for a
/// later round, and nothing ever waits.
///
///     fork: rounds[job].start(batch, ...) for each of the job's batches
///     while any rounds[job].has_waiting():
///       fork: rounds[job].resume(...)
class Rounds {
 public:
  /// Calls `turn(ticket, item, neighbours)` for the batch's pending members that are free to go.
  /// They get tickets in order, from `first_ticket`. `neighbours` are the overlapping items.
  template <class Turn>
  void start(Batches& batches, std::uint32_t batch, std::uint32_t first_ticket, Turn&& turn) {
    if (!survey(batches, batch)) return;
    Batch& members = batches[batch];
    MemberBits set_aside{};
    for (std::uint32_t index = 0; index < subjects_.size(); ++index) {
      const std::uint32_t member = subjects_[index];
      const std::span<std::uint64_t> row(&rows_[index * words_], words_);
      row[member / 64] &= ~(std::uint64_t{1} << member % 64);
      std::size_t count = 0;
      for_each_bit(row, [&](std::uint32_t other) { neighbours_[count++] = items_[other]; });
      const std::span<const std::uint32_t> neighbours(neighbours_.data(), count);
      if (must_wait(batches, members.key[member], row, set_aside)) {
        set_aside[member / 64] |= std::uint64_t{1} << member % 64;
        put_off(batches, {batch, member}, first_ticket + index, row, neighbours);
      } else {
        turn(first_ticket + index, members.item[member], neighbours);
        members.pending[member].store(false, std::memory_order_release);
      }
    }
  }

  /// Gives their turns to the members that were set aside, where that is now possible.
  template <class Turn>
  void resume(Turn&& turn) {
    if (!sorted_) {
      std::sort(waiting_.begin(), waiting_.end(),
                [](const Waiting& a, const Waiting& b) { return a.key < b.key; });
      sorted_ = true;
    }
    std::size_t kept = 0;
    for (Waiting& waiting : waiting_) {
      while (waiting.next_blocker != waiting.blockers_end &&
             !blockers_[waiting.next_blocker]->load(std::memory_order_acquire)) {
        ++waiting.next_blocker;
      }
      if (waiting.next_blocker != waiting.blockers_end) {
        waiting_[kept++] = waiting;
        continue;
      }
      turn(waiting.ticket, waiting.item,
           std::span<const std::uint32_t>(kept_neighbours_)
               .subspan(waiting.first_neighbour, waiting.neighbours));
      waiting.pending->store(false, std::memory_order_release);
    }
    waiting_.resize(kept);
    if (kept != 0) return;
    blockers_.clear();
    kept_neighbours_.clear();
  }

  [[nodiscard]] bool has_waiting() const { return !waiting_.empty(); }
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Member {
    std::uint32_t batch;
    std::uint32_t place;
  };
  struct Waiting {
    std::atomic<bool>* pending;
    std::uint32_t key;
    std::uint32_t item;
    std::uint32_t ticket;
    std::uint32_t next_blocker;
    std::uint32_t blockers_end;
    std::uint32_t first_neighbour;
    std::uint32_t neighbours;
  };

  /// Finds the overlaps of a batch's pending members, if it has any. Discs are numbered by their
  /// place in the batch, and then come the visitors from other batches.
  bool survey(const Batches& batches, std::uint32_t batch);

  [[nodiscard]] bool must_wait(const Batches& batches, std::uint32_t key,
                               std::span<const std::uint64_t> row,
                               const MemberBits& set_aside) const {
    for (std::size_t word = 0; word < std::min(row.size(), set_aside.size()); ++word) {
      if ((row[word] & set_aside[word]) != 0) return true;
    }
    for (std::size_t word = size_ / 64; word < row.size(); ++word) {
      std::uint64_t bits = word == size_ / 64 ? row[word] >> size_ % 64 << size_ % 64 : row[word];
      for (; bits != 0; bits &= bits - 1) {
        if (blocks(batches, visitors_[word * 64 + std::countr_zero(bits) - size_], key))
          return true;
      }
    }
    return false;
  }

  static bool blocks(const Batches& batches, const Member& other, std::uint32_t key) {
    const Batch& members = batches[other.batch];
    return members.key[other.place] < key &&
           members.pending[other.place].load(std::memory_order_acquire);
  }

  void put_off(Batches& batches, const Member& member, std::uint32_t ticket,
               std::span<const std::uint64_t> row, std::span<const std::uint32_t> neighbours);

  // The batch in hand.
  std::uint32_t size_ = 0;
  std::size_t words_ = 0;
  Vector<std::uint8_t> subjects_;
  Vector<Member> visitors_;
  DiscColumns discs_;
  Vector<std::uint32_t> items_;
  Vector<std::uint64_t> rows_;
  Vector<std::uint32_t> neighbours_;

  // Those set aside.
  Vector<Waiting> waiting_;
  Vector<const std::atomic<bool>*> blockers_;
  Vector<std::uint32_t> kept_neighbours_;
  bool sorted_ = false;
};

}  // namespace cellstep::jobs

#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "jobs/batches.hpp"

namespace cellstep::jobs {

/// Discs as columns that may be read up to the next multiple of 8.
struct DiscColumns {
  const std::int32_t* x;
  const std::int32_t* y;
  const std::int32_t* radius;
  std::size_t count;
};

/// Writes a bit for each of `others` that overlaps a disc. The test is symmetric to the last bit,
/// so two batches always agree about a pair.
void find_overlaps(const Disc& disc, const DiscColumns& others, std::uint64_t* words);

/// Marks at least the members of a batch whose core overlaps another member's.
MemberBits find_crowded(const Batch& batch, std::uint32_t size);

/// One job's share of a phase in which pending members take turns as if one by one, by key.
///
/// A member's turn may read the members whose discs overlap its own, and write only itself. So it
/// can run as soon as its overlapping predecessors have. One that cannot run yet is set aside for a
/// later round, and nothing ever waits.
///
///     fork: rounds[job].start(batch, ...) for each of the job's batches
///     while any rounds[job].has_waiting():
///       fork: rounds[job].resume(...)
///
/// Most members stay inside their cores, and most cores touch nothing, so `Turns` has two ways:
///
///     bool alone(ticket)                  // no body is in its core; false if that is not enough
///     bool among(ticket, item, others)    // `others` overlap its disc; false if it left its core
class Rounds {
 public:
  /// Gives their turns to those of a batch's pending members that are free to go. They have
  /// tickets in order, from `first_ticket`.
  template <class Turns>
  void start(Batches& batches, std::uint32_t batch, std::uint32_t first_ticket, Turns& turns) {
    if (!survey(batches, batch)) return;
    Batch& members = batches[batch];
    for (std::uint32_t index = 0; index < subject_count_; ++index) {
      const std::uint32_t member = subjects_[index];
      const std::uint32_t ticket = first_ticket + index;
      if (has_bit(needs_care_, member) || !turns.alone(ticket)) {
        const std::span<const std::uint32_t> others = find_neighbours(members, member);
        const bool waits = put_off_if_blocked(members, member, ticket, others);
        if (waits || !turns.among(ticket, members.item[member], others)) {
          for (std::size_t word = 0; word < row_.size(); ++word) needs_care_[word] |= row_[word];
        }
        if (waits) continue;
      }
      members.pending[member].store(false, std::memory_order_release);
    }
  }

  /// Gives their turns to the members that were set aside, where that is now possible.
  template <class Turns>
  void resume(Turns& turns) {
    if (!std::exchange(sorted_, true)) sort_waiting();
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
      turns.among(waiting.ticket, waiting.item,
                  {kept_neighbours_.data() + waiting.first_neighbour, waiting.neighbours});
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
  using Flag = std::atomic<bool>;
  /// A member of another batch whose disc may overlap some of this one's.
  struct Visitor {
    std::uint32_t key;
    std::uint32_t item;
    const Flag* pending;
  };
  struct Waiting {
    Flag* pending;
    std::uint32_t key;
    std::uint32_t item;
    std::uint32_t ticket;
    std::uint32_t next_blocker;
    std::uint32_t blockers_end;
    std::uint32_t first_neighbour;
    std::uint32_t neighbours;
  };

  /// Lists a batch's pending members and its visitors. False if none is pending.
  bool survey(const Batches& batches, std::uint32_t batch);
  void find_visitors(const Batches& batches, std::uint32_t batch);
  /// The items that overlap a member. Leaves their bits in `row_` and `visitor_row_`.
  std::span<const std::uint32_t> find_neighbours(const Batch& members, std::uint32_t member);
  bool put_off_if_blocked(Batch& members, std::uint32_t member, std::uint32_t ticket,
                          std::span<const std::uint32_t> neighbours);
  void sort_waiting();

  // The batch in hand.
  std::uint32_t size_ = 0;
  std::uint32_t subject_count_ = 0;
  std::array<std::uint8_t, batch_capacity> subjects_{};
  MemberBits needs_care_{};  // something other than its own core may matter to it
  MemberBits set_aside_{};
  MemberBits row_{};
  std::size_t visitor_count_ = 0;
  Vector<Visitor> visitors_;
  std::array<Vector<std::int32_t>, 3> visitor_discs_;
  Vector<std::uint64_t> visitor_row_;
  Vector<std::uint32_t> neighbours_;

  // Those set aside.
  Vector<Waiting> waiting_;
  Vector<const Flag*> blockers_;
  Vector<std::uint32_t> kept_neighbours_;
  bool sorted_ = true;
};

}  // namespace cellstep::jobs

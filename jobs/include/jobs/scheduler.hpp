#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "jobs/batches.hpp"

namespace cellstep::jobs {

/// Discs as columns that may be read up to the next multiple of 16.
struct DiscColumns {
  const std::int32_t* x;
  const std::int32_t* y;
  const std::int32_t* radius;
  std::size_t count;
};

/// Writes a bit for each of `others` that overlaps a disc. The test is symmetric to the last bit,
/// so two batches always agree about a pair.
void find_overlaps(const Disc& disc, const DiscColumns& others, std::uint64_t* words);

/// The members of a batch whose cores overlap.
struct CoreOverlaps {
  MemberBits crowded{};
  std::array<MemberBits, batch_capacity> partners{};  ///< of each member; none unless it is crowded
};
/// `overlaps` must be empty, or hold an earlier answer.
void find_core_overlaps(const Batch& batch, const BatchSummary& summary, CoreOverlaps& overlaps);

/// Runs one job's share of the sweep, with the same result as if all movers went one by one.
///
/// This is deterministic scheduling by priority, as in Jones and Plassmann's parallel colouring of
/// a graph. Two movers conflict if their discs overlap, and the one with the lower key goes first.
/// A mover writes only itself, so it may go as soon as all its earlier neighbours have gone. If one
/// of them has not, the mover is set aside until a later round. No job ever waits for another.
///
/// For example, take four movers in two batches, named by their keys. Lines join overlapping discs.
///
///     batch A:  (1)---(4)     (3)
///                      |
///     batch B:        (2)
///
/// A's job takes its members in order of key. 1 has no earlier neighbour, so it goes, and 3 has no
/// neighbour at all. 4 must follow 1, which has gone, and 2, which belongs to B's job. If 2 has
/// gone, so does 4. Otherwise 4 is set aside, and `resume` runs it once 2 has gone. Either way, 4
/// sees 1 and 2 at their new poses, and they saw 4 at its old one.
///
///     fork: scheduler[job].start(batch, ...) for each of the job's batches
///     while any scheduler[job].has_waiting():
///       fork: scheduler[job].resume(...)
///
/// A disc covers all that a mover might reach. Its smaller *core* covers the step that it means to
/// take. Most movers stay in their cores, and most cores touch nothing, so `Turns` offers three
/// ways to sweep. The cheapest that applies is used.
///
/// - `void sweep_isolated(intent_indexes)`: these are `Turn::isolated`, and nobody is in their
///   cores.
/// - `bool sweep_in_core(intent_index, item, others)`: only `others` can be in its core. It answers
///   false, and changes nothing, if the mover cannot finish inside its core.
/// - `bool sweep_full(intent_index, item, others)`: `others` are all that overlap its disc. It
///   answers false if the mover left its core.
///
/// Only a full sweep can notice when an isolated mover went. So the isolated ones go last, in one
/// tight loop, unless a later neighbour needs a full sweep first. `Turns` also has
/// `prefetch(intent_index)`, which is called ahead of time for each mover that is not isolated.
class PriorityScheduler {
 public:
  /// Sweeps each of a batch's movers that is free to go, and sets the others aside. A mover's
  /// intent index is `first_intent` plus its rank among the batch's busy members.
  template <class Turns>
  void start(Batches& batches, std::uint32_t batch, std::uint32_t first_intent, Turns& turns) {
    set_aside_ = {};
    if (!classify(batches, batch)) return;
    Batch& members = batches[batch];
    const auto intent_index_of = [&](std::uint32_t member) {
      return first_intent + members.rank[member];
    };
    const auto sweep_isolated = [&](const MemberBits& chosen) {
      std::array<std::uint32_t, batch_capacity> intent_indexes;
      std::uint32_t* end = intent_indexes.data();
      for_each_bit(chosen, [&](std::uint32_t member) {
        *end++ = intent_index_of(member);
        // No disc of another batch overlaps it, so no other job waits for it.
        members.pending[member].store(Turn::none, std::memory_order_relaxed);
      });
      turns.sweep_isolated({intent_indexes.data(), end});
    };
    for_each_bit(remaining_ & in_order_,
                 [&](std::uint32_t member) { turns.prefetch(intent_index_of(member)); });

    for (std::uint32_t member = 0; take_next_in_order(member);) {
      const std::uint32_t intent_index = intent_index_of(member);
      const std::uint32_t item = members.item[member];
      const bool may_meet_any = has_bit(may_meet_any_, member);
      if (may_meet_any ||
          !turns.sweep_in_core(intent_index, item, find_partners(members, member))) {
        const std::span<const std::uint32_t> others = find_neighbours(members, member);
        if (const MemberBits earlier = take_earlier_neighbours(member); earlier != MemberBits{})
          sweep_isolated(earlier);
        const bool waits =
            halo_size_ != 0 && defer_if_blocked(members, member, intent_index, others);
        const bool keeps_to_core =
            !waits && ((may_meet_any && turns.sweep_in_core(intent_index, item, others)) ||
                       turns.sweep_full(intent_index, item, others));
        if (!keeps_to_core) {
          // It may be anywhere in its disc, so its neighbours can no longer go by cores alone.
          may_meet_any_ = may_meet_any_ | overlaps_;
          in_order_ = in_order_ | overlaps_;
        }
        if (waits) continue;
      }
      members.pending[member].store(Turn::none, std::memory_order_release);
    }
    sweep_isolated(remaining_);
  }

  /// Sweeps the movers that were set aside, if their earlier neighbours have now gone.
  template <class Turns>
  void resume(Turns& turns) {
    if (!std::exchange(sorted_, true)) sort_waiting();
    std::size_t kept = 0;
    for (Waiting& waiting : waiting_) {
      while (waiting.next_blocker != waiting.blockers_end &&
             !is_pending(*blockers_[waiting.next_blocker])) {
        ++waiting.next_blocker;
      }
      if (waiting.next_blocker != waiting.blockers_end) {
        waiting_[kept++] = waiting;
        continue;
      }
      const std::span<const std::uint32_t> others(kept_neighbours_.data() + waiting.first_neighbour,
                                                  waiting.neighbours);
      if (!turns.sweep_in_core(waiting.intent_index, waiting.item, others)) {
        turns.sweep_full(waiting.intent_index, waiting.item, others);
      }
      waiting.pending->store(Turn::none, std::memory_order_release);
    }
    waiting_.resize(kept);
    if (kept != 0) return;
    blockers_.clear();
    kept_neighbours_.clear();
  }

  /// The members that the last `start` set aside.
  [[nodiscard]] const MemberBits& set_aside() const { return set_aside_; }
  [[nodiscard]] bool has_waiting() const { return !waiting_.empty(); }
  [[nodiscard]] std::size_t bytes() const;

 private:
  using Flag = std::atomic<Turn>;
  static bool is_pending(const Flag& flag) {
    return flag.load(std::memory_order_acquire) != Turn::none;
  }
  /// A member of another batch whose disc may overlap some of this one's.
  struct HaloMember {
    std::uint32_t key;
    std::uint32_t item;
    const Flag* pending;
  };
  struct Waiting {
    Flag* pending;
    std::uint32_t key;
    std::uint32_t item;
    std::uint32_t intent_index;
    std::uint32_t next_blocker;
    std::uint32_t blockers_end;
    std::uint32_t first_neighbour;
    std::uint32_t neighbours;
  };

  /// Finds a batch's movers and its halo, and which movers must go in order. False if it has none.
  bool classify(const Batches& batches, std::uint32_t batch);
  void find_halo(const Batches& batches, std::uint32_t batch);
  /// Takes from `remaining_` the first mover that must go in order. False if there is none.
  bool take_next_in_order(std::uint32_t& member) {
    for (std::uint32_t word = 0; word < remaining_.size(); ++word) {
      const std::uint64_t bits = remaining_[word] & in_order_[word];
      if (bits == 0) continue;
      remaining_[word] ^= bits & ~(bits - 1);
      member = word * 64 + static_cast<std::uint32_t>(std::countr_zero(bits));
      return true;
    }
    return false;
  }
  /// Takes from `remaining_` the neighbours that come before a mover. Any that had to go in order
  /// have gone already, so these are all isolated.
  MemberBits take_earlier_neighbours(std::uint32_t member) {
    MemberBits earlier{};
    for (std::uint32_t word = 0; word < earlier.size(); ++word) {
      earlier[word] =
          remaining_[word] & overlaps_[word] & first_bits(member - std::min(member, word * 64));
      remaining_[word] ^= earlier[word];
    }
    return earlier;
  }
  /// The items whose cores overlap a member's.
  std::span<const std::uint32_t> find_partners(const Batch& members, std::uint32_t member) {
    std::uint32_t* end = neighbours_.data();
    for_each_bit(core_overlaps_.partners[member],
                 [&](std::uint32_t other) { *end++ = members.item[other]; });
    return {neighbours_.data(), end};
  }
  /// The items that overlap a member. Leaves their bits in `overlaps_` and `halo_overlaps_`.
  std::span<const std::uint32_t> find_neighbours(const Batch& members, std::uint32_t member);
  bool defer_if_blocked(Batch& members, std::uint32_t member, std::uint32_t intent_index,
                        std::span<const std::uint32_t> neighbours);
  void sort_waiting();

  // The batch in hand.
  std::uint32_t size_ = 0;
  std::uint32_t mover_count_ = 0;
  MemberBits remaining_{};  // the movers that have not gone yet
  // Those whose cores a member of the halo, or a mover that left its own core, may reach into.
  MemberBits may_meet_any_{};
  // Those that go in order of key: the above, any whose cores overlap, and any `Turn::general`.
  MemberBits in_order_{};
  CoreOverlaps core_overlaps_;
  MemberBits set_aside_{};
  MemberBits overlaps_{};  // the neighbours of the mover in hand
  std::size_t halo_size_ = 0;
  Vector<HaloMember> halo_;
  std::array<Vector<std::int32_t>, 3> halo_discs_;
  Vector<std::uint64_t> halo_overlaps_;
  Vector<std::uint32_t> neighbours_;

  // Those set aside.
  Vector<Waiting> waiting_;
  Vector<const Flag*> blockers_;
  Vector<std::uint32_t> kept_neighbours_;
  bool sorted_ = true;
};

}  // namespace cellstep::jobs

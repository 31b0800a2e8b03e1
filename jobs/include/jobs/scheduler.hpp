#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "jobs/batches.hpp"
#include "jobs/sort_by_id.hpp"

namespace cellstep::jobs {

/// A member of a batch that is to move.
struct Mover {
  Batch* batch;
  std::uint32_t member;
  std::uint32_t intent_index;

  [[nodiscard]] std::uint32_t item() const { return batch->item[member]; }
};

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
///     while any scheduler is waiting:
///       fork: one scheduler adopts what some others have set aside, and resumes it
///
/// In a crowd most movers have an earlier neighbour in another batch. So a crowded batch is set
/// aside whole, and its movers later go in one order with those of the batches around it.
///
/// A disc covers all that a mover might reach. Its smaller *core* covers the step that it means to
/// take. Most movers stay in their cores, and most cores touch nothing, so `Turns` offers three
/// ways to sweep. The cheapest that applies is used.
///
/// - `void sweep_isolated(intent_indexes)`: these are `Batch::isolated`, and nobody is in their
///   cores.
/// - `bool sweep_in_core(mover, others)`: only `others` can be in its core. It answers false, and
///   changes nothing, if the mover cannot finish inside its core.
/// - `bool sweep_full(mover, others)`: `others` are all that overlap its disc. It answers false if
///   the mover left its core.
///
/// Only a full sweep can notice when an isolated mover went. So the isolated ones go last, in one
/// tight loop, unless a later neighbour needs a full sweep first. `Turns` also has
/// `prefetch(mover)`, which is called ahead of time for each mover that is not isolated.
class PriorityScheduler {
 public:
  /// Sweeps each of a batch's movers that is free to go, and sets the others aside. A mover's
  /// intent index is `first_intent` plus its rank among the batch's busy members.
  template <class Turns>
  void start(Batches& batches, std::uint32_t batch, std::uint32_t first_intent, Turns& turns) {
    Batch& members = batches[batch];
    const std::size_t waiting_before = waiting_.size();
    const auto first_near = static_cast<std::uint32_t>(near_.size());
    const auto turn_of = [&](std::uint32_t member) {
      return Turn{{&members, member, first_intent + members.rank[member]},
                  first_near,
                  static_cast<std::uint32_t>(near_.size())};
    };
    const auto sweep_isolated = [&](const MemberBits& chosen) {
      std::array<std::uint32_t, batch_capacity> intent_indexes;
      std::uint32_t* end = intent_indexes.data();
      for_each_bit(chosen,
                   [&](std::uint32_t member) { *end++ = first_intent + members.rank[member]; });
      turns.sweep_isolated({intent_indexes.data(), end});
      members.pending.store(members.pending.load() & ~chosen);
      remaining_ = remaining_ & ~chosen;
    };

    remaining_ = members.pending.load();
    if (!remaining_.any()) return;
    if (!classify(batches, batch)) {
      return for_each_bit(remaining_, [&](std::uint32_t member) { set_aside(turn_of(member)); });
    }
    for_each_bit(remaining_ & in_order_,
                 [&](std::uint32_t member) { turns.prefetch(turn_of(member).mover); });
    while ((remaining_ & in_order_).any()) {
      const std::uint32_t member = (remaining_ & in_order_).first();
      remaining_.clear(member);
      Turn turn = turn_of(member);
      const bool may_meet_any = has_bit(may_meet_any_, member);
      if (!may_meet_any && turns.sweep_in_core(turn.mover, find_partners(members, member))) {
        members.pending.flip(member);
        continue;
      }
      const MemberBits around = overlaps_of(turn.mover, near_[first_near]).discs;
      if (const MemberBits earlier = before(member, remaining_ & around); earlier.any()) {
        sweep_isolated(earlier);
      }
      const Went went = take(turn, turns, may_meet_any);
      if (went == Went::within_core) continue;
      if (went == Went::not_yet) set_aside(turn);
      // It may be anywhere in its disc, so its neighbours can no longer go by cores alone.
      may_meet_any_ = may_meet_any_ | around;
      in_order_ = in_order_ | around;
    }
    sweep_isolated(MemberBits(remaining_));
    if (waiting_.size() == waiting_before) near_.resize(first_near);
  }

  /// Takes over what another has set aside.
  void adopt(PriorityScheduler& other);

  /// Sweeps the movers that were set aside, for as long as any finds its earlier neighbours gone.
  template <class Turns>
  void resume(Turns& turns) {
    constexpr std::size_t lead = 4;
    sort_by_id(order_, spare_order_, [](const auto&, const auto&) { return false; });
    for (std::size_t before = 0; before != order_.size();) {
      before = order_.size();
      std::size_t kept = 0;
      for (std::size_t at = 0; at < before; ++at) {
        if (at + lead < before) turns.prefetch(waiting_[order_[at + lead].index].mover);
        Turn& turn = waiting_[order_[at].index];
        if (turn.is_blocked() || take(turn, turns, true) == Went::not_yet) {
          order_[kept++] = order_[at];
        }
      }
      order_.resize(kept);
    }
    if (order_.empty()) clear();
  }

  /// How many movers are set aside.
  [[nodiscard]] std::size_t waiting() const { return order_.size(); }
  [[nodiscard]] std::size_t bytes() const;

 private:
  /// A batch that may hold a mover's neighbours.
  struct NearBatch {
    const Batch* batch;
    Rect bounds;
    std::uint32_t size;
    std::uint32_t permeable;
  };

  struct Turn {
    Mover mover;
    std::uint32_t first_near;  // its own batch, and then the others
    std::uint32_t end_near;
    const Batch* blocker_batch = nullptr;  // with the earlier neighbour that it last waited for
    std::uint32_t blocker = 0;

    [[nodiscard]] bool is_blocked() const {
      return blocker_batch != nullptr && has_bit(blocker_batch->pending.load(), blocker);
    }
  };

  struct Queued {
    std::uint32_t id;  // its key
    std::uint32_t index;
  };

  /// Some of a mover's neighbours.
  struct Found {
    const Batch* batch;
    MemberBits members;
  };

  enum class Went : std::uint8_t { not_yet, within_core, beyond_core };

  template <class Turns>
  Went take(Turn& turn, Turns& turns, bool may_keep_to_core) {
    if (!find_neighbours(turn)) return Went::not_yet;
    const Mover& mover = turn.mover;
    const bool keeps_to_core =
        (may_keep_to_core && turns.sweep_in_core(mover, items_of(in_core_))) ||
        turns.sweep_full(mover, items_of(in_disc_));
    if (!keeps_to_core) mover.batch->strayed.flip(mover.member);
    mover.batch->pending.flip(mover.member);
    return keeps_to_core ? Went::within_core : Went::beyond_core;
  }

  static MemberBits before(std::uint32_t member, const MemberBits& bits) {
    return bits & MemberBits{{first_bits(member), first_bits(member - std::min(member, 64U))}};
  }

  /// Lists the batches near one, and finds which movers must go in order. False if it is crowded.
  bool classify(const Batches& batches, std::uint32_t batch);
  static Overlaps overlaps_of(const Mover& mover, const NearBatch& near);
  /// Fills `in_core_` and `in_disc_`, unless an earlier neighbour has yet to go.
  bool find_neighbours(Turn& turn);
  std::span<const std::uint32_t> items_of(std::span<const Found> found);

  /// The items whose cores overlap a member's.
  std::span<const std::uint32_t> find_partners(const Batch& members, std::uint32_t member) {
    std::uint32_t* end = items_.data();
    for_each_bit(core_overlaps_.partners[member],
                 [&](std::uint32_t other) { *end++ = members.item[other]; });
    return {items_.data(), end};
  }

  void set_aside(const Turn& turn);
  void clear();

  // The batch in hand.
  MemberBits remaining_{};  // the movers that have not had their turn
  // Those whose cores a member of another batch, or a mover that left its own core, may reach into.
  MemberBits may_meet_any_{};
  // Those that go in order of key: the above, any whose cores overlap, and any that is not
  // isolated.
  MemberBits in_order_{};
  CoreOverlaps core_overlaps_;

  // The mover in hand.
  Vector<Found> in_core_;
  Vector<Found> in_disc_;
  Vector<std::uint32_t> items_ = Vector<std::uint32_t>(batch_capacity);

  // Those set aside.
  Vector<NearBatch> near_;
  Vector<Turn> waiting_;
  Vector<Queued> order_;
  Vector<Queued> spare_order_;
};

}  // namespace cellstep::jobs

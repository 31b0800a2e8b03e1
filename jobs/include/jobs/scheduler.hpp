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
/// A disc covers all that a mover might reach. Its smaller *core* covers the step that it means to
/// take. Most movers stay in their cores, and most cores touch nothing, so `Turns` offers three
/// ways to sweep. The cheapest that applies is used.
///
/// - `void sweep_isolated(movers)`: these are `Batch::isolated`, and nobody is in their cores.
/// - `bool sweep_in_core(mover, others)`: only `others` can be in its core. It answers false, and
///   changes nothing, if the mover cannot finish inside its core.
/// - `bool sweep_full(mover, others)`: `others` are all that overlap its disc. It answers false if
///   the mover left its core.
///
/// A job takes its movers by ascending key, so a mover need not look at its neighbours' discs
/// unless it is *exposed*: an earlier one is another job's, has been set aside, or has left its
/// core. Only a full sweep can notice when an isolated mover went. So the isolated ones go last, in
/// one tight loop, unless a later neighbour needs a full sweep first.
///
/// In a crowd most movers have an earlier neighbour in another batch. So a crowded batch is set
/// aside whole, and its movers later go in one order with those of the batches around it.
///
/// `Turns` also has `prefetch(mover)` for those set aside, and `prefetch_obstacle(item,
/// is_likely_met)`.
class PriorityScheduler {
 public:
  /// Sweeps each of a batch's movers that is free to go, and sets the others aside. A mover's
  /// intent index is `first_intent` plus its rank among the batch's busy members.
  template <class Turns>
  void start(Batches& batches, std::uint32_t batch, std::uint32_t first_intent, Turns& turns) {
    Batch& members = batches[batch];
    MemberBits remaining = members.pending.load();
    if (!remaining.any()) return;
    const std::size_t waiting_before = waiting_.size();
    const auto first_near = static_cast<std::uint32_t>(near_.size());
    const auto mover_at = [&](std::uint32_t member) {
      return Mover{&members, member, first_intent + members.rank[member]};
    };
    const auto sweep_isolated = [&](const MemberBits& chosen) {
      std::array<Mover, batch_capacity> movers;
      Mover* end = movers.data();
      for_each_bit(chosen, [&](std::uint32_t member) { *end++ = mover_at(member); });
      turns.sweep_isolated({movers.data(), end});
      members.pending.store(members.pending.load() & ~chosen);
      remaining = remaining & ~chosen;
    };

    const Borders borders = survey(batches, batch, remaining);
    if (is_crowded(borders, remaining)) {
      return set_crowd_aside(members, borders, first_intent, first_near);
    }
    MemberBits exposed = borders.waiting | borders.touching;
    MemberBits in_order = exposed | core_overlaps_.crowded | ~members.isolated;
    const MemberBits likely_met = partners_of(remaining & ~members.isolated);
    for_each_bit(likely_met | (partners_of(remaining) & ~remaining), [&](std::uint32_t member) {
      turns.prefetch_obstacle(members.item[member], has_bit(likely_met, member));
    });
    while ((remaining & in_order).any()) {
      const std::uint32_t member = (remaining & in_order).first();
      remaining.clear(member);
      const bool is_exposed = has_bit(exposed, member);
      if (!is_exposed && turns.sweep_in_core(mover_at(member), find_partners(members, member))) {
        members.pending.flip(member);
        continue;
      }
      Turn turn{mover_at(member), first_near, static_cast<std::uint32_t>(near_.size())};
      const MemberBits around = overlaps_of(turn.mover, near_[first_near]).discs;
      if (const MemberBits earlier = before(member, remaining & around); earlier.any()) {
        sweep_isolated(earlier);
      }
      const Went went = take(turn, turns, is_exposed);
      if (went == Went::within_core) continue;
      if (went == Went::not_yet) set_aside(turn);
      exposed = exposed | around;
      in_order = in_order | around;
    }
    sweep_isolated(MemberBits(remaining));
    if (waiting_.size() == waiting_before) near_.resize(first_near);
  }

  /// Takes over what another has set aside.
  void adopt(PriorityScheduler& other);

  /// Sweeps the movers that were set aside, for as long as any finds its earlier neighbours gone.
  template <class Turns>
  void resume(Turns& turns) {
    constexpr std::size_t lead = 4;
    sort_by_id(order_, spare_order_, [](const auto&, const auto&) { return false; });
    join_crowds();
    for (std::size_t before = 0; before != order_.size();) {
      before = order_.size();
      std::size_t kept = 0;
      for (std::size_t at = 0; at < before; ++at) {
        if (at + lead < before) turns.prefetch(waiting_[order_[at + lead].index].mover);
        if (!retake(waiting_[order_[at].index], turns)) order_[kept++] = order_[at];
      }
      order_.resize(kept);
      crowds_.clear();
    }
    if (order_.empty()) clear();
  }

  /// How many movers are set aside.
  [[nodiscard]] std::size_t waiting() const { return order_.size(); }
  [[nodiscard]] std::size_t bytes() const;

 private:
  static constexpr std::uint32_t none = ~0U;
  /// A mover of a crowd that has more partners counts as exposed, and they are not listed.
  static constexpr std::uint32_t max_partners = 15;

  /// A batch that may hold a mover's neighbours.
  struct NearBatch {
    const Batch* batch;
    Rect bounds;
    std::uint32_t size;
    std::uint32_t permeable;
    std::uint32_t crowd = none;  // if it is one of this scheduler's
  };

  /// A batch that was set aside whole.
  struct Crowd {
    Batch* batch;
    std::uint32_t first_near;
    std::uint32_t end_near;
    MemberBits exposed;
  };

  struct Turn {
    Mover mover;
    std::uint32_t first_near;  // its own batch, and then the others
    std::uint32_t end_near;
    std::uint32_t crowd = none;  // until its first try
    std::uint32_t first_partner = 0;
    std::uint32_t partners = 0;
    std::uint32_t blocker = 0;  // the earlier neighbour that it last waited for
    const Batch* blocker_batch = nullptr;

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

  /// The movers that other batches have a bearing on.
  struct Borders {
    MemberBits waiting{};   // an earlier neighbour there has yet to go, or has left its core
    MemberBits touching{};  // a core there overlaps theirs
  };

  /// The items of other batches whose cores overlap a mover's.
  struct Outsiders {
    std::uint32_t count;  // even of those that do not fit
    std::array<std::uint32_t, max_partners> items;
  };

  enum class Went : std::uint8_t { not_yet, within_core, beyond_core };

  /// An exposed mover has yet to try `sweep_in_core`. Any other comes here because that failed.
  template <class Turns>
  Went take(Turn& turn, Turns& turns, bool tries_core) {
    if (!find_neighbours(turn)) return Went::not_yet;
    const Mover& mover = turn.mover;
    const bool keeps_to_core = (tries_core && turns.sweep_in_core(mover, items_of(in_core_))) ||
                               turns.sweep_full(mover, items_of(in_disc_));
    if (!keeps_to_core) mover.batch->strayed.flip(mover.member);
    mover.batch->pending.flip(mover.member);
    return keeps_to_core ? Went::within_core : Went::beyond_core;
  }

  /// For a mover that was set aside. False if it must wait on.
  template <class Turns>
  bool retake(Turn& turn, Turns& turns) {
    const Mover& mover = turn.mover;
    const std::uint32_t crowd = std::exchange(turn.crowd, none);
    if (crowd == none) return !turn.is_blocked() && take(turn, turns, true) != Went::not_yet;
    const bool is_exposed = has_bit(crowds_[crowd].exposed, mover.member);
    if (!is_exposed &&
        turns.sweep_in_core(mover, {partners_.data() + turn.first_partner, turn.partners})) {
      mover.batch->pending.flip(mover.member);
      return true;
    }
    const Went went = take(turn, turns, is_exposed);
    if (went != Went::within_core) expose_neighbours(turn);
    return went != Went::not_yet;
  }

  static MemberBits before(std::uint32_t member, const MemberBits& bits) {
    return bits & MemberBits{{first_bits(member), first_bits(member - std::min(member, 64U))}};
  }
  static bool is_crowded(const Borders& borders, const MemberBits& movers) {
    constexpr std::uint32_t least_crowd = 16;
    const MemberBits exposed = borders.waiting | borders.touching;
    if (!exposed.any()) return false;
    const std::uint32_t count = movers.count();
    return count >= least_crowd && 8 * exposed.count() > count;
  }

  /// Lists the batches near one, and finds its movers' partners in them and in itself.
  Borders survey(Batches& batches, std::uint32_t batch, const MemberBits& movers);
  /// Calls `visit(member, overlaps)` for each mover that has neighbours in another batch, and
  /// answers those that wait on one.
  template <class Visit>
  static MemberBits meet(Batch& members, const MemberBits& movers, const NearBatch& near,
                         Visit visit);
  void set_crowd_aside(Batch& members, const Borders& borders, std::uint32_t first_intent,
                       std::uint32_t first_near);
  /// Finds which crowds are next to each other, and exposes the movers at their outer edge.
  void join_crowds();
  void expose_neighbours(const Turn& turn);

  static Overlaps overlaps_of(const Mover& mover, const NearBatch& near);
  /// Fills `in_core_` and `in_disc_`, unless an earlier neighbour has yet to go.
  bool find_neighbours(Turn& turn);
  std::span<const std::uint32_t> items_of(std::span<const Found> found);

  [[nodiscard]] MemberBits partners_of(const MemberBits& movers) const {
    MemberBits partners{};
    for_each_bit(movers & core_overlaps_.crowded, [&](std::uint32_t member) {
      partners = partners | core_overlaps_.partners[member];
    });
    return partners;
  }
  /// The items of its own batch whose cores overlap a member's.
  std::span<const std::uint32_t> find_partners(const Batch& members, std::uint32_t member) {
    std::uint32_t* end = items_.data();
    for_each_bit(core_overlaps_.partners[member],
                 [&](std::uint32_t other) { *end++ = members.item[other]; });
    return {items_.data(), end};
  }

  void set_aside(const Turn& turn);
  void clear();

  // The batch in hand.
  CoreOverlaps core_overlaps_;
  Vector<MemberBits> barely_near_;  // its movers whose discs alone may reach each near batch
  Vector<Outsiders> outsiders_;     // by member; set for `Borders::touching`

  // The mover in hand.
  Vector<Found> in_core_;
  Vector<Found> in_disc_;
  Vector<std::uint32_t> items_ = Vector<std::uint32_t>(batch_capacity);

  // Those set aside.
  Vector<NearBatch> near_;
  Vector<Crowd> crowds_;
  Vector<std::pair<const Batch*, std::uint32_t>> crowds_by_batch_;
  Vector<std::uint32_t> partners_;
  Vector<Turn> waiting_;
  Vector<Queued> order_;
  Vector<Queued> spare_order_;
};

}  // namespace cellstep::jobs

#include "jobs/scheduler.hpp"

namespace cellstep::jobs {

bool PriorityScheduler::classify(const Batches& batches, std::uint32_t batch) {
  const Batch& members = batches[batch];
  const BatchSummary& summary = batches.summary(batch);
  const std::uint32_t movers = remaining_.count();
  Rect reach = summary.bounds;
  if (2 * movers < summary.size) {
    reach = {};
    for_each_bit(remaining_,
                 [&](std::uint32_t member) { reach.add(Rect::around(members.disc(member))); });
  }

  near_.push_back({&members, summary.bounds, summary.size, summary.permeable});
  in_disc_.clear();
  std::uint32_t outsiders = 0;
  batches.search_batches(reach, summary.levels, [&](std::uint32_t other) {
    if (other == batch) return;
    const BatchSummary& near = batches.summary(other);
    const MemberBits inside = members_overlapping(batches[other], near.size, reach);
    if (!inside.any()) return;
    near_.push_back({&batches[other], near.bounds, near.size, near.permeable});
    in_disc_.push_back({&batches[other], inside});
    outsiders += inside.count();
  });

  may_meet_any_ = {};
  if (2 * outsiders > movers) {
    constexpr std::uint32_t least_crowd = 32;
    may_meet_any_ = in_order_ = remaining_;
    return movers < least_crowd;
  }
  for (const Found& found : in_disc_) {
    for_each_bit(found.members, [&](std::uint32_t outsider) {
      may_meet_any_ = may_meet_any_ |
                      find_overlaps(members, summary.size, found.batch->disc(outsider), 0).discs;
    });
  }
  find_core_overlaps(members, summary, remaining_, core_overlaps_);
  in_order_ = may_meet_any_ | core_overlaps_.crowded | ~members.isolated;
  return true;
}

Overlaps PriorityScheduler::overlaps_of(const Mover& mover, const NearBatch& near) {
  const Batch& own = *mover.batch;
  const Disc disc = own.disc(mover.member);
  const bool passes_some = near.permeable != 0 && own.permeable[mover.member];
  if (!near.bounds.overlaps(Rect::around(disc)) || (passes_some && near.permeable == near.size)) {
    return {};
  }
  Overlaps overlaps = find_overlaps(*near.batch, near.size, disc, own.core[mover.member]);
  if (passes_some)
    overlaps.discs = overlaps.discs & ~bits_of(near.batch->permeable, near.size, true);
  if (near.batch == &own) overlaps.discs.clear(mover.member);
  return overlaps;
}

bool PriorityScheduler::find_neighbours(Turn& turn) {
  const std::uint32_t key = turn.mover.batch->key[turn.mover.member];
  in_core_.clear();
  in_disc_.clear();
  for (std::uint32_t at = turn.first_near; at < turn.end_near; ++at) {
    const Batch& batch = *near_[at].batch;
    const Overlaps overlaps = overlaps_of(turn.mover, near_[at]);
    if (!overlaps.discs.any()) continue;
    // A batch is in order of key, so the first that is pending is the earliest.
    const MemberBits pending = overlaps.discs & batch.pending.load();
    if (pending.any() && batch.key[pending.first()] < key) {
      turn.blocker_batch = &batch;
      turn.blocker = pending.first();
      return false;
    }
    in_disc_.push_back({&batch, overlaps.discs});
    in_core_.push_back({&batch, overlaps.discs & (overlaps.cores | batch.strayed.load())});
  }
  return true;
}

std::span<const std::uint32_t> PriorityScheduler::items_of(std::span<const Found> found) {
  if (items_.size() < found.size() * batch_capacity)
    items_.resize(2 * found.size() * batch_capacity);
  std::uint32_t* end = items_.data();
  for (const Found& some : found) {
    for_each_bit(some.members, [&](std::uint32_t member) { *end++ = some.batch->item[member]; });
  }
  return {items_.data(), end};
}

void PriorityScheduler::set_aside(const Turn& turn) {
  order_.push_back(
      {turn.mover.batch->key[turn.mover.member], static_cast<std::uint32_t>(waiting_.size())});
  waiting_.push_back(turn);
}

void PriorityScheduler::adopt(PriorityScheduler& other) {
  const auto shift = static_cast<std::uint32_t>(near_.size());
  near_.insert(near_.end(), other.near_.begin(), other.near_.end());
  for (const Queued& queued : other.order_) {
    order_.push_back({queued.id, static_cast<std::uint32_t>(waiting_.size())});
    Turn& turn = waiting_.emplace_back(other.waiting_[queued.index]);
    turn.first_near += shift;
    turn.end_near += shift;
  }
  other.clear();
}

void PriorityScheduler::clear() {
  near_.clear();
  waiting_.clear();
  order_.clear();
}

std::size_t PriorityScheduler::bytes() const {
  return capacity_bytes(in_core_, in_disc_, items_, near_, waiting_, order_, spare_order_);
}

}  // namespace cellstep::jobs

#include "jobs/scheduler.hpp"

namespace cellstep::jobs {

template <class Visit>
MemberBits PriorityScheduler::meet(Batch& members, const MemberBits& movers, const NearBatch& near,
                                   Visit visit) {
  // In this order, since a mover is marked as strayed before it is marked as gone.
  const MemberBits pending = near.batch->pending.load();
  const MemberBits strayed = near.batch->strayed.load();
  MemberBits waiting{};
  for_each_bit(movers, [&](std::uint32_t member) {
    const Overlaps overlaps = overlaps_of({&members, member, 0}, near);
    if (!overlaps.discs.any()) return;
    const MemberBits to_go = overlaps.discs & pending;
    if ((overlaps.discs & strayed).any() ||
        (to_go.any() && near.batch->key[to_go.first()] < members.key[member])) {
      waiting.set(member);
    }
    visit(member, overlaps);
  });
  return waiting;
}

PriorityScheduler::Borders PriorityScheduler::survey(Batches& batches, std::uint32_t batch,
                                                     const MemberBits& movers) {
  Batch& members = batches[batch];
  const BatchSummary& summary = batches.summary(batch);
  near_.push_back({&members, summary.bounds, summary.size, summary.permeable});
  find_core_overlaps(members, summary, movers, core_overlaps_);
  Borders borders;
  const auto first_near = near_.size();
  barely_near_.clear();
  batches.search_batches(summary.bounds, summary.levels, [&](std::uint32_t other) {
    if (other == batch) return;
    const BatchSummary& found = batches.summary(other);
    const MemberBits close = movers & members_overlapping(members, summary.size, found.bounds);
    if (!close.any()) return;
    const NearBatch& near =
        near_.emplace_back(NearBatch{&batches[other], found.bounds, found.size, found.permeable});
    const auto list_partners = [&](std::uint32_t member, const Overlaps& overlaps) {
      for_each_bit(overlaps.discs & overlaps.cores, [&](std::uint32_t partner) {
        outsiders_.resize(batch_capacity);
        Outsiders& outsiders = outsiders_[member];
        if (!has_bit(borders.touching, member)) outsiders.count = 0;
        borders.touching.set(member);
        outsiders.items[outsiders.count++ % max_partners] = near.batch->item[partner];
      });
    };
    const MemberBits closest = close & cores_near(members, summary.size, *near.batch, near.size);
    borders.waiting = borders.waiting | meet(members, closest, near, list_partners);
    barely_near_.push_back(close & ~closest);
  });
  // Most discs in a crowd reach into other batches, but a crowd need not know which.
  for (std::size_t at = 0; at < barely_near_.size() && !is_crowded(borders, movers); ++at) {
    borders.waiting = borders.waiting | meet(members, barely_near_[at] & ~borders.waiting,
                                             near_[first_near + at], [](auto&&...) {});
  }
  return borders;
}

void PriorityScheduler::set_crowd_aside(Batch& members, const Borders& borders,
                                        std::uint32_t first_intent, std::uint32_t first_near) {
  const auto end_near = static_cast<std::uint32_t>(near_.size());
  const auto number = static_cast<std::uint32_t>(crowds_.size());
  MemberBits exposed{};
  for_each_bit(members.pending.load(), [&](std::uint32_t member) {
    const auto first = static_cast<std::uint32_t>(partners_.size());
    for_each_bit(core_overlaps_.partners[member],
                 [&](std::uint32_t other) { partners_.push_back(members.item[other]); });
    const std::uint32_t outside = has_bit(borders.touching, member) ? outsiders_[member].count : 0;
    if (partners_.size() - first + outside > max_partners) {
      exposed.set(member);
      partners_.resize(first);
    } else {
      for (std::uint32_t at = 0; at < outside; ++at)
        partners_.push_back(outsiders_[member].items[at]);
    }
    set_aside({{&members, member, first_intent + members.rank[member]},
               first_near,
               end_near,
               number,
               first,
               static_cast<std::uint32_t>(partners_.size()) - first});
  });
  crowds_.push_back({&members, first_near, end_near, exposed});
}

void PriorityScheduler::join_crowds() {
  crowds_by_batch_.clear();
  for (std::uint32_t crowd = 0; crowd < crowds_.size(); ++crowd) {
    crowds_by_batch_.emplace_back(crowds_[crowd].batch, crowd);
  }
  std::sort(crowds_by_batch_.begin(), crowds_by_batch_.end());
  for (Crowd& crowd : crowds_) {
    const std::uint32_t size = near_[crowd.first_near].size;
    for (std::uint32_t at = crowd.first_near; at < crowd.end_near; ++at) {
      NearBatch& near = near_[at];
      const auto own = std::lower_bound(crowds_by_batch_.begin(), crowds_by_batch_.end(),
                                        std::pair(near.batch, 0U));
      if (own != crowds_by_batch_.end() && own->first == near.batch) {
        near.crowd = own->second;
      } else if (near.batch->pending.load().any() || near.batch->strayed.load().any()) {
        const MemberBits close =
            crowd.batch->pending.load() & members_overlapping(*crowd.batch, size, near.bounds);
        crowd.exposed = crowd.exposed | meet(*crowd.batch, close, near, [](auto&&...) {});
      }
    }
  }
}

void PriorityScheduler::expose_neighbours(const Turn& turn) {
  for (std::uint32_t at = turn.first_near; at < turn.end_near; ++at) {
    if (near_[at].crowd == none) continue;
    MemberBits& exposed = crowds_[near_[at].crowd].exposed;
    exposed = exposed | overlaps_of(turn.mover, near_[at]).discs;
  }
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
  const auto near_shift = static_cast<std::uint32_t>(near_.size());
  const auto crowd_shift = static_cast<std::uint32_t>(crowds_.size());
  const auto partner_shift = static_cast<std::uint32_t>(partners_.size());
  near_.insert(near_.end(), other.near_.begin(), other.near_.end());
  partners_.insert(partners_.end(), other.partners_.begin(), other.partners_.end());
  for (const Crowd& crowd : other.crowds_) {
    crowds_.push_back(
        {crowd.batch, crowd.first_near + near_shift, crowd.end_near + near_shift, crowd.exposed});
  }
  for (const Queued& queued : other.order_) {
    order_.push_back({queued.id, static_cast<std::uint32_t>(waiting_.size())});
    Turn& turn = waiting_.emplace_back(other.waiting_[queued.index]);
    turn.first_near += near_shift;
    turn.end_near += near_shift;
    turn.first_partner += partner_shift;
    if (turn.crowd != none) turn.crowd += crowd_shift;
  }
  other.clear();
}

void PriorityScheduler::clear() {
  near_.clear();
  crowds_.clear();
  partners_.clear();
  waiting_.clear();
  order_.clear();
}

std::size_t PriorityScheduler::bytes() const {
  return capacity_bytes(barely_near_, outsiders_, in_core_, in_disc_, items_, near_, crowds_,
                        crowds_by_batch_, partners_, waiting_, order_, spare_order_);
}

}  // namespace cellstep::jobs

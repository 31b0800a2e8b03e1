#include "jobs/scheduler.hpp"

namespace cellstep::jobs {
namespace {

DiscColumns columns_of(const Batch& batch, std::uint32_t size) {
  return {batch.x.data(), batch.y.data(), batch.radius.data(), size};
}

std::size_t words_for(std::size_t bits) { return (bits + 63) / 64; }

}  // namespace

void PriorityScheduler::find_halo(const Batches& batches, std::uint32_t batch) {
  Rect reach = batches.summary(batch).bounds;
  if (2 * mover_count_ < size_) {
    reach = {};
    for_each_bit(remaining_, [&](std::uint32_t member) {
      reach.add(Rect::around(batches[batch].disc(member)));
    });
  }
  const auto make_room = [&] {
    const std::size_t room = std::max<std::size_t>(2 * halo_.size(), 64);
    halo_.resize(room);
    for (Vector<std::int32_t>& column : halo_discs_) column.resize(room);
    halo_overlaps_.resize(words_for(room));
    neighbours_.resize(batch_capacity + room);
  };
  if (halo_.empty()) make_room();
  halo_size_ = 0;
  batches.search(
      reach,
      [&](std::uint32_t other, std::uint32_t place) {
        if (halo_size_ == halo_.size()) make_room();
        const Batch& from = batches[other];
        halo_discs_[0][halo_size_] = from.x[place];
        halo_discs_[1][halo_size_] = from.y[place];
        halo_discs_[2][halo_size_] = from.radius[place];
        halo_[halo_size_++] = {from.key[place], from.item[place], &from.pending[place]};
      },
      batch);
}

bool PriorityScheduler::classify(const Batches& batches, std::uint32_t batch) {
  const Batch& members = batches[batch];
  const std::uint32_t size = batches.summary(batch).size;
  remaining_ = bits_of(members.busy, size, true) & ~bits_of(members.turn, size, Turn::none);
  std::uint32_t count = 0;
  for (const std::uint64_t word : remaining_)
    count += static_cast<std::uint32_t>(std::popcount(word));
  size_ = size;
  mover_count_ = count;
  if (count == 0) return false;
  find_halo(batches, batch);

  // With few movers, or a large halo, it is quicker to search for the neighbours of each.
  if (8 * count < size || 2 * halo_size_ > count) {
    may_meet_any_ = in_order_ = remaining_;
    return true;
  }
  may_meet_any_ = {};
  for (std::size_t index = 0; index < halo_size_; ++index) {
    MemberBits near{};
    find_overlaps({halo_discs_[0][index], halo_discs_[1][index], halo_discs_[2][index]},
                  columns_of(members, size), near.data());
    may_meet_any_ = may_meet_any_ | near;
  }
  find_core_overlaps(members, batches.summary(batch), core_overlaps_);
  in_order_ = may_meet_any_ | core_overlaps_.crowded | ~bits_of(members.turn, size, Turn::isolated);
  return true;
}

std::span<const std::uint32_t> PriorityScheduler::find_neighbours(const Batch& members,
                                                                  std::uint32_t member) {
  const Disc disc = members.disc(member);
  overlaps_ = {};
  find_overlaps(disc, columns_of(members, size_), overlaps_.data());
  overlaps_[member / 64] &= ~(std::uint64_t{1} << member % 64);
  std::uint32_t* end = neighbours_.data();
  for_each_bit(overlaps_, [&](std::uint32_t other) { *end++ = members.item[other]; });
  if (halo_size_ != 0) {
    find_overlaps(disc,
                  {halo_discs_[0].data(), halo_discs_[1].data(), halo_discs_[2].data(), halo_size_},
                  halo_overlaps_.data());
    for_each_bit({halo_overlaps_.data(), words_for(halo_size_)},
                 [&](std::uint32_t other) { *end++ = halo_[other].item; });
  }
  return {neighbours_.data(), end};
}

bool PriorityScheduler::defer_if_blocked(Batch& members, std::uint32_t member,
                                         std::uint32_t intent_index,
                                         std::span<const std::uint32_t> neighbours) {
  const std::uint32_t key = members.key[member];
  const std::size_t first_blocker = blockers_.size();
  for_each_bit({halo_overlaps_.data(), words_for(halo_size_)}, [&](std::uint32_t other) {
    const HaloMember& outsider = halo_[other];
    if (outsider.key < key && is_pending(*outsider.pending)) {
      blockers_.push_back(outsider.pending);
    }
  });
  for_each_bit(overlaps_ & set_aside_,
               [&](std::uint32_t other) { blockers_.push_back(&members.pending[other]); });
  if (blockers_.size() == first_blocker) return false;

  set_aside_.set(member);
  const auto narrow = [](std::size_t size) { return static_cast<std::uint32_t>(size); };
  waiting_.push_back({&members.pending[member], key, members.item[member], intent_index,
                      narrow(first_blocker), narrow(blockers_.size()),
                      narrow(kept_neighbours_.size()), narrow(neighbours.size())});
  kept_neighbours_.insert(kept_neighbours_.end(), neighbours.begin(), neighbours.end());
  sorted_ = false;
  return true;
}

void PriorityScheduler::sort_waiting() {
  std::sort(waiting_.begin(), waiting_.end(),
            [](const Waiting& a, const Waiting& b) { return a.key < b.key; });
}

std::size_t PriorityScheduler::bytes() const {
  return 3 * capacity_bytes(halo_discs_[0]) +
         capacity_bytes(halo_, halo_overlaps_, neighbours_, waiting_, blockers_, kept_neighbours_);
}

}  // namespace cellstep::jobs

#include "jobs/rounds.hpp"

namespace cellstep::jobs {
namespace {

DiscColumns columns_of(const Batch& batch, std::uint32_t size) {
  return {batch.x.data(), batch.y.data(), batch.radius.data(), size};
}

std::size_t words_for(std::size_t bits) { return (bits + 63) / 64; }

}  // namespace

void Rounds::find_visitors(const Batches& batches, std::uint32_t batch) {
  Rect reach = batches.summary(batch).bounds;
  if (2 * subject_count_ < size_) {
    reach = {};
    for_each_bit(to_go_, [&](std::uint32_t member) {
      reach.add(Rect::around(batches[batch].disc(member)));
    });
  }
  const auto make_room = [&] {
    const std::size_t room = std::max<std::size_t>(2 * visitors_.size(), 64);
    visitors_.resize(room);
    for (Vector<std::int32_t>& column : visitor_discs_) column.resize(room);
    visitor_row_.resize(words_for(room));
    neighbours_.resize(batch_capacity + room);
  };
  if (visitors_.empty()) make_room();
  visitor_count_ = 0;
  batches.search(
      reach,
      [&](std::uint32_t other, std::uint32_t place) {
        if (visitor_count_ == visitors_.size()) make_room();
        const Batch& from = batches[other];
        visitor_discs_[0][visitor_count_] = from.x[place];
        visitor_discs_[1][visitor_count_] = from.y[place];
        visitor_discs_[2][visitor_count_] = from.radius[place];
        visitors_[visitor_count_++] = {from.key[place], from.item[place], &from.pending[place]};
      },
      batch);
}

bool Rounds::survey(const Batches& batches, std::uint32_t batch) {
  const Batch& members = batches[batch];
  const std::uint32_t size = batches.summary(batch).size;
  to_go_ = bits_of(members.busy, size, true) & ~bits_of(members.turn, size, Turn::none);
  std::uint32_t count = 0;
  for (const std::uint64_t word : to_go_) count += static_cast<std::uint32_t>(std::popcount(word));
  size_ = size;
  subject_count_ = count;
  if (count == 0) return false;
  find_visitors(batches, batch);

  // With few turns to take, or in a crowd, it is quicker to look about for each of them.
  if (8 * count < size || 2 * visitor_count_ > count) {
    exposed_ = in_order_ = to_go_;
    return true;
  }
  exposed_ = {};
  for (std::size_t index = 0; index < visitor_count_; ++index) {
    MemberBits near{};
    find_overlaps({visitor_discs_[0][index], visitor_discs_[1][index], visitor_discs_[2][index]},
                  columns_of(members, size), near.data());
    exposed_ = exposed_ | near;
  }
  find_crowding(members, batches.summary(batch), crowding_);
  in_order_ = exposed_ | crowding_.crowded | ~bits_of(members.turn, size, Turn::sure);
  return true;
}

std::span<const std::uint32_t> Rounds::find_neighbours(const Batch& members, std::uint32_t member) {
  const Disc disc = members.disc(member);
  row_ = {};
  find_overlaps(disc, columns_of(members, size_), row_.data());
  row_[member / 64] &= ~(std::uint64_t{1} << member % 64);
  std::uint32_t* end = neighbours_.data();
  for_each_bit(row_, [&](std::uint32_t other) { *end++ = members.item[other]; });
  if (visitor_count_ != 0) {
    find_overlaps(disc,
                  {visitor_discs_[0].data(), visitor_discs_[1].data(), visitor_discs_[2].data(),
                   visitor_count_},
                  visitor_row_.data());
    for_each_bit({visitor_row_.data(), words_for(visitor_count_)},
                 [&](std::uint32_t other) { *end++ = visitors_[other].item; });
  }
  return {neighbours_.data(), end};
}

bool Rounds::put_off_if_blocked(Batch& members, std::uint32_t member, std::uint32_t ticket,
                                std::span<const std::uint32_t> neighbours) {
  const std::uint32_t key = members.key[member];
  const std::size_t first_blocker = blockers_.size();
  for_each_bit({visitor_row_.data(), words_for(visitor_count_)}, [&](std::uint32_t other) {
    const Visitor& visitor = visitors_[other];
    if (visitor.key < key && is_pending(*visitor.pending)) {
      blockers_.push_back(visitor.pending);
    }
  });
  for_each_bit(row_ & set_aside_,
               [&](std::uint32_t other) { blockers_.push_back(&members.pending[other]); });
  if (blockers_.size() == first_blocker) return false;

  set_aside_.set(member);
  const auto narrow = [](std::size_t size) { return static_cast<std::uint32_t>(size); };
  waiting_.push_back({&members.pending[member], key, members.item[member], ticket,
                      narrow(first_blocker), narrow(blockers_.size()),
                      narrow(kept_neighbours_.size()), narrow(neighbours.size())});
  kept_neighbours_.insert(kept_neighbours_.end(), neighbours.begin(), neighbours.end());
  sorted_ = false;
  return true;
}

void Rounds::sort_waiting() {
  std::sort(waiting_.begin(), waiting_.end(),
            [](const Waiting& a, const Waiting& b) { return a.key < b.key; });
}

std::size_t Rounds::bytes() const {
  return 3 * capacity_bytes(visitor_discs_[0]) + capacity_bytes(visitors_, visitor_row_,
                                                                neighbours_, waiting_, blockers_,
                                                                kept_neighbours_);
}

}  // namespace cellstep::jobs

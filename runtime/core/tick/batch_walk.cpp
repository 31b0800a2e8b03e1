#include "core/tick/batch_walk.hpp"

namespace cellstep::detail {

BatchWalk::BatchWalk(Scene& scene, std::span<const Plan::Share> shares, Members members)
    : scene_(scene), shares_(shares), members_(members) {
  list_upcoming();
  run().upcoming.fetch_objects_from(0);
  if (members == Members::busy) run().upcoming.fetch_agents_from(0, sizeof(physics::Agent));
}

jobs::MemberBits BatchWalk::chosen_in(std::uint32_t batch) const {
  const jobs::Batch& members = scene_.index.batches[batch];
  return jobs::bits_of(members_ == Members::busy ? members.busy : members.moving,
                       scene_.index.batches.summary(batch).size);
}

CELLSTEP_FLATTEN bool BatchWalk::next() {
  if (next_ == shares_.size()) return false;
  const std::uint32_t batch = shares_[next_++].batch;
  const jobs::Batch& members = scene_.index.batches[batch];
  std::size_t size = 0;
  jobs::for_each_bit(chosen_in(batch), [&](std::uint32_t place) {
    objects_[size] = &scene_.objects[members.item[place]];
    places_[size++] = static_cast<std::uint8_t>(place);
  });
  size_ = size;
  list_upcoming();
  return true;
}

void BatchWalk::list_upcoming() {
  const jobs::Batches& batches = scene_.index.batches;
  std::size_t size = 0;
  terrain_ = nullptr;
  if (next_ < shares_.size()) {
    const std::uint32_t batch = shares_[next_].batch;
    scene_.index.batches.list_busy(batch);
    const jobs::Batch& members = batches[batch];
    const jobs::BatchSummary& summary = batches.summary(batch);
    if (4 * summary.busy >= 3 * summary.size) {
      const auto landblock = static_cast<LandblockId>(summary.block);  // the two grids are one
      if (const physics::Atlas::Block* block = scene_.atlas.block(landblock))
        terrain_ = block->terrain;
      for (const Slot slot : std::span(members.ascending).first(summary.size)) {
        upcoming_[size++] = &scene_.objects[slot];
      }
    } else {
      jobs::for_each_bit(chosen_in(batch), [&](std::uint32_t place) {
        upcoming_[size++] = &scene_.objects[members.item[place]];
      });
    }
  }
  upcoming_size_ = size;
  if (next_ + 1 < shares_.size()) {
    physics::prefetch(&batches[shares_[next_ + 1].batch].item, jobs::Batch::listing_bytes);
  }
}

}  // namespace cellstep::detail

#include "core/tick/sweep_prefetcher.hpp"

namespace cellstep::detail {

const physics::WorldGeometry::Block* SweepPrefetcher::block_of(const Plan::Share& share) const {
  // The index's blocks are the landblocks.
  return scene_.geometry.block(scene_.index.batches.summary(share.batch).block);
}

CELLSTEP_FLATTEN void SweepPrefetcher::ask_for_batch(const Plan::Share& share) {
  const jobs::Batch& members = scene_.index.batches[share.batch];
  const std::size_t size = scene_.index.batches.summary(share.batch).size;
  physics::prefetch(&members.pending);
  physics::prefetch(&members.item, size * sizeof(Slot));
  physics::prefetch(&members.rank, size);
  physics::prefetch(block_of(share), 2 * jobs::cache_line);
}

CELLSTEP_FLATTEN void SweepPrefetcher::ask_for_movers(const Plan::Share& share) {
  const jobs::Batch& members = scene_.index.batches[share.batch];
  const jobs::BatchSummary& summary = scene_.index.batches.summary(share.batch);
  const jobs::MemberBits movers = members.pending.load();
  if (!movers.any()) return;
  queue_.add(intents_ + share.first_intent, summary.busy * sizeof(physics::Intent));
  jobs::for_each_bit(movers & ~members.isolated, [&](std::uint32_t member) {
    queue_.add(&scene_.objects[members.item[member]], sizeof(Object));
  });
  const auto* const block = block_of(share);
  if (block != nullptr && !block->rooms.empty()) {
    constexpr std::size_t few = 32;
    queue_.add(block->rooms.data(), std::min(block->rooms.size(), few) * sizeof(void*));
  }
}

CELLSTEP_FLATTEN void SweepPrefetcher::ask_for_ground(const Plan::Share& share) {
  const jobs::Batch& members = scene_.index.batches[share.batch];
  const std::size_t size = scene_.index.batches.summary(share.batch).size;
  const jobs::MemberBits movers = members.pending.load();
  if (!movers.any()) return;
  for (const auto* column : {&members.x, &members.y, &members.radius, &members.core}) {
    queue_.add(column, size * sizeof(std::int32_t));
  }
  jobs::for_each_bit(movers & members.isolated, [&](std::uint32_t member) {
    queue_.add(&scene_.objects[members.item[member]]);
  });
  jobs::for_each_bit(movers & ~members.isolated, [&](std::uint32_t member) {
    const Slot slot = members.item[member];
    const Object& object = scene_.objects[slot];
    const physics::Intent& intent = intents_[share.first_intent + members.rank[member]];
    if (object.touches) queue_.add(object.touches.get(), sizeof(physics::Touches));
    const CellId cell = object.pose.cell;
    if (physics::is_outdoor(cell)) {
      const physics::Terrain* const terrain = scene_.geometry.terrain(cell);
      if (terrain != nullptr) queue_.add(&terrain->plane(intent.triangle()));
      return;
    }
    queue_.add(&scene_.index.plots[slot]);
    if (intent.fast_path() != physics::FastPath::none) return;
    for (const CellId shadow : object.shadows) {
      if (const physics::Room* room = scene_.geometry.room(shadow))
        queue_.add(room, physics::Room::usual_bytes);
    }
  });
}

}  // namespace cellstep::detail

#include "core/tick/batch_walk.hpp"

namespace cellstep::detail {

BatchWalk::BatchWalk(Scene& scene, const Plan& plan, const Job& job)
    : scene_(scene),
      shares_(plan.shares_of(job)),
      intents_(plan.intents.data()),
      needs_plots_(scene.has_had_rooms) {
  fetch_columns();
  list_upcoming();
}

void BatchWalk::list_busy(std::uint32_t batch, physics::IndexList& places) const {
  const std::uint32_t size = scene_.index.batches.summary(batch).size;
  const jobs::MemberBits busy = jobs::bits_of(scene_.index.batches[batch].busy, size, true);
  places.size = 0;
  for (std::uint32_t first = 0; first < size; first += 8) {
    places.add(first, static_cast<std::uint8_t>(busy[first / 64] >> first % 64));
  }
}

physics::HomeBlock BatchWalk::home_of(std::uint32_t batch) const {
  // The index's blocks are the landblocks.
  const auto landblock = static_cast<LandblockId>(scene_.index.batches.summary(batch).block);
  return {landblock, scene_.geometry.block(landblock)};
}

CELLSTEP_FLATTEN bool BatchWalk::next() {
  if (next_ == shares_.size()) return false;
  run_.upcoming.fetch_the_rest();
  const std::uint32_t batch = shares_[next_++].batch;
  const jobs::Batch& members = scene_.index.batches[batch];
  const auto objects = scene_.objects.view();
  fetch_columns();
  list_busy(batch, places_);
  const std::size_t size = places_.size;
  for (std::size_t index = 0; index < size; ++index) {
    Object& object = objects[members.item[places_.places[index]]];
    run_.objects[index] = &object;
    run_.shapes[index] = object.shape;
  }
  run_.size = size;
  run_.objects.pad(size);
  run_.shapes.pad(size);
  if (needs_plots_) {
    for (std::size_t index = 0; index < size; ++index) {
      run_.plots[index] = &scene_.index.plots[members.item[places_.places[index]]];
    }
    run_.plots.pad(size);
  }
  list_upcoming();
  return true;
}

void BatchWalk::list_upcoming() {
  physics::PrefetchList& upcoming = run_.upcoming;
  upcoming.size = upcoming.fetched = 0;
  if (next_ == shares_.size()) return;
  const std::uint32_t batch = shares_[next_].batch;
  scene_.index.batches.list_busy(batch);
  const jobs::Batch& members = scene_.index.batches[batch];
  const jobs::BatchSummary& summary = scene_.index.batches.summary(batch);
  const auto objects = scene_.objects.view();
  const Object** end = upcoming.objects.data();
  const bool fetches_plots = needs_plots_ && summary.levels.high != 0;
  const auto add = [&](Slot slot) {
    *end++ = &objects[slot];
    if (fetches_plots) physics::prefetch(&scene_.index.plots[slot]);
  };
  if (4 * summary.busy >= 3U * summary.size) {
    for (const Slot slot : std::span(members.ascending).first(summary.size)) add(slot);
  } else {
    physics::IndexList places;
    list_busy(batch, places);
    for (const std::size_t place : places) add(members.item[place]);
  }
  upcoming.size = static_cast<std::size_t>(end - upcoming.objects.data());
  upcoming.objects.pad(upcoming.size);
  upcoming.intents = intents_ + shares_[next_].first_intent;
  for (const auto* column : {&members.x, &members.y, &members.radius, &members.core}) {
    physics::prefetch(column, summary.size * sizeof(std::int32_t));
  }
  physics::prefetch(&members.rank, summary.size);
  physics::prefetch(&members.pending);
  if (summary.levels.high != 0) physics::prefetch(&members.levels, summary.size * sizeof(jobs::Levels));
  const physics::WorldGeometry::Block* block = home_of(batch).block;
  if (block != nullptr) physics::prefetch(block->terrain);
}

/// Asks for what it will take to list the batch after the upcoming one.
void BatchWalk::fetch_columns() {
  if (next_ + 1 >= shares_.size()) return;
  const std::uint32_t batch = shares_[next_ + 1].batch;
  const jobs::Batch& members = scene_.index.batches[batch];
  const std::size_t size = scene_.index.batches.summary(batch).size;
  physics::prefetch(&members.item, size * sizeof(Slot));
  physics::prefetch(&members.ascending, size * sizeof(Slot));
  physics::prefetch(&members.busy, sizeof members.busy);
  physics::prefetch(home_of(batch).block);
}

}  // namespace cellstep::detail

#include "core/tick/batch_walk.hpp"

namespace cellstep::detail {

using physics::CacheFlag;
using physics::prefetch;

namespace {

/// Whether steering will read more of an object than its motion cache and its sequence.
bool needs_managers(const Object& object) {
  const physics::CacheFlags flags = object.cache.flags;
  return !flags.has_all({CacheFlag::by_sequence, CacheFlag::inert}) ||
         flags.has(CacheFlag::leashed);
}

}  // namespace

BatchWalk::BatchWalk(Scene& scene, const Plan& plan, const Job& job)
    : scene_(scene), shares_(plan.shares_of(job)), intents_(plan.intents.data()) {
  for (std::size_t number = 0; number < 3; ++number) ask_for_columns(number);
  for (std::size_t number = 0; number < 2; ++number) {
    ask_for_objects(number, runs_[1].upcoming);
    runs_[1].upcoming.fetch_the_rest();
  }
  make_run(0);
}

CELLSTEP_FLATTEN bool BatchWalk::next() {
  if (next_ == shares_.size()) return false;
  const std::size_t number = next_++;
  ask_for_managers(number);
  runs_[(number + 1) % runs_.size()].upcoming.fetch_the_rest();
  ask_for_objects(number + 2, run().upcoming);
  ask_for_columns(number + 3);
  make_run(number + 1);
  return true;
}

physics::HomeBlock BatchWalk::home_of(std::uint32_t batch) const {
  // The index's blocks are the landblocks.
  const auto landblock = static_cast<LandblockId>(scene_.index.batches.summary(batch).block);
  return {landblock, scene_.geometry.block(landblock)};
}

void BatchWalk::ask_for_columns(std::size_t number) const {
  if (number >= shares_.size()) return;
  const std::uint32_t batch = shares_[number].batch;
  const jobs::Batch& members = scene_.index.batches[batch];
  const std::size_t size = scene_.index.batches.summary(batch).size;
  prefetch(&members.item, size * sizeof(Slot));
  prefetch(&members.busy, size);
  prefetch(home_of(batch).block);
}

void BatchWalk::ask_for_objects(std::size_t number, physics::PrefetchList& list) {
  list.size = list.fetched = 0;
  if (number >= shares_.size()) return;
  const std::uint32_t batch = shares_[number].batch;
  scene_.index.batches.list_busy(batch);
  const jobs::Batch& members = scene_.index.batches[batch];
  const std::uint32_t size = scene_.index.batches.summary(batch).size;
  const jobs::MemberBits busy = jobs::bits_of(members.busy, size, true);
  physics::IndexList& places = places_[number % places_.size()];
  places.size = 0;
  for (std::uint32_t first = 0; first < size; first += 8) {
    places.add(first, static_cast<std::uint8_t>(busy[first / 64] >> first % 64));
  }
  const auto objects = scene_.objects.view();
  const Object** end = list.objects.data();
  for (const std::size_t place : places) *end++ = &objects[members.item[place]];
  list.size = places.size;
  list.objects.pad(list.size);
  list.intents = intents_ + shares_[number].first_intent;
}

void BatchWalk::make_run(std::size_t number) {
  unusual_.size = 0;
  if (number >= shares_.size()) return;
  const std::uint32_t batch = shares_[number].batch;
  const jobs::Batch& members = scene_.index.batches[batch];
  const jobs::BatchSummary& summary = scene_.index.batches.summary(batch);
  const physics::IndexList& places = places_[number % places_.size()];
  physics::ObjectRun& run = runs_[number % runs_.size()];
  const auto objects = scene_.objects.view();
  const std::size_t size = run.size = places.size;
  std::size_t unusual = 0;
  for (std::size_t index = 0; index < size; ++index) {
    Object& object = objects[members.item[places.places[index]]];
    run.objects[index] = &object;
    run.shapes[index] = object.shape;
    const physics::CacheFlags flags = object.cache.flags;
    const bool is_usual =
        among(flags, {CacheFlag::by_gait, CacheFlag::inert, CacheFlag::leashed}) ==
        physics::CacheFlags{CacheFlag::by_gait, CacheFlag::inert};
    unusual_.places[unusual] = static_cast<std::uint8_t>(index);
    unusual += is_usual ? 0 : 1;
  }
  unusual_.size = unusual;
  run.objects.pad(size);
  run.shapes.pad(size);
  for (const std::size_t index : unusual_) {
    const Object& object = run[index];
    if (object.cache.flags.has(CacheFlag::by_sequence)) {
      const physics::Sequence& sequence = object.cache.animator->sequence;
      prefetch(&sequence);
      physics::prefetch_part(&sequence, sizeof sequence - 1, 1);  // it may straddle two lines
    }
    if (needs_managers(object)) physics::prefetch_cold_part(object);
  }

  if (scene_.has_had_rooms) {
    for (std::size_t index = 0; index < size; ++index) {
      run.plots[index] = &scene_.index.plots[members.item[places.places[index]]];
    }
    run.plots.pad(size);
    if (summary.levels.high != 0) {
      for (std::size_t index = 0; index < size; ++index) prefetch(run.plots[index]);
      prefetch(&members.levels, summary.size * sizeof(jobs::Levels));
    }
  }
  for (const auto* column : {&members.x, &members.y, &members.radius, &members.core}) {
    prefetch(column, summary.size * sizeof(std::int32_t));
  }
  prefetch(&members.rank, summary.size);
  prefetch(&members.pending);
  const physics::WorldGeometry::Block* block = home_of(batch).block;
  if (block != nullptr) prefetch(block->terrain);
}

void BatchWalk::ask_for_managers(std::size_t number) {
  const physics::ObjectRun& run = runs_[number % runs_.size()];
  for (const std::size_t index : unusual_) {
    const Object& object = run[index];
    if (!needs_managers(object)) continue;
    if (!object.cache.flags.has(CacheFlag::valid)) prefetch(object.agent, sizeof(physics::Agent));
    if (const physics::Extras* extras = object.extras_with(physics::Extra::leash)) {
      prefetch(&extras->constraint.used);
    }
  }
}

}  // namespace cellstep::detail

// Listing what is in a view. It equals `View::holds` on every resident object, but goes by the
// index's discs and cells, and reads only the objects that those leave in doubt.
#include "core/visibility/ring.hpp"
#include "core/visibility/views.hpp"
#include "queries/view.hpp"

namespace cellstep::detail {
namespace {

using Candidates = VisibilityScratch::Candidates;

/// Under the sky, a disc that is wholly within range settles the matter, unless it is indoors.
void add_those_in_range(Candidates& some, std::uint32_t size, const jobs::Disc& ring) {
  const RingTest test = test_ring(*some.batch, size, ring);
  some.doubtful = test.touching & (~test.inside | test.indoors) & ~some.possible;
  some.possible = some.possible | test.touching;
}

jobs::MemberBits members_in(const Pvs& pvs, const jobs::Batch& batch, std::uint32_t size) {
  jobs::MemberBits held{};
  for (std::uint32_t member = 0; member < size; ++member) {
    held[member / 64] |= std::uint64_t{pvs.holds(batch.tag[member])} << member % 64;
  }
  return held;
}

void list_candidates(const Scene& scene, const physics::View& view, VisibilityScratch& scratch) {
  // The objects are asked for all at once, so that their cache misses overlap.
  for (const Candidates& some : scratch.candidates) {
    jobs::for_each_bit(some.doubtful, [&](std::uint32_t place) {
      physics::prefetch(&scene.objects[some.batch->item[place]]);
    });
  }
  std::array<std::uint32_t, jobs::batch_capacity> keys;
  for (Candidates& some : scratch.candidates) {
    const jobs::Batch& batch = *some.batch;
    jobs::for_each_bit(some.doubtful, [&](std::uint32_t place) {
      const bool seen =
          view.sees_under_sky(scene.objects[batch.item[place]].position(), scene.geometry);
      some.possible[place / 64] ^= std::uint64_t{seen ? 0U : 1U} << place % 64;
    });
    if (scene.visibility.any_hidden()) {
      jobs::for_each_bit(jobs::MemberBits(some.possible), [&](std::uint32_t place) {
        if (scene.visibility.is_hidden(batch.item[place])) some.possible.clear(place);
      });
    }
    std::uint32_t* end = keys.data();
    jobs::for_each_bit(some.possible, [&](std::uint32_t place) { *end++ = batch.key[place]; });
    scratch.in_view.insert(scratch.in_view.end(), keys.data(), end);
  }
}

}  // namespace

bool look_round(const Scene& scene, CellId cell, ObserverCache& cache) {
  const RoomMap& rooms = scene.visibility.rooms;
  if (cell == cache.cell && cache.rooms_version == rooms.version()) return true;
  cache.pvs = physics::is_outdoor(cell) ? nullptr : rooms.find_pvs(cell);
  if (cache.pvs == nullptr && !physics::is_outdoor(cell)) {
    cache.rooms_version = 0;
    return false;
  }
  cache.cell = cell;
  cache.rooms_version = rooms.version();
  cache.levels = levels_around(scene.geometry, cell);
  cache.is_under_sky = scene.geometry.is_under_sky(cell);
  return true;
}

void list_in_view(const Scene& scene, const Body& observer, const ObserverCache& cache, float range,
                  VisibilityScratch& scratch) {
  scratch.in_view.clear();
  scratch.candidates.clear();
  if (!observer.is_resident()) return;

  const jobs::Batches& batches = scene.index.batches;
  const physics::View view{observer.position(), range};
  jobs::Disc ring = disc_about(view.from, range);
  ring.radius = static_cast<std::int32_t>(range * grid_steps);  // the members' discs have the slack
  jobs::Rect bounds = cache.pvs != nullptr ? cache.pvs->bounds() : jobs::Rect{};
  if (cache.is_under_sky) bounds.add(jobs::Rect::around(ring));
  batches.search_batches(bounds, cache.levels, [&](std::uint32_t batch) {
    const std::uint32_t size = batches.summary(batch).size;
    Candidates& some = scratch.candidates.emplace_back(Candidates{&batches[batch], {}, {}});
    if (cache.pvs != nullptr) some.possible = members_in(*cache.pvs, batches[batch], size);
    if (cache.is_under_sky) add_those_in_range(some, size, ring);
  });
  list_candidates(scene, view, scratch);
}

}  // namespace cellstep::detail

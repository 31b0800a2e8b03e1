// Listing what is in a view. It equals `View::holds` on every resident object, but outdoors that is
// asked only of those whose discs leave room for doubt.
#include "core/visibility/ring.hpp"
#include "core/visibility/views.hpp"
#include "queries/view.hpp"

namespace cellstep::detail {
namespace {

/// A disc that is wholly within range settles the matter, unless it is hidden or may be indoors.
VisibilityScratch::Candidates candidates_in_range(const Scene& scene, std::uint32_t number,
                                                  const jobs::Disc& ring) {
  const jobs::Batch& batch = scene.index.batches[number];
  const jobs::BatchSummary& summary = scene.index.batches.summary(number);
  const RingTest test = test_ring(batch, summary.size, ring);
  jobs::MemberBits odd{};
  if (const jobs::Rect rooms = scene.visibility.rooms.rooms_within(summary.bounds);
      rooms.overlaps(summary.bounds)) {
    odd = jobs::members_overlapping(batch, summary.size, rooms);
  }
  if (scene.visibility.any_hidden()) {
    jobs::for_each_bit(test.inside, [&](std::uint32_t place) {
      if (scene.visibility.is_hidden(batch.item[place])) odd[place / 64] |= 1ULL << place % 64;
    });
  }
  VisibilityScratch::Candidates some{&batch, test.touching, {}};
  for (std::size_t word = 0; word < odd.size(); ++word) {
    some.doubtful[word] = test.touching[word] & (~test.inside[word] | odd[word]);
  }
  return some;
}

void list_candidates(const Scene& scene, const physics::View& view, VisibilityScratch& scratch) {
  // The objects are asked for all at once, so that their cache misses overlap.
  for (const VisibilityScratch::Candidates& some : scratch.candidates) {
    jobs::for_each_bit(some.doubtful, [&](std::uint32_t place) {
      physics::prefetch(&scene.objects[some.batch->item[place]]);
    });
  }
  std::array<std::uint32_t, jobs::batch_capacity> keys;
  for (VisibilityScratch::Candidates& some : scratch.candidates) {
    const jobs::Batch& batch = *some.batch;
    jobs::for_each_bit(some.doubtful, [&](std::uint32_t place) {
      const bool seen = view.holds(scene.objects[batch.item[place]], scene.geometry);
      some.possible[place / 64] ^= std::uint64_t{seen ? 0U : 1U} << place % 64;
    });
    std::uint32_t* end = keys.data();
    jobs::for_each_bit(some.possible, [&](std::uint32_t place) { *end++ = batch.key[place]; });
    scratch.in_view.insert(scratch.in_view.end(), keys.data(), end);
  }
}

}  // namespace

bool list_in_view(const Scene& scene, const Body& observer, float range,
                  VisibilityScratch& scratch) {
  scratch.in_view.clear();
  scratch.candidates.clear();
  if (!observer.is_resident()) return true;
  const jobs::Batches& batches = scene.index.batches;
  physics::View view{observer.position(), range};
  jobs::Disc ring = disc_about(view.from, range);
  ring.radius = static_cast<std::int32_t>(range * grid_steps);  // the members' discs have the slack
  if (physics::is_outdoor(view.from.cell)) {
    batches.search_batches(jobs::Rect::around(ring), [&](std::uint32_t batch) {
      scratch.candidates.push_back(candidates_in_range(scene, batch, ring));
    });
  } else {
    const RoomMap::Pvs* pvs = scene.visibility.rooms.find_pvs(view.from.cell);
    if (pvs == nullptr) return false;
    view.rooms = pvs->rooms;
    jobs::Rect bounds = pvs->bounds;
    if (scene.geometry.is_under_sky(view.from.cell)) bounds.add(jobs::Rect::around(ring));
    batches.search_batches(bounds, [&](std::uint32_t batch) {
      const jobs::MemberBits near =
          jobs::members_overlapping(batches[batch], batches.summary(batch).size, bounds);
      scratch.candidates.push_back({&batches[batch], near, near});
    });
  }
  list_candidates(scene, view, scratch);
  return true;
}

}  // namespace cellstep::detail

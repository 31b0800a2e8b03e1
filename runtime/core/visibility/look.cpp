// Listing what is in a view. It equals `View::holds` on every resident object, but outdoors that is
// asked only of those whose discs leave room for doubt.
#include "core/visibility/ring.hpp"
#include "core/visibility/views.hpp"
#include "queries/view.hpp"

namespace cellstep::detail {
namespace {

/// A disc that is wholly within range settles the matter, unless it is hidden or may be indoors.
Spotter::Catch catch_in_range(const Scene& scene, std::uint32_t number, const jobs::Disc& ring) {
  const jobs::Batch& batch = scene.index.batches[number];
  const jobs::BatchSummary& summary = scene.index.batches.summary(number);
  const RingTest test = test_ring(batch, summary.size, ring);
  jobs::MemberBits odd{};
  if (const jobs::Rect rooms = scene.visibility.rooms.rooms_within(summary.bounds);
      rooms.meets(summary.bounds)) {
    odd = jobs::members_meeting(batch, summary.size, rooms);
  }
  if (scene.visibility.any_hidden()) {
    jobs::for_each_bit(test.inside, [&](std::uint32_t place) {
      if (scene.visibility.is_hidden(batch.item[place])) odd[place / 64] |= 1ULL << place % 64;
    });
  }
  Spotter::Catch caught{&batch, test.touching, {}};
  for (std::size_t word = 0; word < odd.size(); ++word) {
    caught.doubtful[word] = test.touching[word] & (~test.inside[word] | odd[word]);
  }
  return caught;
}

void list_catches(const Scene& scene, const physics::View& view, Spotter& spotter) {
  // The objects are asked for all at once, so that their cache misses overlap.
  for (const Spotter::Catch& caught : spotter.catches) {
    jobs::for_each_bit(caught.doubtful, [&](std::uint32_t place) {
      jobs::prefetch(&scene.objects[caught.batch->item[place]]);
    });
  }
  std::array<std::uint32_t, jobs::batch_capacity> keys;
  for (Spotter::Catch& caught : spotter.catches) {
    const jobs::Batch& batch = *caught.batch;
    jobs::for_each_bit(caught.doubtful, [&](std::uint32_t place) {
      const bool seen = view.holds(scene.objects[batch.item[place]], scene.atlas);
      caught.possible[place / 64] ^= std::uint64_t{seen ? 0U : 1U} << place % 64;
    });
    std::uint32_t* end = keys.data();
    jobs::for_each_bit(caught.possible, [&](std::uint32_t place) { *end++ = batch.key[place]; });
    spotter.in_view.insert(spotter.in_view.end(), keys.data(), end);
  }
}

}  // namespace

bool look(const Scene& scene, const Body& observer, float range, Spotter& spotter) {
  spotter.in_view.clear();
  spotter.catches.clear();
  if (!observer.is_resident()) return true;
  const jobs::Batches& batches = scene.index.batches;
  physics::View view{observer.position(), range};
  jobs::Disc ring = disc_about(view.from, range);
  ring.radius = static_cast<std::int32_t>(range * grid_steps);  // the members' discs have the slack
  if (physics::is_outdoor(view.from.cell)) {
    batches.search_batches(jobs::Rect::around(ring), [&](std::uint32_t batch) {
      spotter.catches.push_back(catch_in_range(scene, batch, ring));
    });
  } else {
    const RoomMap::Vista* vista = scene.visibility.rooms.find_vista(view.from.cell);
    if (vista == nullptr) return false;
    view.rooms = vista->rooms;
    jobs::Rect bounds = vista->bounds;
    if (scene.atlas.is_under_sky(view.from.cell)) bounds.add(jobs::Rect::around(ring));
    batches.search_batches(bounds, [&](std::uint32_t batch) {
      const jobs::MemberBits near =
          jobs::members_meeting(batches[batch], batches.summary(batch).size, bounds);
      spotter.catches.push_back({&batches[batch], near, near});
    });
  }
  list_catches(scene, view, spotter);
  return true;
}

}  // namespace cellstep::detail

#include <algorithm>
#include <tuple>

#include "core/tick/phases.hpp"
#include "core/visibility/views.hpp"

namespace cellstep::detail {

namespace {

void serve(Scene& scene, Lookout& lookout, Spotter& spotter, double now) {
  Object& observer = scene.objects[lookout.slot];
  if (lookout.fresh) lookout.range = observer.extras->observer->range;
  lookout.landblock = physics::landblock_of(observer.pose.cell);
  if (look(scene, observer, lookout.range, spotter)) {
    remember(scene, observer, lookout, scene.visibility.departures, now, spotter);
  } else {
    spotter.put_off.push_back(&lookout);
  }
}

}  // namespace

void find_sightings(Scene& scene, Crew& crew) {
  Visibility& visibility = scene.visibility;
  constexpr std::size_t lookouts_per_job = 32;
  visibility.sightings.clear();
  if (visibility.lookouts.empty()) return;
  visibility.prepare();
  visibility.rooms.survey(scene.atlas);
  visibility.spotters.resize(std::max(visibility.spotters.size(),
                                      crew.jobs_for(visibility.lookouts.size(), lookouts_per_job)));

  const double now = scene.clock.time();
  crew.fork_range(
      visibility.lookouts.size(), lookouts_per_job,
      [&](Job& job, std::size_t first, std::size_t last) {
        for (std::size_t index = first; index < last; ++index) {
          if (index + 1 < last) {
            const Lookout& next = visibility.lookouts[index + 1];
            jobs::prefetch(&scene.objects[next.slot]);
            jobs::prefetch(next.in_view.data(), next.in_view.size() * sizeof(std::uint32_t));
          }
          serve(scene, visibility.lookouts[index], visibility.spotters[job.number], now);
        }
      });
  for (Spotter& spotter : visibility.spotters) {
    for (Lookout* lookout : spotter.put_off) {
      visibility.rooms.add_vista(scene.atlas, scene.objects[lookout->slot].pose.cell);
      serve(scene, *lookout, spotter, now);
    }
    spotter.put_off.clear();
    visibility.sightings.insert(visibility.sightings.end(), spotter.sightings.begin(),
                                spotter.sightings.end());
    spotter.sightings.clear();
  }
  std::sort(visibility.sightings.begin(), visibility.sightings.end(),
            [](const Sighting& a, const Sighting& b) {
              return std::tie(a.observer, a.object, a.entered) <
                     std::tie(b.observer, b.object, b.entered);
            });
  visibility.departures.clear();
}

}  // namespace cellstep::detail

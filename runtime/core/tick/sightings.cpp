#include <algorithm>
#include <tuple>

#include "core/tick/phases.hpp"
#include "core/visibility/views.hpp"

namespace cellstep::detail {

namespace {

/// Fills the scratch's `in_view`, and for a selective observer its `in_sight`.
bool look(const Scene& scene, const Object& observer, const ObserverCache& cache,
          VisibilityScratch& scratch) {
  if (!list_in_view(scene, observer, cache.range, scratch)) return false;
  if (cache.is_selective) scratch.in_sight = scratch.in_view;
  return cache.keep_range == cache.range ||
         list_in_view(scene, observer, cache.keep_range, scratch);
}

void serve(Scene& scene, ObserverCache& cache, VisibilityScratch& scratch, double now) {
  Object& observer = scene.objects[cache.slot];
  if (cache.fresh) {
    const physics::Observer& settings = *observer.extras->observer;
    cache.range = settings.range;
    cache.keep_range = std::max(settings.range, settings.keep_range);
    cache.is_selective = cache.keep_range > cache.range || settings.ignored != Kinds{};
  }
  cache.landblock = physics::landblock_of(observer.pose.cell);
  if (look(scene, observer, cache, scratch)) {
    update_known_objects(scene, observer, cache, scene.visibility.despawned, now, scratch);
  } else {
    scratch.deferred.push_back(&cache);
  }
}

}  // namespace

void find_sightings(Scene& scene, JobRunner& runner) {
  Visibility& visibility = scene.visibility;
  constexpr std::size_t observers_per_job = 32;
  visibility.sightings.clear();
  if (visibility.observers.empty()) return;
  visibility.prepare();
  visibility.rooms.survey(scene.geometry);
  visibility.job_scratch.resize(
      std::max(visibility.job_scratch.size(),
               runner.jobs_for(visibility.observers.size(), observers_per_job)));

  const double now = scene.clock.time();
  runner.fork_range(
      visibility.observers.size(), observers_per_job,
      [&](Job& job, std::size_t first, std::size_t last) {
        for (std::size_t index = first; index < last; ++index) {
          if (index + 1 < last) {
            const ObserverCache& next = visibility.observers[index + 1];
            physics::prefetch(&scene.objects[next.slot]);
            physics::prefetch(next.in_view.data(), next.in_view.size() * sizeof(std::uint32_t));
          }
          serve(scene, visibility.observers[index], visibility.job_scratch[job.number], now);
        }
      });
  for (VisibilityScratch& scratch : visibility.job_scratch) {
    for (ObserverCache* cache : scratch.deferred) {
      visibility.rooms.add_pvs(scene.geometry, scene.objects[cache->slot].pose.cell);
      serve(scene, *cache, scratch, now);
    }
    scratch.deferred.clear();
    visibility.sightings.insert(visibility.sightings.end(), scratch.sightings.begin(),
                                scratch.sightings.end());
    scratch.sightings.clear();
  }
  std::sort(visibility.sightings.begin(), visibility.sightings.end(),
            [](const Sighting& a, const Sighting& b) {
              return std::tie(a.observer, a.object, a.entered) <
                     std::tie(b.observer, b.object, b.entered);
            });
  for (const Sighting& sighting : visibility.sightings) visibility.known_by.apply(sighting);
  visibility.despawned.clear();
}

}  // namespace cellstep::detail

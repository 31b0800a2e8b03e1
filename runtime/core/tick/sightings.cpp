#include <algorithm>
#include <tuple>

#include "core/tick/phases.hpp"
#include "core/visibility/views.hpp"
#include "jobs/pipeline.hpp"
#include "jobs/sort_by_id.hpp"

namespace cellstep::detail {

namespace {

/// Fills the scratch's `in_view`, and for a selective observer its `in_sight`.
void look(const Scene& scene, const Object& observer, const ObserverCache& cache,
          VisibilityScratch& scratch) {
  list_in_view(scene, observer, cache, cache.range, scratch);
  if (cache.is_selective) scratch.in_sight = scratch.in_view;
  if (cache.keep_range != cache.range) {
    list_in_view(scene, observer, cache, cache.keep_range, scratch);
  }
}

void serve(Scene& scene, ObserverCache& cache, std::size_t job, double now) {
  VisibilityScratch& scratch = scene.visibility.job_scratch[job];
  Object& observer = scene.objects[cache.slot];
  if (cache.fresh) {
    const physics::Observer& settings = *observer.extras->observer;
    cache.range = settings.range;
    cache.keep_range = std::max(settings.range, settings.keep_range);
    cache.is_selective = cache.keep_range > cache.range || settings.ignored != Kinds{};
  }
  if (observer.is_resident() && !look_round(scene, observer.pose.cell, cache)) {
    return scratch.deferred.push_back(&cache);
  }
  look(scene, observer, cache, scratch);
  const std::size_t first = scratch.sightings.size();
  update_known_objects(scene, observer, cache, now, scratch);

  const std::span own = std::span(scratch.sightings).subspan(first);
  if (own.empty()) return;
  const auto before = [](const Sighting& a, const Sighting& b) {
    return std::tie(a.object, a.entered) < std::tie(b.object, b.entered);
  };
  if (!std::ranges::is_sorted(own, before)) std::ranges::sort(own, before);
  scratch.runs.push_back({observer.id(), static_cast<std::uint32_t>(job), first, own.size()});
}

void serve_all(Scene& scene, std::span<ObserverCache> caches, std::size_t job, double now) {
  constexpr std::size_t lead = 1;
  jobs::pipeline(
      caches.size(), lead,
      [&](std::size_t n) {
        const ObserverCache& cache = caches[n];
        physics::prefetch(&scene.objects[cache.slot]);
        physics::prefetch(&scene.objects[cache.slot].presence);
        physics::prefetch(cache.in_view.data(), cache.in_view.size() * sizeof(std::uint32_t));
        physics::prefetch(cache.pvs);
        const jobs::Batches& batches = scene.index.batches;
        if (!batches.holds(cache.slot)) return;
        const std::uint32_t own = batches.batch_of(cache.slot);
        const std::size_t bytes = batches.summary(own).size * sizeof(std::uint32_t);
        physics::prefetch(&batches[own].key, bytes);
        physics::prefetch(&batches[own].tag, bytes);
      },
      [&](std::size_t n) { serve(scene, caches[n], job, now); });
}

/// Joins the jobs' sightings, by observer.
void join_sightings(Visibility& visibility, JobRunner& runner) {
  constexpr std::size_t copies_per_job = 16'384;
  jobs::Vector<SightingRun>& runs = visibility.runs;
  runs.clear();
  for (VisibilityScratch& scratch : visibility.job_scratch) {
    runs.insert(runs.end(), scratch.runs.begin(), scratch.runs.end());
    scratch.runs.clear();
  }
  jobs::sort_by_id(runs, visibility.spare_runs, [](const auto&, const auto&) { return false; });
  std::size_t total = 0;
  for (SightingRun& run : runs) run.place = std::exchange(total, total + run.count);
  fit_capacity(visibility.sightings, total, copies_per_job);
  visibility.sightings.resize(total);

  const std::size_t count = runner.jobs_for(total, copies_per_job);
  runner.fork(count, [&](Job& job) {
    for (std::size_t at = job.number; at < runs.size(); at += count) {
      const SightingRun& run = runs[at];
      std::copy_n(&visibility.job_scratch[run.job].sightings[run.first], run.count,
                  &visibility.sightings[run.place]);
    }
  });
  for (VisibilityScratch& scratch : visibility.job_scratch) {
    const std::size_t used = scratch.sightings.size();
    scratch.sightings.clear();
    fit_capacity(scratch.sightings, used, copies_per_job);
  }
}

}  // namespace

void find_sightings(Scene& scene, JobRunner& runner) {
  Visibility& visibility = scene.visibility;
  constexpr std::size_t observers_per_job = 32;
  visibility.sightings.clear();
  if (visibility.observers.empty()) return;
  visibility.prepare();
  visibility.job_scratch.resize(
      std::max(visibility.job_scratch.size(),
               runner.jobs_for(visibility.observers.size(), observers_per_job)));
  const double now = scene.clock.time();

  runner.fork_range(visibility.observers.size(), observers_per_job,
                    [&](Job& job, std::size_t first, std::size_t last) {
                      serve_all(scene, std::span(visibility.observers).subspan(first, last - first),
                                job.number, now);
                    });
  for (std::size_t job = 0; job < visibility.job_scratch.size(); ++job) {
    for (ObserverCache* cache : visibility.job_scratch[job].deferred) {
      visibility.rooms.add_pvs(scene.geometry, scene.objects[cache->slot].pose.cell);
      serve(scene, *cache, job, now);
    }
    visibility.job_scratch[job].deferred.clear();
  }

  join_sightings(visibility, runner);
  for (const Sighting& sighting : visibility.sightings) visibility.known_by.apply(sighting);
  visibility.departed.clear();
  visibility.returned.clear();
}

}  // namespace cellstep::detail

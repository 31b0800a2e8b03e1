#include "core/tick/phases.hpp"
#include "jobs/pipeline.hpp"
#include "step/step.hpp"

namespace cellstep::detail {
namespace {

std::span<const physics::Detector> detectors_of(const Object& object) {
  const physics::Extras* const extras = object.extras_with(physics::Extra::detectors);
  return extras != nullptr ? extras->detectors.list : std::span<const physics::Detector>{};
}

void watch_slots(Scene& scene, std::span<const Slot> due, const physics::RuleContext& context) {
  constexpr std::size_t lead = 4;
  ObjectStore& store = scene.objects;
  jobs::pipeline(
      due.size(), lead,
      [&](std::size_t n) {
        physics::prefetch(&store[due[n]].states);
        physics::prefetch(&store[due[n]].extras);
        physics::prefetch(&store[due[n]].last_target_check);
      },
      [&](std::size_t n) {
        const Object& object = store[due[n]];
        if (object.voyeurs) physics::prefetch(&object.reported_velocity);
        store.prefetch_voyeurs(due[n]);
        if (const physics::Extras* extras = object.extras_with(physics::Extra::detectors)) {
          physics::prefetch(&extras->detectors, sizeof(physics::Detectors));
        }
      },
      [&](std::size_t n) {
        for (const physics::Detector& detector : detectors_of(store[due[n]])) {
          physics::prefetch(&detector, sizeof detector);
        }
      },
      [&](std::size_t n) {
        for (const physics::Detector& detector : detectors_of(store[due[n]])) {
          physics::prefetch(detector.cells.data());
          physics::prefetch(detector.inside.data());
        }
      },
      [&](std::size_t n) {
        Object& object = store[due[n]];
        if (object.is(physics::State::awake)) physics::watch(object, context);
        scene.index.watches.set(due[n], physics::next_watch(object));
      });
}

}  // namespace

// Idle objects keep their checks, so this phase goes by a dense array of times, not by batches.
void watch_all(Scene& scene, JobRunner& runner) {
  constexpr std::size_t groups_per_job = 32;
  runner.next_moment();
  WatchTimes& watches = scene.index.watches;
  runner.fork_range(
      watches.groups(), groups_per_job, [&](Job& job, std::size_t first, std::size_t last) {
        jobs::Vector<Slot>& due = job.data.chosen;
        for (auto group = static_cast<Slot>(first); group < last; ++group) {
          const std::array bits{watches.due_in(group, job.context.clock.step_end)};
          jobs::for_each_bit(
              bits, [&](Slot place) { due.push_back(group * WatchTimes::group_size + place); });
        }
        watch_slots(scene, due, job.context);
        due.clear();
      });
}

}  // namespace cellstep::detail

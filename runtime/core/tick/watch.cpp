#include "core/tick/phases.hpp"
#include "motion/step.hpp"

namespace cellstep::detail {

// Idle objects keep their checks, so this phase goes by one dense array of times, not by batches.
void watch_all(Scene& scene, Crew& crew) {
  constexpr std::size_t slots_per_job = 2048;
  constexpr std::size_t lead = 4;
  crew.next_moment();
  double* const next_watch = scene.index.next_watch.data();
  crew.fork_range(scene.objects.slots(), slots_per_job,
                  [&](Job& job, std::size_t first, std::size_t last) {
                    jobs::Vector<Slot>& due = job.desk.chosen;
                    const double step_end = job.context.clock.step_end;
                    for (auto slot = static_cast<Slot>(first); slot < last; ++slot) {
                      if (next_watch[slot] <= step_end) due.push_back(slot);
                    }
                    const auto ahead = [&](std::size_t index) -> const Object& {
                      return scene.objects[due[std::min(index, due.size() - 1)]];
                    };
                    for (std::size_t index = 0; index < due.size(); ++index) {
                      jobs::prefetch(&ahead(index + 3 * lead), sizeof(Object));
                      const Object& sooner = ahead(index + 2 * lead);
                      jobs::prefetch(sooner.voyeurs.get());
                      if (sooner.agent != nullptr) jobs::prefetch(&sooner.agent->watcher);
                      if (const auto& voyeurs = ahead(index + lead).voyeurs) {
                        jobs::prefetch(voyeurs->first_address(), 2 * jobs::cache_line);
                      }
                      Object& object = scene.objects[due[index]];
                      if (object.is(physics::State::awake)) physics::watch(object, job.context);
                      next_watch[due[index]] = physics::next_watch(object);
                    }
                    due.clear();
                  });
}

}  // namespace cellstep::detail

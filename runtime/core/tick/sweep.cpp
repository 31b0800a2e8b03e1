#include <algorithm>

#include "core/tick/batch_walk.hpp"
#include "core/tick/phases.hpp"
#include "core/tick/sweeper.hpp"
#include "fast_path/cache_update.hpp"
#include "fast_path/manage_filter.hpp"

namespace cellstep::detail {
namespace {

/// Marks whom the manage phase must visit, now that the batch is in the cache.
void mark_for_manage(Scene& scene, BatchWalk& busy, Job& job) {
  const jobs::Batch& members = scene.index.batches[busy.share().batch];
  const auto mark = [&](std::uint32_t place) { scene.index.needs_manage[members.item[place]] = 1; };
  physics::IndexList needs_manage;
  physics::filter_for_manage(busy.run(), physics::stamp_of(job.context.clock.now), needs_manage);
  for (const std::size_t index : needs_manage) mark(busy.place(index));
  jobs::for_each_bit(job.data.scheduler.set_aside(), mark);
}

void resume_turns(Scene& scene, const Plan& plan, Job& job) {
  physics::ObjectRun none;
  Sweeper turns(scene, plan, job, none, 0);
  job.data.scheduler.resume(turns);
}

}  // namespace

void sweep_all(Scene& scene, Plan& plan, JobRunner& runner) {
  plan.reverse_if_large();
  runner.next_moment();
  runner.fork(plan.job_count(), [&](Job& job) {
    for (BatchWalk busy(scene, plan, job); busy.next();) {
      const auto [batch, first_intent] = busy.share();
      Sweeper turns(scene, plan, job, busy.run(), first_intent);
      job.data.scheduler.start(scene.index.batches, batch, first_intent, turns);
      mark_for_manage(scene, busy, job);
    }
    resume_turns(scene, plan, job);
  });
  const auto has_waiting = [](const JobData& data) { return data.scheduler.has_waiting(); };
  for (++runner.stats.sweep_rounds;
       std::any_of(runner.job_data.begin(), runner.job_data.end(), has_waiting);
       ++runner.stats.sweep_rounds) {
    runner.fork(plan.job_count(), [&](Job& job) { resume_turns(scene, plan, job); });
  }
}

}  // namespace cellstep::detail

#include <algorithm>

#include "core/tick/batch_walk.hpp"
#include "core/tick/phases.hpp"
#include "core/tick/sweeper.hpp"
#include "fast_path/cache_update.hpp"

namespace cellstep::detail {
namespace {

void start_turns(Scene& scene, const Plan& plan, Job& job) {
  for (BatchWalk busy(scene, plan, job, BatchWalk::Purpose::sweep); busy.next();) {
    const auto [batch, first_intent] = busy.share();
    Sweeper turns(scene, plan, job, busy.run(), first_intent);
    job.data.scheduler.start(scene.index.batches, batch, first_intent, turns);

    // The batch is in the cache now. A mover that was set aside is filtered once it has gone.
    const jobs::Batch& members = scene.index.batches[batch];
    const jobs::MemberBits set_aside = members.pending.load();
    if (set_aside.count() == busy.run().size) continue;
    for (const std::size_t index : turns.filter_for_manage()) {
      const std::uint32_t place = busy.place(index);
      if (!jobs::has_bit(set_aside, place)) scene.index.needs_manage[members.item[place]] = 1;
    }
  }
}

/// Runs a round for the movers that were set aside, and says whether there were any.
///
/// Few jobs share them, each with a run of neighbouring batches, since a mover waits only at the
/// edge of its job's part.
bool resume_turns(Scene& scene, const Plan& plan, JobRunner& runner, std::size_t grain) {
  constexpr std::size_t most_in_cache = 4096;
  std::size_t waiting = 0;
  for (const JobData& data : runner.job_data) waiting += data.scheduler.waiting();
  if (waiting == 0) return false;
  const std::size_t wanted =
      std::min(runner.jobs_for(waiting, grain),
               std::max<std::size_t>(runner.executor().worker_count(), waiting / most_in_cache));

  absl::InlinedVector<std::size_t, 65> starts{0};
  std::size_t so_far = 0;
  for (std::size_t number = 0; so_far < waiting; ++number) {
    so_far += runner.job_data[number].scheduler.waiting();
    if (so_far * wanted >= starts.size() * waiting || so_far == waiting)
      starts.push_back(number + 1);
  }
  runner.fork(starts.size() - 1, [&](Job& job) {
    jobs::PriorityScheduler& scheduler = runner.job_data[starts[job.number]].scheduler;
    for (std::size_t other = starts[job.number] + 1; other < starts[job.number + 1]; ++other) {
      scheduler.adopt(runner.job_data[other].scheduler);
    }
    LateSweeper turns(scene, plan, job);
    scheduler.resume(turns);
    turns.flush();
  });
  return true;
}

}  // namespace

void sweep_all(Scene& scene, Plan& plan, JobRunner& runner, std::size_t grain) {
  plan.reverse_if_large();
  runner.next_moment();
  runner.fork(plan.job_count(), [&](Job& job) { start_turns(scene, plan, job); });
  ++runner.stats.sweep_rounds;
  while (resume_turns(scene, plan, runner, grain)) ++runner.stats.sweep_rounds;
}

}  // namespace cellstep::detail

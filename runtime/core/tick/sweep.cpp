#include <algorithm>

#include "core/tick/phases.hpp"
#include "core/tick/sweep_prefetcher.hpp"
#include "core/tick/sweeper.hpp"
#include "jobs/pipeline.hpp"

namespace cellstep::detail {
namespace {

void start_turns(Scene& scene, const Plan& plan, Job& job) {
  const std::span<const Plan::Share> shares = plan.shares_of(job);
  Sweeper turns(scene, plan, job);
  SweepPrefetcher ahead(scene, plan, turns.upcoming);
  jobs::pipeline(
      shares.size(), 1, [&](std::size_t n) { ahead.ask_for_batch(shares[n]); },
      [&](std::size_t n) { ahead.ask_for_movers(shares[n]); },
      [&](std::size_t n) { ahead.ask_for_ground(shares[n]); },
      [&](std::size_t n) {
        job.data.scheduler.start(scene.index.batches, shares[n].batch, shares[n].first_intent,
                                 turns);
        turns.upcoming.fetch_all();
      });
  turns.flush();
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
    Sweeper turns(scene, plan, job);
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

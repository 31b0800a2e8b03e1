#include <algorithm>

#include "core/tick/batch_walk.hpp"
#include "core/tick/phases.hpp"
#include "core/tick/sweep_turns.hpp"
#include "fast_path/charting.hpp"
#include "fast_path/sieve.hpp"

namespace cellstep::detail {
namespace {

/// Marks whom the manage phase must visit, now that the batch is in the cache.
void mark_eventful(Scene& scene, BatchWalk& busy, Job& job) {
  const jobs::Batch& members = scene.index.batches[busy.share().batch];
  const auto mark = [&](std::uint32_t place) { scene.index.eventful[members.item[place]] = 1; };
  physics::Picks eventful;
  physics::pick_eventful(busy.run(), physics::stamp_of(job.context.clock.now), eventful);
  for (const std::size_t index : eventful) mark(busy.place(index));
  jobs::for_each_bit(job.desk.rounds.set_aside(), mark);
}

void resume_turns(Scene& scene, const Plan& plan, Job& job) {
  physics::ObjectRun none;
  SweepTurns turns(scene, plan, job, none, 0);
  job.desk.rounds.resume(turns);
}

}  // namespace

void sweep_all(Scene& scene, Plan& plan, Crew& crew) {
  plan.turn_around();
  crew.next_moment();
  crew.fork(plan.job_count(), [&](Job& job) {
    for (BatchWalk busy(scene, plan, job); busy.next();) {
      const auto [batch, first_ticket] = busy.share();
      SweepTurns turns(scene, plan, job, busy.run(), first_ticket);
      job.desk.rounds.start(scene.index.batches, batch, first_ticket, turns);
      mark_eventful(scene, busy, job);
    }
    resume_turns(scene, plan, job);
  });
  const auto has_waiting = [](const Desk& desk) { return desk.rounds.has_waiting(); };
  for (++crew.stats.sweep_rounds; std::any_of(crew.desks.begin(), crew.desks.end(), has_waiting);
       ++crew.stats.sweep_rounds) {
    crew.fork(plan.job_count(), [&](Job& job) { resume_turns(scene, plan, job); });
  }
}

}  // namespace cellstep::detail

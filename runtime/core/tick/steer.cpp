#include <cstddef>

#include "core/tick/batch_walk.hpp"
#include "core/tick/phases.hpp"

namespace cellstep::detail {
namespace {

static_assert(static_cast<jobs::Turn>(physics::SweepKind::done) == jobs::Turn::none &&
              static_cast<jobs::Turn>(physics::SweepKind::isolated) == jobs::Turn::isolated &&
              static_cast<jobs::Turn>(physics::SweepKind::general) == jobs::Turn::general);

CELLSTEP_FLATTEN void steer_batch(Scene& scene, BatchWalk& busy, Plan& plan, Job& job) {
  const std::uint32_t batch = busy.share().batch;
  const std::size_t count = busy.run().size;
  jobs::Batch& members = scene.index.batches[batch];
  const physics::SteerResult& steered = job.worker.walkers.steer(
      busy.run(), busy.home(), &plan.intents[busy.share().first_intent], job.context);
  for (std::size_t index = 0; index < count; ++index) {
    const std::uint32_t place = busy.place(index);
    members.set_disc(place, {steered.x[index], steered.y[index], steered.reach[index]},
                     steered.core[index]);
    members.set_turn(place, index, static_cast<jobs::Turn>(steered.sweep_kind[index]));
  }
  job.data.stepped += count;

  jobs::MemberBits migrants{};
  job.data.overhang = std::max(job.data.overhang, scene.index.batches.refresh(batch, migrants));
  jobs::for_each_bit(
      migrants, [&](std::uint32_t place) { job.data.migrants.push_back(members.item[place]); });
}

}  // namespace

void steer_all(Scene& scene, Plan& plan, JobRunner& runner) {
  runner.next_moment();
  runner.fork(plan.job_count(), [&](Job& job) {
    for (BatchWalk busy(scene, plan, job); busy.next();) {
      steer_batch(scene, busy, plan, job);
    }
  });
  for (const JobData& data : runner.job_data) scene.index.batches.widen_search(data.overhang);
}

}  // namespace cellstep::detail

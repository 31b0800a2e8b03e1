#include <cstddef>

#include "core/tick/batch_walk.hpp"
#include "core/tick/phases.hpp"

namespace cellstep::detail {
namespace {

static_assert(static_cast<jobs::Turn>(physics::Pace::done) == jobs::Turn::none &&
              static_cast<jobs::Turn>(physics::Pace::sure) == jobs::Turn::sure &&
              static_cast<jobs::Turn>(physics::Pace::unsure) == jobs::Turn::unsure);

CELLSTEP_FLATTEN void steer_batch(Scene& scene, BatchWalk& busy, Plan& plan, Job& job) {
  const std::uint32_t batch = busy.share().batch;
  const std::size_t count = busy.run().size;
  jobs::Batch& members = scene.index.batches[batch];
  const physics::Steered& steered = job.bench.walkers.steer(
      busy.run(), busy.home(), &plan.intents[busy.share().first_intent], job.context);
  for (std::size_t index = 0; index < count; ++index) {
    const std::uint32_t place = busy.place(index);
    members.set_disc(place, {steered.x[index], steered.y[index], steered.reach[index]},
                     steered.core[index]);
    members.set_turn(place, index, static_cast<jobs::Turn>(steered.pace[index]));
  }
  job.desk.stepped += count;

  jobs::MemberBits strays{};
  job.desk.overhang = std::max(job.desk.overhang, scene.index.batches.refresh(batch, strays));
  jobs::for_each_bit(strays,
                     [&](std::uint32_t place) { job.desk.strays.push_back(members.item[place]); });
}

}  // namespace

void steer_all(Scene& scene, Plan& plan, Crew& crew) {
  crew.next_moment();
  crew.fork(plan.job_count(), [&](Job& job) {
    for (BatchWalk busy(scene, plan, job); busy.next();) {
      steer_batch(scene, busy, plan, job);
    }
  });
  for (const Desk& desk : crew.desks) scene.index.batches.widen_search(desk.overhang);
}

}  // namespace cellstep::detail

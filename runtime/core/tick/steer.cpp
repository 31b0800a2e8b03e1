#include <cstddef>

#include "core/tick/batch_walk.hpp"
#include "core/tick/phases.hpp"

namespace cellstep::detail {
namespace {

static_assert(jobs::batch_capacity <= physics::WalkerTable::capacity);

CELLSTEP_FLATTEN void steer_batch(Scene& scene, const BatchWalk& busy, Plan& plan, Job& job) {
  const std::uint32_t batch = busy.share().batch;
  jobs::Batch& members = scene.index.batches[batch];
  const physics::ObjectRun run = busy.run();
  jobs::prefetch(&members, 4 * sizeof members.x);
  std::array<physics::Range, jobs::batch_capacity> ranges;
  job.bench.walkers.steer(run, ranges.data(), &plan.intents[busy.share().first_intent],
                          job.context);
  for (std::size_t index = 0; index < run.size; ++index) {
    const physics::Range& range = ranges[index];
    const std::uint32_t place = busy.place(index);
    members.set_disc(place, disc_about(run[index].position(), range.reach),
                     grid_radius(range.core));
    members.set_moving(place, range.moves);
  }
  job.desk.stepped += run.size;

  jobs::MemberBits strays{};
  job.desk.overhang = std::max(job.desk.overhang, scene.index.batches.refresh(batch, strays));
  jobs::for_each_bit(strays,
                     [&](std::uint32_t place) { job.desk.strays.push_back(members.item[place]); });
}

}  // namespace

void steer_all(Scene& scene, Plan& plan, Crew& crew) {
  crew.next_moment();
  crew.fork(plan.job_count(), [&](Job& job) {
    for (BatchWalk busy(scene, plan.shares_of(job), BatchWalk::Members::busy); busy.next();) {
      steer_batch(scene, busy, plan, job);
    }
  });
  for (const Desk& desk : crew.desks) scene.index.batches.widen_search(desk.overhang);
}

}  // namespace cellstep::detail

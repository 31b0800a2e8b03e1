#include <algorithm>

#include "core/commands/upkeep.hpp"
#include "core/tick/batch_walk.hpp"
#include "core/tick/phases.hpp"
#include "motion/manage_run.hpp"

namespace cellstep::detail {
namespace {

void manage_batch(Scene& scene, const BatchWalk& busy, Job& job) {
  const std::uint32_t batch = busy.share().batch;
  const jobs::Batch& members = scene.index.batches[batch];
  const physics::ObjectRun run = busy.run();
  std::array<physics::Managed, jobs::batch_capacity> notable;
  const std::size_t count = physics::manage_run(run, notable.data(), job.context);
  for (const physics::Managed& managed : std::span(notable).first(count)) {
    const std::uint32_t place = busy.place(managed.index);
    const Slot slot = members.item[place];
    if (managed.blips) job.desk.chosen.push_back(slot);
    scene.carry_children(run[managed.index]);
    if (!managed.idle) continue;
    scene.index.batches.mark_idle(batch, place);
    scene.index.stirred[slot] = 1;
  }
}

}  // namespace

void manage_all(Scene& scene, Plan& plan, Crew& crew) {
  plan.turn_around();
  crew.next_moment();
  crew.fork(plan.job_count(), [&](Job& job) {
    for (BatchWalk busy(scene, plan.shares_of(job), BatchWalk::Members::busy); busy.next();) {
      manage_batch(scene, busy, job);
    }
  });
}

void finish_step(Scene& scene, Crew& crew) {
  jobs::Vector<Slot>& blips = crew.desks[0].chosen;
  for (Desk& desk : crew.desks) {
    for (const Slot slot : desk.strays) {
      scene.index.batches.refile(slot, sweep_key(scene.objects[slot].id()));
    }
    desk.strays.clear();
  }
  for (Desk& desk : crew.desks) {
    for (const Slot slot : desk.lost) scene.settle(slot, true);
    desk.lost.clear();
    if (&desk.chosen == &blips) continue;
    blips.insert(blips.end(), desk.chosen.begin(), desk.chosen.end());
    desk.chosen.clear();
  }
  std::sort(blips.begin(), blips.end(),
            [&](Slot a, Slot b) { return scene.objects[a].id() < scene.objects[b].id(); });
  const physics::Context context = scene.context_at(crew.clock.now);
  for (const Slot slot : blips) blip(scene, slot, context);
  blips.clear();
}

}  // namespace cellstep::detail

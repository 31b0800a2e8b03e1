#include <algorithm>

#include "core/commands/upkeep.hpp"
#include "core/tick/phases.hpp"
#include "motion/step.hpp"

namespace cellstep::detail {
namespace {

void manage_batch(Scene& scene, std::uint32_t batch, Job& job) {
  jobs::Batch& members = scene.index.batches[batch];
  const BusyMembers busy(scene, batch);
  busy.for_each(sizeof(physics::Agent), [&](std::size_t index, Object& object) {
    const std::uint32_t place = busy.places[index];
    const Slot slot = members.item[place];
    if (object.is(physics::State::awake) && physics::manage(object, job.context)) {
      job.desk.chosen.push_back(slot);
    }
    if (object.extras) scene.carry_children(object);
    if (!physics::is_idle(object)) return;
    members.busy[place] = false;
    --scene.index.batches.summary(batch).busy;
    scene.index.busy[slot] = 0;
    scene.index.stirred[slot] = 1;
  });
}

}  // namespace

void manage_all(Scene& scene, const Plan& plan, Crew& crew) {
  crew.next_moment();
  crew.fork(plan.job_count(), [&](Job& job) {
    for (const Plan::Share& share : plan.shares_of(job)) manage_batch(scene, share.batch, job);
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

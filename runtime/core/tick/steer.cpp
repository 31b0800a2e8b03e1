#include <cstddef>

#include "core/tick/phases.hpp"

namespace cellstep::detail {
namespace {

static_assert(jobs::batch_capacity <= physics::WalkerColumns::capacity);

void steer_batch(Scene& scene, std::uint32_t batch, physics::Intent* intent, Job& job) {
  constexpr std::size_t steering_bytes = offsetof(physics::Agent, move);
  jobs::Batch& members = scene.index.batches[batch];
  physics::Walkers& walkers = job.bench.walkers;
  const BusyMembers busy(scene, batch);
  walkers.clear();
  busy.for_each(steering_bytes,
                [&](std::size_t /*index*/, Object& object) { walkers.add(object, job.context); });
  walkers.advance(scene.atlas);
  for (std::size_t index = 0; index < busy.size; ++index) {
    const auto [reach, takes_turn] = walkers.finish(index, *intent, job.context);
    members.set_disc(busy.places[index], disc_about(busy.objects[index]->position(), reach));
    members.pending[busy.places[index]].store(takes_turn, std::memory_order_relaxed);
    intent += takes_turn ? 1 : 0;
  }
  job.desk.stepped += busy.size;

  jobs::MemberBits strays{};
  job.desk.overhang = std::max(job.desk.overhang, scene.index.batches.refresh(batch, strays));
  jobs::for_each_bit(strays,
                     [&](std::uint32_t place) { job.desk.strays.push_back(members.item[place]); });
}

}  // namespace

void steer_all(Scene& scene, Plan& plan, Crew& crew) {
  crew.next_moment();
  crew.fork(plan.job_count(), [&](Job& job) {
    for (const Plan::Share& share : plan.shares_of(job)) {
      steer_batch(scene, share.batch, &plan.intents[share.first_intent], job);
    }
  });
  for (const Desk& desk : crew.desks) scene.index.batches.widen_search(desk.overhang);
}

}  // namespace cellstep::detail

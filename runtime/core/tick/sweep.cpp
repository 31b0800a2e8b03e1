#include <algorithm>

#include "core/tick/phases.hpp"
#include "motion/step.hpp"

namespace cellstep::detail {
namespace {

/// Takes one object's turn: on open ground if it can, else by the general sweep.
class SweepTurn {
 public:
  SweepTurn(Scene& scene, const Plan& plan, Job& job) : scene_(scene), plan_(plan), job_(job) {}

  void operator()(std::uint32_t ticket, Slot slot, std::span<const Slot> neighbours) const {
    Object& object = scene_.objects[slot];
    const physics::Intent& intent = plan_.intents[ticket];
    float covered = 0;
    if (intent.on_open_ground && is_clear(object, intent, neighbours) &&
        physics::walk_open_ground(object, intent, job_.context, covered)) {
      ++job_.desk.swept;
    } else {
      covered = sweep_fully(object, intent, neighbours);
      if (!object.is_resident()) job_.desk.lost.push_back(slot);
    }
    job_.desk.path_micrometres +=
        static_cast<std::uint64_t>(static_cast<std::int64_t>(covered * 1e6F));
    if (object.extras) scene_.carry_children(object);
  }

 private:
  [[nodiscard]] bool is_clear(const Object& object, const physics::Intent& intent,
                              std::span<const Slot> neighbours) const {
    const float extent = object.extent(intent.rotation);
    return std::none_of(neighbours.begin(), neighbours.end(), [&](Slot other) {
      return physics::is_in_the_way(scene_.objects[other], object.pose.cell, intent.landing,
                                    extent);
    });
  }

  float sweep_fully(Object& object, const physics::Intent& intent,
                    std::span<const Slot> neighbours) const {
    const Pose wanted{object.pose.cell, intent.origin, intent.rotation};
    std::vector<const Body*>& nearby = job_.bench.nearby;
    nearby.clear();
    for (const Slot other : neighbours) nearby.push_back(&scene_.objects[other]);
    if (physics::needs_sweep(object, wanted)) {
      ++job_.desk.swept;
      ++job_.desk.swept_fully;
    }
    return physics::move(object, wanted, nearby, job_.context);
  }

  Scene& scene_;
  const Plan& plan_;
  Job& job_;
};

void prefetch_movers(const Scene& scene, std::uint32_t batch) {
  const jobs::Batch& members = scene.index.batches[batch];
  for (std::uint32_t place = 0; place < scene.index.batches.summary(batch).size; ++place) {
    if (members.busy[place]) jobs::prefetch(&scene.objects[members.item[place]], sizeof(Object));
  }
}

}  // namespace

void sweep_all(Scene& scene, const Plan& plan, Crew& crew) {
  crew.next_moment();
  crew.fork(plan.job_count(), [&](Job& job) {
    const SweepTurn turn(scene, plan, job);
    for (const Plan::Share& share : plan.shares_of(job)) {
      prefetch_movers(scene, share.batch);
      job.desk.rounds.start(scene.index.batches, share.batch, share.first_intent, turn);
    }
    job.desk.rounds.resume(turn);
  });
  const auto has_waiting = [](const Desk& desk) { return desk.rounds.has_waiting(); };
  for (++crew.stats.sweep_rounds; std::any_of(crew.desks.begin(), crew.desks.end(), has_waiting);
       ++crew.stats.sweep_rounds) {
    crew.fork(plan.job_count(),
              [&](Job& job) { job.desk.rounds.resume(SweepTurn(scene, plan, job)); });
  }
}

}  // namespace cellstep::detail

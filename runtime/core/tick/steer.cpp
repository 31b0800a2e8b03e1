#include <cstddef>

#include "core/tick/batch_walk.hpp"
#include "core/tick/phases.hpp"

namespace cellstep::detail {
namespace {

/// Renews the levels of a batch's climbers, and marks those that have left its region.
CELLSTEP_OUT_OF_LINE void renew_levels(Scene& scene, BatchWalk& busy,
                                       const physics::SteerResult& steered,
                                       jobs::MemberBits& migrants) {
  using physics::operator-;
  for (const std::size_t index : steered.climbers) {
    const Object& object = busy.run()[index];
    const float length = physics::length(steered.intents[index].origin - object.pose.origin);
    const bool strides = object.cache.flags.has(physics::CacheFlag::strides);
    if (!scene.index.batches.set_levels(busy.share().batch, busy.place(index),
                                        levels_of(scene.geometry, object, length, strides))) {
      migrants.set(busy.place(index));
    }
  }
}

CELLSTEP_FLATTEN void steer_batch(Scene& scene, BatchWalk& busy, Plan& plan, Job& job) {
  const std::uint32_t batch = busy.share().batch;
  const std::size_t count = busy.run().size;
  jobs::Batch& members = scene.index.batches[batch];
  const physics::SteerResult& steered = job.worker.walkers.steer(
      busy.run(), busy.home(), &plan.intents[busy.share().first_intent], job.context);
  alignas(jobs::cache_line) jobs::Batch::Column<physics::SweepKind> kinds{};
  for (std::size_t index = 0; index < count; ++index) {
    const std::uint32_t place = busy.place(index);
    members.set_disc(place, {steered.x[index], steered.y[index], steered.reach[index]},
                     steered.core[index]);
    members.rank[place] = static_cast<std::uint8_t>(index);
    kinds[place] = static_cast<physics::SweepKind>(steered.sweep_kind[index]);
  }
  const jobs::BatchSummary& summary = scene.index.batches.summary(batch);
  const jobs::MemberBits isolated =
      jobs::bits_of(kinds, summary.size, physics::SweepKind::isolated);
  members.set_movers(isolated | jobs::bits_of(kinds, summary.size, physics::SweepKind::general),
                     isolated);
  for (const std::size_t index : steered.needs_manage) {
    scene.index.needs_manage[members.item[busy.place(index)]] = 1;
  }
  job.data.stepped += count;

  jobs::MemberBits migrants{};
  if (summary.levels.high != 0) renew_levels(scene, busy, steered, migrants);
  job.data.overhang = std::max(job.data.overhang, scene.index.batches.refresh(batch, migrants));
  jobs::for_each_bit(
      migrants, [&](std::uint32_t place) { job.data.migrants.push_back(members.item[place]); });
}

}  // namespace

void steer_all(Scene& scene, Plan& plan, JobRunner& runner) {
  if (scene.has_had_rooms) scene.index.plots.resize(scene.objects.slots());
  runner.next_moment();
  runner.fork(plan.job_count(), [&](Job& job) {
    for (BatchWalk busy(scene, plan, job); busy.next();) {
      steer_batch(scene, busy, plan, job);
    }
  });
  for (JobData& data : runner.job_data) {
    scene.index.batches.widen_search(std::exchange(data.overhang, 0));
  }
  scene.index.batches.narrow_search();
}

}  // namespace cellstep::detail

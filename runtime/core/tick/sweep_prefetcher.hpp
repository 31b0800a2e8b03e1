#pragma once

#include "core/tick/plan.hpp"
#include "core/tick/prefetch_queue.hpp"

namespace cellstep::detail {

/// Asks for what the sweep of a batch will read, in three stages. Each reads what the one before
/// asked for, so they run one batch apart.
class SweepPrefetcher {
 public:
  SweepPrefetcher(const Scene& scene, const Plan& plan, PrefetchQueue& queue)
      : scene_(scene), intents_(plan.intents.data()), queue_(queue) {}

  void ask_for_batch(const Plan::Share& share);
  void ask_for_movers(const Plan::Share& share);
  void ask_for_ground(const Plan::Share& share);

 private:
  [[nodiscard]] const physics::WorldGeometry::Block* block_of(const Plan::Share& share) const;

  const Scene& scene_;
  const physics::Intent* intents_;
  PrefetchQueue& queue_;
};

}  // namespace cellstep::detail

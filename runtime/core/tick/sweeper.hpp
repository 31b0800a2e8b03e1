#pragma once

#include <cstdint>
#include <span>

#include "core/tick/plan.hpp"
#include "core/tick/prefetch_queue.hpp"
#include "fast_path/object_run.hpp"

namespace cellstep::detail {

/// Sweeps objects for `jobs::PriorityScheduler`, which says what each function means: by
/// a fast path where one applies, else by the general sweep.
class Sweeper {
 public:
  using Slots = std::span<const Slot>;

  Sweeper(Scene& scene, const Plan& plan, Job& job)
      : scene_(scene), objects_(scene.objects.view()), intents_(plan.intents.data()), job_(job) {}

  void prefetch_obstacle(Slot slot, bool is_likely_met) const {
    physics::prefetch(&objects_[slot]);
    if (is_likely_met) physics::prefetch(&objects_[slot].handle);
  }
  void prefetch(const jobs::Mover& mover) const {
    physics::prefetch(&objects_[mover.item()], sizeof(Object));
    physics::prefetch(&intents_[mover.intent_index], sizeof(physics::Intent));
  }
  void sweep_isolated(std::span<const jobs::Mover> movers);
  bool sweep_in_core(const jobs::Mover& mover, Slots others);
  bool sweep_full(const jobs::Mover& mover, Slots others);

  /// Marks for the manage phase those that did not go as planned, if they need it.
  void flush();

  /// For the next batches. Each sweep fetches about as many lines as arrive while it runs.
  PrefetchQueue upcoming;

 private:
  /// What a fast path did: the distance that it covered, which is negative if it gave up.
  struct Walk {
    float covered = -1;
    physics::CacheFlags place{};
  };

  [[nodiscard]] bool is_clear(const Object& object, const physics::Intent& intent,
                              Slots others) const;
  Walk walk_unplanned(Slot slot, const Pose& wanted, Slots others);
  Walk walk_among(Slot slot, const physics::Intent& intent, Slots others);
  std::span<const Body* const> bodies(Slots slots);
  void finish(const jobs::Mover& mover, Object& object, CellId from,
              physics::CacheFlags place = {});
  void filter_later(Slot slot);
  void count(float covered);

  Scene& scene_;
  jobs::Pool<Object>::View objects_;
  const physics::Intent* intents_;
  Job& job_;
  physics::ObjectRun unfiltered_;
  std::array<Slot, physics::max_run_size> unfiltered_slots_;
};

}  // namespace cellstep::detail

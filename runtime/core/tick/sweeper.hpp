#pragma once

#include <cstdint>
#include <span>

#include "core/tick/plan.hpp"
#include "fast_path/object_run.hpp"

namespace cellstep::detail {

/// Sweeps objects for `jobs::PriorityScheduler`, which says what each function means: by
/// a fast path where one applies, else by the general sweep.
class Sweeper {
 public:
  using Slots = std::span<const Slot>;

  /// `run` is that of the batch in hand, and its first object has `first_intent`.
  Sweeper(Scene& scene, const Plan& plan, Job& job, physics::ObjectRun& run,
          std::uint32_t first_intent)
      : scene_(scene),
        intents_(plan.intents.data()),
        job_(job),
        run_(run),
        first_intent_(first_intent) {}

  void prefetch(const jobs::Mover& mover);
  void sweep_isolated(std::span<const std::uint32_t> intent_indexes);
  bool sweep_in_core(const jobs::Mover& mover, Slots others);
  bool sweep_full(const jobs::Mover& mover, Slots others);

  /// The places in the run of those that the manage phase must visit.
  physics::IndexList filter_for_manage();

 private:
  /// What a fast path did: the distance that it covered, which is negative if it gave up.
  struct Walk {
    float covered = -1;
    physics::CacheFlags place{};
  };

  [[nodiscard]] bool is_clear(const Object& object, const physics::Intent& intent,
                              Slots others) const;
  Walk walk_indoors(Slot slot, const Pose& wanted, Slots others);
  Walk walk_among(Slot slot, const physics::Intent& intent, Slots others);
  std::span<const Body* const> bodies(Slots slots);
  void finish(const jobs::Mover& mover, Object& object, CellId from,
              physics::CacheFlags place = {});
  void count(float covered);

  Scene& scene_;
  const physics::Intent* intents_;
  Job& job_;
  physics::ObjectRun& run_;
  std::uint32_t first_intent_;
};

/// The same for movers that were set aside. It collects them into runs of its own, to filter them.
class LateSweeper {
 public:
  LateSweeper(Scene& scene, const Plan& plan, Job& job)
      : scene_(scene), intents_(plan.intents.data()), sweeper_(scene, plan, job, run_, 0) {}

  void prefetch(const jobs::Mover& mover) {
    scene_.objects.prefetch_object(mover.item());
    physics::prefetch(&intents_[mover.intent_index], sizeof(physics::Intent));
  }
  bool sweep_in_core(const jobs::Mover& mover, Sweeper::Slots others);
  bool sweep_full(const jobs::Mover& mover, Sweeper::Slots others);

  /// Marks those that have gone for the manage phase, if they need it.
  void flush();

 private:
  void add(Slot slot);

  Scene& scene_;
  const physics::Intent* intents_;
  physics::ObjectRun run_;
  std::array<Slot, physics::max_run_size> slots_;
  Sweeper sweeper_;
};

}  // namespace cellstep::detail

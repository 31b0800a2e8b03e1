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

  void prefetch(std::uint32_t intent_index);
  void sweep_isolated(std::span<const std::uint32_t> intent_indexes);
  bool sweep_in_core(std::uint32_t intent_index, Slot slot, Slots others);
  bool sweep_full(std::uint32_t intent_index, Slot slot, Slots others);

 private:
  [[nodiscard]] bool is_clear(const Object& object, const physics::Intent& intent,
                              Slots others) const;
  bool walk(Object& object, const physics::Intent& intent, Slots others);
  std::span<const Body* const> bodies(Slots slots);
  void finish(Object& object, CellId from, physics::CacheFlags shadows = {});
  void count(float covered);

  Scene& scene_;
  const physics::Intent* intents_;
  Job& job_;
  physics::ObjectRun& run_;
  std::uint32_t first_intent_;
};

}  // namespace cellstep::detail

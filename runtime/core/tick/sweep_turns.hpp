#pragma once

#include <cstdint>
#include <span>

#include "core/tick/plan.hpp"
#include "fast_path/object_run.hpp"

namespace cellstep::detail {

/// Takes the objects' turns for `jobs::Rounds`, which says what each function means: by a fast path
/// where one applies, else by the general sweep.
class SweepTurns {
 public:
  using Slots = std::span<const Slot>;

  /// `run` is that of the batch in hand, and its first object has `first_ticket`.
  SweepTurns(Scene& scene, const Plan& plan, Job& job, physics::ObjectRun& run,
             std::uint32_t first_ticket)
      : scene_(scene),
        intents_(plan.intents.data()),
        job_(job),
        run_(run),
        first_ticket_(first_ticket) {}

  void expect(std::uint32_t ticket);
  void sure(std::span<const std::uint32_t> tickets);
  bool beside(std::uint32_t ticket, Slot slot, Slots others);
  bool among(std::uint32_t ticket, Slot slot, Slots others);

 private:
  [[nodiscard]] bool is_clear(const Object& object, const physics::Intent& intent,
                              Slots others) const;
  bool walk(Object& object, const physics::Intent& intent, Slots others);
  std::span<const Body* const> bodies(Slots slots);
  void finish(Object& object, CellId from, physics::Traits shadows = {});
  void count(float covered);

  Scene& scene_;
  const physics::Intent* intents_;
  Job& job_;
  physics::ObjectRun& run_;
  std::uint32_t first_ticket_;
};

}  // namespace cellstep::detail

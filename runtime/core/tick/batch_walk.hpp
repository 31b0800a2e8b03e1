#pragma once

#include <span>

#include "core/tick/plan.hpp"
#include "fast_path/object_run.hpp"

namespace cellstep::detail {

static_assert(jobs::batch_capacity <= physics::max_run_size);

/// Goes through a job's batches, making a run of the busy members of each.
class BatchWalk {
 public:
  BatchWalk(Scene& scene, const Plan& plan, const Job& job);

  /// Moves to the next batch, or the first. False when there is none.
  bool next();

  [[nodiscard]] const Plan::Share& share() const { return shares_[next_ - 1]; }
  /// Where in its batch the run's `index`th object is.
  [[nodiscard]] std::uint32_t place(std::size_t index) const { return places_.places[index]; }
  [[nodiscard]] physics::ObjectRun& run() { return run_; }
  [[nodiscard]] physics::HomeBlock home() const { return home_of(share().batch); }

 private:
  void list_busy(std::uint32_t batch, physics::IndexList& places) const;
  [[nodiscard]] physics::HomeBlock home_of(std::uint32_t batch) const;
  void list_upcoming();
  void fetch_columns();

  Scene& scene_;
  std::span<const Plan::Share> shares_;
  const physics::Intent* intents_;
  bool needs_plots_;
  std::size_t next_ = 0;
  physics::ObjectRun run_;
  physics::IndexList places_;
};

}  // namespace cellstep::detail

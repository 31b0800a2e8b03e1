#pragma once

#include <span>

#include "core/tick/plan.hpp"
#include "fast_path/object_run.hpp"

namespace cellstep::detail {

static_assert(jobs::batch_capacity <= physics::max_run_size);

/// Goes through a job's batches, making a run of the busy members of each for steering.
///
/// Reaching a manager misses the cache four times in a row: for the batch, the object, its colder
/// half and the manager. So the walk works on four batches at once, one at each of those stages.
class BatchWalk {
 public:
  BatchWalk(Scene& scene, const Plan& plan, const Job& job);

  /// Moves to the next batch, or the first. False when there is none.
  bool next();

  [[nodiscard]] const Plan::Share& share() const { return shares_[next_ - 1]; }
  /// Where in its batch the run's `index`th object is.
  [[nodiscard]] std::uint32_t place(std::size_t index) const {
    return places_[(next_ - 1) % places_.size()].places[index];
  }
  [[nodiscard]] physics::ObjectRun& run() { return runs_[(next_ - 1) % runs_.size()]; }
  [[nodiscard]] physics::HomeBlock home() const { return home_of(share().batch); }

 private:
  [[nodiscard]] physics::HomeBlock home_of(std::uint32_t batch) const;

  // The stages, in order. Each takes the number of a share, and does nothing if there is none.
  void ask_for_columns(std::size_t number) const;
  void ask_for_objects(std::size_t number, physics::PrefetchList& list);
  void make_run(std::size_t number);
  void ask_for_managers(std::size_t number);

  Scene& scene_;
  std::span<const Plan::Share> shares_;
  const physics::Intent* intents_;
  std::size_t next_ = 0;
  std::array<physics::IndexList, 4> places_;
  std::array<physics::ObjectRun, 2> runs_;
  physics::IndexList unusual_;  // of the last run that was made: those that need their managers
};

}  // namespace cellstep::detail

#pragma once

#include <cstdint>
#include <span>

#include "core/tick/job_runner.hpp"

namespace cellstep::detail {

/// One step's busy batches, shared out among jobs so that each has about as many busy objects.
/// While they fit the threads' caches, a job sweeps the batches that it steered.
class Plan {
 public:
  struct Share {
    std::uint32_t batch;
    std::uint32_t first_intent;
  };

  /// `grain` is the fewest objects that are worth a job, and `max_in_cache` the most that a
  /// thread's cache holds.
  void make(jobs::Batches& batches, const JobRunner& runner, std::size_t grain,
            std::size_t max_in_cache);

  /// In a world that outgrows those, makes the sweep begin where steering ended, with what the
  /// shared cache still has.
  void reverse_if_large();

  [[nodiscard]] std::size_t job_count() const { return ends_.size(); }
  [[nodiscard]] std::span<const Share> shares() const { return shares_; }
  [[nodiscard]] std::span<const Share> shares_of(const Job& job) const {
    const std::size_t first = job.number == 0 ? 0 : ends_[job.number - 1];
    return shares().subspan(first, ends_[job.number] - first);
  }
  [[nodiscard]] std::size_t bytes() const { return jobs::capacity_bytes(shares_, ends_, intents); }

  jobs::Vector<physics::Intent> intents;

 private:
  jobs::Vector<Share> shares_;
  jobs::Vector<std::size_t> ends_;
  bool is_large_ = false;
};

}  // namespace cellstep::detail

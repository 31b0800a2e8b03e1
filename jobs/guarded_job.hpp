#pragma once

#include <atomic>
#include <cstddef>
#include <exception>

#include "jobs/executor.hpp"
#include "jobs/float_mode.hpp"

namespace cellstep::jobs {

/// The job of one `run`, which keeps the first exception for the caller instead of throwing it.
class GuardedJob {
 public:
  explicit GuardedJob(JobRef job) : job_(job) {}

  void operator()(std::size_t job, unsigned worker) noexcept {
    try {
      job_(job, worker);
    } catch (...) {
      if (!failed_.exchange(true, std::memory_order_relaxed)) error_ = std::current_exception();
    }
  }

  /// Runs jobs `worker`, `worker + workers` and so on, on this thread.
  void deal(std::size_t job_count, unsigned worker, unsigned workers) noexcept {
    const DefaultFloatMode float_mode;
    for (std::size_t job = worker; job < job_count; job += workers) (*this)(job, worker);
  }

  /// Throws the exception that was kept, if there is one. Call it after the join.
  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  JobRef job_;
  std::atomic<bool> failed_{false};
  std::exception_ptr error_;
};

}  // namespace cellstep::jobs

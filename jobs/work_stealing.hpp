#pragma once

#include <array>
#include <atomic>

#include "guarded_job.hpp"
#include "jobs/memory.hpp"

namespace cellstep::jobs {

/// Cuts the jobs of a run into one contiguous share for each worker. A worker goes through its own
/// share and then steals from the others, so a job tends to meet the same cache in every tick.
class Shares {
 public:
  Shares(std::size_t job_count, unsigned workers) : workers_(workers) {
    for (unsigned worker = 0; worker < workers; ++worker) {
      shares_[worker] = {job_count * worker / workers, job_count * (worker + 1) / workers};
    }
  }

  void work(unsigned worker, GuardedJob& job) {
    const DefaultFloatMode float_mode;
    for (unsigned i = 0; i < workers_; ++i) {
      Share& share = shares_[(worker + i) % workers_];
      const std::atomic_ref next(share.next);
      while (next.load(std::memory_order_relaxed) < share.end) {
        const std::size_t claimed = next.fetch_add(1, std::memory_order_relaxed);
        if (claimed < share.end) job(claimed, worker);
      }
    }
  }

 private:
  struct alignas(cache_line) Share {
    std::size_t next;  // not a std::atomic, whose constructor would clear every unused share
    std::size_t end;
  };

  unsigned workers_;
  std::array<Share, max_workers> shares_;
};

}  // namespace cellstep::jobs

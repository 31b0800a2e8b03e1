// The working memory of batched queries. None of it is state.
#pragma once

#include <cstdint>
#include <list>
#include <mutex>
#include <vector>

#include "common/working_memory.hpp"
#include "jobs/memory.hpp"
#include "queries/searcher.hpp"

namespace cellstep::detail {

/// What one call works in.
struct QueryBuffers {
  struct alignas(jobs::cache_line) Job {
    physics::SearchScratch scratch;
    std::vector<Nearby> found;  ///< its lists, end to end
    std::size_t first_bad = 0;  ///< the lowest index of a bad query, or else the number of queries
  };

  jobs::Vector<std::uint32_t> order;  ///< the queries' indexes, with neighbours together
  jobs::Vector<std::uint32_t> half_sorted;
  jobs::Vector<LandblockId> landblocks;  ///< by index
  jobs::Vector<Job> by_job;              ///< never shrunk
};

/// Lends buffers, so that calls which overlap have their own and later calls allocate nothing.
class QueryBufferPool {
 public:
  class Loan {
   public:
    explicit Loan(QueryBufferPool& pool) : pool_(pool) {
      const std::lock_guard lock(pool.mutex_);
      if (pool.idle_.empty()) pool.idle_.emplace_back();
      held_.splice(held_.begin(), pool.idle_, pool.idle_.begin());
    }
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() {
      for (QueryBuffers::Job& job : buffers().by_job) release_if_large(job.found, kept_per_job);
      const std::lock_guard lock(pool_.mutex_);
      pool_.idle_.splice(pool_.idle_.begin(), held_);
    }

    [[nodiscard]] QueryBuffers& buffers() { return held_.front(); }

   private:
    static constexpr std::size_t kept_per_job = 1 << 20;  // bytes

    QueryBufferPool& pool_;
    std::list<QueryBuffers> held_;  // a list, so that giving it back cannot fail
  };

  /// Of the buffers that are not in use.
  [[nodiscard]] std::size_t bytes() {
    const std::lock_guard lock(mutex_);
    std::size_t total = 0;
    for (const QueryBuffers& idle : idle_) {
      total += jobs::capacity_bytes(idle.order, idle.half_sorted, idle.landblocks, idle.by_job);
      for (const QueryBuffers::Job& job : idle.by_job) {
        total += jobs::capacity_bytes(job.found, job.scratch.in_range, job.scratch.meshes,
                                      job.scratch.in_line);
      }
    }
    return total;
  }

 private:
  std::mutex mutex_;
  std::list<QueryBuffers> idle_;
};

}  // namespace cellstep::detail

// The jobs of a run are cut into one contiguous share for each worker. A oneTBB task works through
// its own share and then helps with the others, so a job tends to meet the same cache every tick.

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/partitioner.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <array>
#include <atomic>

#include "guarded_job.hpp"
#include "jobs/executor.hpp"
#include "jobs/float_mode.hpp"
#include "jobs/memory.hpp"

namespace cellstep::jobs {
namespace {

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

/// oneTBB's limit for the process: a thread for each CPU, unless the host has set another.
unsigned allowed_parallelism() {
  const std::size_t limit =
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  return static_cast<unsigned>(std::clamp<std::size_t>(limit, 1, max_workers));
}

class TbbExecutor final : public Executor {
 public:
  explicit TbbExecutor(unsigned threads)
      : threads_(threads),
        workers_(std::min(threads, allowed_parallelism())),
        arena_(static_cast<int>(workers_)) {}

  [[nodiscard]] unsigned worker_count() const override { return workers_; }
  [[nodiscard]] unsigned thread_limit() const override { return threads_; }

  void run(std::size_t job_count, JobRef job) override {
    GuardedJob guarded(job);
    const auto workers = static_cast<unsigned>(std::min<std::size_t>(job_count, workers_));
    if (workers <= 1) {
      guarded.deal(job_count, 0, 1);
    } else {
      Shares shares(job_count, workers);
      arena_.execute([&] {
        // Isolated, or a host that cancels its own tasks would cancel ours.
        tbb::task_group_context context(tbb::task_group_context::isolated);
        tbb::parallel_for(
            0U, workers, [&](unsigned worker) { shares.work(worker, guarded); },
            tbb::static_partitioner(), context);
      });
    }
    guarded.rethrow();
  }

 private:
  unsigned threads_;
  unsigned workers_;
  tbb::task_arena arena_;
};

}  // namespace

std::shared_ptr<Executor> make_tbb_executor(unsigned threads) {
  return std::make_shared<TbbExecutor>(std::clamp(threads, 1U, max_workers));
}

std::shared_ptr<Executor> make_executor(unsigned threads) {
#if defined(CELLSTEP_THREAD_SANITIZER)
  return make_thread_executor(threads);  // TSan cannot follow an uninstrumented oneTBB
#else
  return make_tbb_executor(threads);
#endif
}

}  // namespace cellstep::jobs

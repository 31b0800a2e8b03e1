#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/partitioner.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>

#include "guarded_job.hpp"
#include "jobs/executor.hpp"
#include "work_stealing.hpp"

namespace cellstep::jobs {
namespace {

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
  return make_thread_executor(threads,
                              Sharing::stealing);  // TSan cannot follow an uninstrumented oneTBB
#else
  return make_tbb_executor(threads);
#endif
}

}  // namespace cellstep::jobs

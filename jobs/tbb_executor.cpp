#include <oneapi/tbb/global_control.h>

#include <algorithm>
#include <exception>
#include <mutex>

#include "arena.hpp"
#include "jobs/executor.hpp"
#include "process.hpp"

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
      : threads_(threads), limit_(allowed_parallelism()), workers_(std::min(threads, limit_)) {}

  [[nodiscard]] unsigned worker_count() const override { return workers_; }
  [[nodiscard]] unsigned thread_limit() const override { return threads_; }

  void run(std::size_t job_count, JobRef job) override {
    GuardedJob guarded(job);
    const auto workers = static_cast<unsigned>(std::min<std::size_t>(job_count, workers_));
    if (workers > 1 && !lost_threads_to_fork() && has_arena()) {
      Shares shares(job_count, workers);
      arena_->run(shares, workers - 1, guarded);
    } else {
      guarded.deal(job_count, 0, 1);
    }
    guarded.rethrow();
  }

 private:
  /// Takes the arena at first need, so that a small world starts no thread.
  bool has_arena() {
    std::call_once(acquired_, [&] {
      try {
        arena_ = Arena::acquire(workers_, limit_);
      } catch (const std::exception&) {
        return;  // there is no memory for one, so each caller runs its own jobs
      }
    });
    return arena_ != nullptr;
  }

  unsigned threads_;
  unsigned limit_;
  unsigned workers_;
  std::once_flag acquired_;
  std::shared_ptr<Arena> arena_;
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

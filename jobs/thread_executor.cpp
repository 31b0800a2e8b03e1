// Helpers synchronize with the caller and never with each other. So ThreadSanitizer sees any two
// workers' jobs as concurrent, even if one happened to end before the other began.

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>

#include "guarded_job.hpp"
#include "jobs/executor.hpp"
#include "work_stealing.hpp"

namespace cellstep::jobs {
namespace {

/// Lets one thread wake another. Unlike a `std::binary_semaphore`, it shares no hidden state with
/// other signals.
class Signal {
 public:
  void raise() {
    const std::lock_guard lock(mutex_);
    raised_ = true;
    changed_.notify_one();
  }

  void await() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return raised_; });
    raised_ = false;
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool raised_ = false;
};

class HelperThread {
 public:
  explicit HelperThread(unsigned worker) : thread_([this, worker] { serve(worker); }) {}

  ~HelperThread() {
    start(std::nullopt);
    thread_.join();
  }

  /// Has the thread call `task(0, worker)`, or end if there is none.
  void start(std::optional<JobRef> task) {
    task_ = task;
    started_.raise();
  }

  void wait() { finished_.await(); }

 private:
  void serve(unsigned worker) {
    for (started_.await(); task_; started_.await()) {
      (*task_)(0, worker);
      finished_.raise();
    }
  }

  // With one mutex for both, a helper that woke late would be ordered after the caller's own jobs.
  Signal started_;
  Signal finished_;
  std::optional<JobRef> task_;
  std::thread thread_;  // last, because it starts at once
};

class ThreadExecutor final : public Executor {
 public:
  ThreadExecutor(unsigned threads, Sharing sharing) : threads_(threads), sharing_(sharing) {
    for (unsigned worker = 1; worker < threads; ++worker) helpers_.emplace_back(worker);
  }

  [[nodiscard]] unsigned worker_count() const override { return threads_; }

  void run(std::size_t job_count, JobRef job) override {
    GuardedJob guarded(job);
    const auto workers = static_cast<unsigned>(std::clamp<std::size_t>(job_count, 1, threads_));
    Shares shares(job_count, workers);
    const auto share = [&](std::size_t /*job*/, unsigned worker) {
      sharing_ == Sharing::fixed ? guarded.deal(job_count, worker, threads_)
                                 : shares.work(worker, guarded);
    };
    std::unique_lock lock(one_caller_, std::defer_lock);
    if (workers > 1) lock.lock();
    for (std::size_t worker = 1; worker < workers; ++worker)
      helpers_[worker - 1].start(JobRef(share));
    share(0, 0);
    for (std::size_t worker = 1; worker < workers; ++worker) helpers_[worker - 1].wait();
    guarded.rethrow();
  }

 private:
  unsigned threads_;
  Sharing sharing_;
  std::mutex one_caller_;
  std::deque<HelperThread> helpers_;
};

}  // namespace

std::shared_ptr<Executor> make_thread_executor(unsigned threads, Sharing sharing) {
  return std::make_shared<ThreadExecutor>(std::clamp(threads, 1U, max_workers), sharing);
}

}  // namespace cellstep::jobs

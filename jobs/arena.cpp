#include "arena.hpp"

#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

#include "process.hpp"

namespace cellstep::jobs {
namespace {

/// The tasks of one run.
///
/// oneTBB counts a task before it has found memory for it. After such a failure the group never
/// becomes empty, and both waiting for it and destroying it would hang. So it is abandoned instead.
class Fork {
 public:
  /// `work` will run on some thread, unless the fork has been abandoned by then.
  template <class Work>
  void add(Work work) {
    group_.run([this, work] {
      ++at_work_;
      if (!is_abandoned_) work();
      --at_work_;
    });
  }

  void join() { group_.wait(); }

  /// Waits for the work that has begun. The fork is never freed, since its other tasks may yet run.
  static void abandon(std::unique_ptr<Fork> owned) {
    Fork* const fork = owned.release();
    fork->is_abandoned_ = true;
    while (fork->at_work_ != 0) std::this_thread::yield();
  }

 private:
  // Isolated, or a host that cancels its own tasks would cancel ours.
  tbb::task_group_context context_{tbb::task_group_context::isolated};
  tbb::task_group group_{context_};
  std::atomic<unsigned> at_work_{0};
  std::atomic<bool> is_abandoned_{false};
};

}  // namespace

std::shared_ptr<Arena> Arena::acquire(unsigned workers, unsigned limit) {
  struct Registry {
    std::mutex mutex;
    std::vector<std::shared_ptr<Arena>> arenas;
  };
  prepare_for_lasting_threads();
  static Registry& registry = *new Registry;  // never destroyed, since the threads never end
  const std::lock_guard lock(registry.mutex);

  const std::shared_ptr<Arena>* least_used = nullptr;
  unsigned threads_with_another = workers;
  for (const std::shared_ptr<Arena>& arena : registry.arenas) {
    if (arena->workers_ != workers || arena->is_damaged_) continue;
    threads_with_another += workers;
    if (least_used == nullptr || arena.use_count() < least_used->use_count()) least_used = &arena;
  }
  if (least_used == nullptr || (least_used->use_count() > 1 && threads_with_another <= limit)) {
    least_used = &registry.arenas.emplace_back(std::make_shared<Arena>(workers));
  }
  (*least_used)->start_threads();
  return *least_used;
}

Arena::Arena(unsigned workers)
    : workers_(workers),
      arena_(static_cast<int>(2 * workers), 2 * workers),
      worker_in_slot_(2 * std::size_t{workers}) {
  arena_.initialize();
}

// Each thread is waited for. One that failed and ended while the process was exiting would use
// oneTBB's destroyed globals, and abort. After a failure, the next pool tries again.
void Arena::start_threads() {
  try {
    for (; threads_ + 1 < workers_; ++threads_) {
      std::promise<bool> promise;
      std::future<bool> entered = promise.get_future();
      std::thread thread(&Arena::serve, this, threads_ + 1, std::move(promise));
      if (!entered.get()) return thread.join();
      thread.detach();
    }
  } catch (const std::exception&) {
    return;
  }
}

void Arena::serve(unsigned worker, std::promise<bool> entered) noexcept {
  use_process_cpus();
  bool has_entered = false;
  try {
    arena_.execute([&] {
      // This comes first, since the group's destructor may run tasks too, if `defer` throws.
      worker_in_slot_[tbb::this_task_arena::current_thread_index()] = worker;
      has_entered = true;
      entered.set_value(true);
      // A thread that waits runs the arena's tasks, and this waits for a task that is never run.
      tbb::task_group group;
      const tbb::task_handle never = group.defer([] {});
      group.wait();
    });
  } catch (const std::exception&) {
    if (!has_entered) entered.set_value(false);  // the others take this thread's share
  }
}

void Arena::run(Shares& shares, unsigned helpers, GuardedJob& job) {
  if (callers_.fetch_add(1, std::memory_order_relaxed) < workers_) {
    try {
      // Isolated, or the join would take on another caller's task, which may be a long one.
      arena_.execute(
          [&] { tbb::this_task_arena::isolate([&] { fork_and_join(shares, helpers, job); }); });
    } catch (const std::exception&) {
      shares.work(0, job);  // oneTBB had no memory for its tasks; jobs themselves never throw
    }
  } else {
    shares.work(0, job);
  }
  callers_.fetch_sub(1, std::memory_order_relaxed);
}

void Arena::fork_and_join(Shares& shares, unsigned helpers, GuardedJob& job) {
  if (is_damaged_) return shares.work(0, job);
  auto fork = std::make_unique<Fork>();
  try {
    for (unsigned left = std::min(helpers, threads_.load()); left > 0; --left) {
      fork->add([this, &shares, &job] {
        shares.work(worker_in_slot_[tbb::this_task_arena::current_thread_index()], job);
      });
    }
    shares.work(0, job);
    fork->join();
  } catch (const std::exception&) {
    is_damaged_ = true;
    Fork::abandon(std::move(fork));
    throw;
  }
}

}  // namespace cellstep::jobs

#include "arena.hpp"

#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <exception>
#include <mutex>
#include <thread>

#include "process.hpp"

namespace cellstep::jobs {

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
    if (arena->workers_ != workers) continue;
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

void Arena::start_threads() {
  for (; threads_ + 1 < workers_; ++threads_) {
    try {
      std::thread([this, worker = threads_ + 1] { serve(worker); }).detach();
    } catch (const std::exception&) {
      return;  // the next pool to take this arena tries again
    }
  }
}

void Arena::serve(unsigned worker) noexcept {
  use_process_cpus();
  try {
    arena_.execute([&] {
      // A thread that waits runs the arena's tasks, and this waits for a task that is never run.
      tbb::task_group group;
      const tbb::task_handle never = group.defer([] {});
      worker_in_slot_[tbb::this_task_arena::current_thread_index()] = worker;
      group.wait();
    });
  } catch (const std::exception&) {
    return;  // without memory for this thread, the others take its share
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
  // Isolated, or a host that cancels its own tasks would cancel ours.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::task_group group(context);
  for (unsigned left = std::min(helpers, threads_.load()); left > 0; --left) {
    group.run(
        [&] { shares.work(worker_in_slot_[tbb::this_task_arena::current_thread_index()], job); });
  }
  shares.work(0, job);
  group.wait();
}

}  // namespace cellstep::jobs

#pragma once

#include <oneapi/tbb/task_arena.h>

#include <atomic>
#include <cstddef>
#include <future>
#include <memory>
#include <vector>

#include "work_stealing.hpp"

namespace cellstep::jobs {

/// A oneTBB arena, and threads that wait in it for tasks until the process ends.
///
/// The threads are ours, and every slot is reserved so that oneTBB starts none. It would start them
/// from one another, and end the process if one could not start.
class Arena {
 public:
  /// An arena for runs of up to `workers` threads, with as many of them as can be started. Arenas
  /// of one size are shared once they have `limit` threads between them.
  [[nodiscard]] static std::shared_ptr<Arena> acquire(unsigned workers, unsigned limit);

  explicit Arena(unsigned workers);

  /// Works through `shares` on this thread and on up to `helpers` others that are free, and joins
  /// those. It never waits for another caller's jobs.
  void run(Shares& shares, unsigned helpers, GuardedJob& job);

 private:
  void start_threads();
  void serve(unsigned worker, std::promise<bool> entered) noexcept;
  void fork_and_join(Shares& shares, unsigned helpers, GuardedJob& job);

  unsigned workers_;
  /// It has a slot for each of its threads and for `workers_` callers. More callers than that would
  /// find no thread free, so they run alone rather than queue for a slot.
  tbb::task_arena arena_;
  std::vector<unsigned> worker_in_slot_;  ///< 0 for a caller
  std::atomic<unsigned> threads_{0};
  std::atomic<unsigned> callers_{0};
  /// oneTBB has found no memory for a task. That can leave a slot without its queue, so that the
  /// next task would crash. From then on each caller runs alone, and a new pool gets a new arena.
  std::atomic<bool> is_damaged_{false};
};

}  // namespace cellstep::jobs

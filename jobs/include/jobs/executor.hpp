#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <type_traits>

namespace cellstep::jobs {

/// The most threads that one executor has. A larger request gets this many.
inline constexpr unsigned max_workers = 256;

class JobRef;

template <class F>
concept JobCallable =
    !std::same_as<std::remove_cvref_t<F>, JobRef> && std::invocable<F&, std::size_t, unsigned>;

/// Refers to a callable `void(std::size_t job, unsigned worker)`, which must outlive it.
class JobRef {
 public:
  template <JobCallable F>
  JobRef(F&& callable) noexcept
      : callable_(const_cast<void*>(static_cast<const void*>(std::addressof(callable)))),
        call_([](void* erased, std::size_t job, unsigned worker) {
          (*static_cast<std::remove_reference_t<F>*>(erased))(job, worker);
        }) {}

  void operator()(std::size_t job, unsigned worker) const { call_(callable_, job, worker); }

 private:
  void* callable_;
  void (*call_)(void*, std::size_t, unsigned);
};

/// Runs numbered jobs in parallel, and joins them.
///
///     executor.run(batches.size(), [&](std::size_t job, unsigned worker) {
///       steer(batches[job], scratch[worker]);
///     });
class Executor {
 public:
  Executor() = default;
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  virtual ~Executor() = default;

  /// One more than the highest `worker` that a job can be given.
  [[nodiscard]] virtual unsigned worker_count() const = 0;
  /// The threads that it was asked for. It has fewer workers if that many cannot run at once.
  [[nodiscard]] virtual unsigned thread_limit() const { return worker_count(); }

  /// Calls `job` once for each number below `job_count`, in the default float mode, and returns
  /// when all have run. No two threads of one call have the same `worker`. If jobs throw, the rest
  /// still run, and one of the exceptions is rethrown. Several threads may call this at once, but a
  /// job may not.
  virtual void run(std::size_t job_count, JobRef job) = 0;
};

/// Up to `threads` threads, the calling one included, in a oneTBB arena. It keeps to oneTBB's limit
/// as that is now, since threads that share a CPU only hold up each join. It does without threads
/// that cannot start, and in a forked child without all.
[[nodiscard]] std::shared_ptr<Executor> make_tbb_executor(unsigned threads);

enum class Sharing : bool {
  fixed,     ///< job `n` goes to worker `n % threads`, so every thread takes part
  stealing,  ///< as in the oneTBB executor, by the same code
};

/// Exactly `threads` `std::thread`s, which ThreadSanitizer can follow. Only the tests, and a
/// library built with that sanitizer, have this function.
[[nodiscard]] std::shared_ptr<Executor> make_thread_executor(unsigned threads,
                                                             Sharing sharing = Sharing::fixed);

/// The oneTBB executor, or the `std::thread` one in a ThreadSanitizer build.
[[nodiscard]] std::shared_ptr<Executor> make_executor(unsigned threads);

/// How many threads the process can keep busy, by its CPU affinity and its cgroup's quota.
/// A caller that is pinned to one CPU gets the same answer, unless it is the main thread.
[[nodiscard]] unsigned default_thread_count();

}  // namespace cellstep::jobs

#pragma once

#include <memory>

#include "cellstep/export.hpp"
#include "cellstep/result.hpp"

namespace cellstep {

namespace jobs {
class Executor;
}
namespace detail {
struct Access;
}

/// The threads that run ticks. Copies share them, and worlds that share them may step at once.
class CELLSTEP_API ThreadPool {
 public:
  /// A pool of `threads` threads, the calling one included. 0 takes as many as the process may use,
  /// by its CPU affinity and its container's quota. No more of them run than oneTBB allows when the
  /// pool is made: one for each CPU, unless the host holds a `tbb::global_control`.
  [[nodiscard]] static Result<ThreadPool> create(unsigned threads = 0);

  /// How many threads it was made for.
  [[nodiscard]] unsigned threads() const;

 private:
  friend struct detail::Access;
  explicit ThreadPool(std::shared_ptr<jobs::Executor> executor);

  std::shared_ptr<jobs::Executor> executor_;
};

}  // namespace cellstep

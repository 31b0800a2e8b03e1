#include "jobs/lanes.hpp"

#include <atomic>

namespace cellstep::jobs {

unsigned this_thread_lane() noexcept {
  static std::atomic<unsigned> threads_seen{0};
  thread_local const unsigned lane = threads_seen.fetch_add(1, std::memory_order_relaxed);
  return lane;
}

}  // namespace cellstep::jobs

#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "jobs/memory.hpp"

namespace cellstep::jobs {

/// While it lives, counts the calls of `allocate` on all threads, and fails all but the first few.
class AllocationWatch {
 public:
  explicit AllocationWatch(std::size_t allowed = SIZE_MAX) {
    seen_ = 0;
    allowed_ = allowed;
    previous_ = set_allocation_hook([](std::size_t /*size*/) { return seen_++ < allowed_; });
  }
  AllocationWatch(const AllocationWatch&) = delete;
  AllocationWatch& operator=(const AllocationWatch&) = delete;
  ~AllocationWatch() { set_allocation_hook(previous_); }

  [[nodiscard]] std::size_t count() const { return seen_; }

 private:
  static inline std::atomic<std::size_t> seen_;
  static inline std::size_t allowed_;
  AllocationHook previous_;
};

}  // namespace cellstep::jobs

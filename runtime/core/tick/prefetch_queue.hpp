#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "math/prefetch.hpp"

namespace cellstep::detail {

/// Cache lines that will be needed soon. A processor stalls if it is asked for many at once, so
/// they are asked for a few at a time, between pieces of other work.
class PrefetchQueue {
 public:
  /// Adds the lines of some bytes, which begin on a line unless they are few.
  CELLSTEP_INLINE void add(const void* first, std::size_t bytes = 1) {
    constexpr std::size_t line = 64;
    const auto address = reinterpret_cast<std::uintptr_t>(first);
    for (std::size_t at = 0; at < bytes; at += line) lines_[end_++ % capacity] = address + at;
  }
  CELLSTEP_INLINE void fetch(std::size_t count) {
    const std::size_t last = std::min(next_ + count, end_);
    for (std::size_t at = next_; at < last; ++at) {
      physics::prefetch_part(nullptr, lines_[at % capacity], 1);
    }
    next_ = last;
  }
  void fetch_all() { fetch(end_ - next_); }

 private:
  static constexpr std::size_t capacity = 1024;  // beyond this, the oldest are overwritten

  std::array<std::uintptr_t, capacity> lines_;
  std::size_t next_ = 0;
  std::size_t end_ = 0;
};

}  // namespace cellstep::detail

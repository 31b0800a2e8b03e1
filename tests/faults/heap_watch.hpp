#pragma once

#include <cstddef>
#include <cstdint>

namespace cellstep::test {

/// While it lives, counts what all threads ask of `operator new` and `jobs::allocate`, and fails
/// the requests numbered from `first_failure` to `last_failure`. The first is number 0.
class HeapWatch {
 public:
  explicit HeapWatch(std::size_t first_failure = SIZE_MAX, std::size_t last_failure = SIZE_MAX);
  HeapWatch(const HeapWatch&) = delete;
  HeapWatch& operator=(const HeapWatch&) = delete;
  ~HeapWatch();

  [[nodiscard]] std::size_t count() const;
};

}  // namespace cellstep::test

#pragma once

#include <cassert>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

namespace cellstep::physics {

/// One block of memory that is filled from the front, so that what is read together lies together.
class Arena {
 public:
  Arena() = default;
  /// `bytes` is the sum of `bytes_for` over all that it will keep.
  explicit Arena(std::size_t bytes) : block_(bytes) {}
  Arena(Arena&&) = default;  // never copied, since spans point into it
  Arena& operator=(Arena&&) = default;

  template <class Items>
  [[nodiscard]] static std::size_t bytes_for(const Items& items) {
    return (std::span(items).size_bytes() + alignment - 1) / alignment * alignment;
  }

  /// Copies some items in, after the last.
  template <class T>
  std::span<T> keep(std::span<const T> items) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignment);
    T* const first = reinterpret_cast<T*>(block_.data() + used_);
    used_ += bytes_for(items);
    assert(used_ <= block_.size());
    return {first, std::uninitialized_copy(items.begin(), items.end(), first)};
  }

  [[nodiscard]] std::size_t bytes() const { return block_.size(); }

 private:
  static constexpr std::size_t alignment = 8;

  std::vector<std::byte> block_;
  std::size_t used_ = 0;
};

}  // namespace cellstep::physics

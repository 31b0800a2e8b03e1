#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <new>
#include <vector>

namespace cellstep::jobs {

/// Data that different threads write is kept this far apart.
inline constexpr std::size_t cache_line = 64;

/// A block of at least this size starts on such a boundary, and asks for huge pages.
inline constexpr std::size_t huge_page = std::size_t{2} << 20U;

/// A block from mimalloc. `alignment` is a power of two. Throws `std::bad_alloc`.
[[nodiscard]] void* allocate(std::size_t size, std::size_t alignment = alignof(std::max_align_t));

/// The same, but answers null instead of throwing.
[[nodiscard]] void* try_allocate(std::size_t size, std::size_t alignment) noexcept;

/// Gives a block back, from any thread. Null is allowed.
void release(void* block) noexcept;

/// The same, and a large block's pages go back to the system. A buffer that has grown would
/// otherwise keep all its earlier sizes resident.
void release(void* block, std::size_t size) noexcept;

/// Sees each allocation first, on the thread that makes it, and fails it by answering false.
using AllocationHook = bool (*)(std::size_t size);

/// For tests: sets the hook of the whole process (null for none), and returns the old one.
AllocationHook set_allocation_hook(AllocationHook hook) noexcept;

/// Lets a `std::unique_ptr` own a raw block.
struct Release {
  void operator()(void* block) const noexcept { release(block); }
};

/// Lets a standard container use `allocate`.
template <class T>
struct Allocator {
  using value_type = T;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): the items may be pointers
  static constexpr std::size_t item_bytes() { return sizeof(T); }

  Allocator() = default;
  template <class U>
  Allocator(const Allocator<U>& /*other*/) noexcept {}

  [[nodiscard]] T* allocate(std::size_t count) {
    if (count > std::numeric_limits<std::size_t>::max() / item_bytes())
      throw std::bad_array_new_length();
    return static_cast<T*>(jobs::allocate(count * item_bytes(), alignof(T)));
  }
  void deallocate(T* block, std::size_t count) noexcept { release(block, count * item_bytes()); }

  template <class U>
  bool operator==(const Allocator<U>& /*other*/) const noexcept {
    return true;
  }
};

template <class T>
using Vector = std::vector<T, Allocator<T>>;

/// The memory that some vectors hold.
template <class... Vectors>
[[nodiscard]] std::size_t capacity_bytes(const Vectors&... vectors) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): the items may be pointers
  return (... + (vectors.capacity() * sizeof(typename Vectors::value_type)));
}

/// Makes working memory at least `size` long, with some headroom. What it held may be lost.
template <class T>
void ensure_size(Vector<T>& items, std::size_t size) {
  if (items.size() >= size) return;
  items = Vector<T>();
  items.resize(size + size / 16 + 128);
}

}  // namespace cellstep::jobs

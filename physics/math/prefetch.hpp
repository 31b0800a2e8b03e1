#pragma once

#include <cstddef>
#include <cstdint>

#include "math/inlining.hpp"

namespace cellstep::physics {

/// Asks for the cache lines of some bytes, ahead of their use. Any address is harmless.
CELLSTEP_INLINE void prefetch_part([[maybe_unused]] const void* first, std::size_t offset,
                                   std::size_t bytes) {
  constexpr std::size_t line = 64;
  for (std::size_t at = 0; at < bytes; at += line) {
#if defined(__GNUC__)
    const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(first) + offset + at;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic on null would be undefined
    __builtin_prefetch(reinterpret_cast<void*>(address));
    __asm__ volatile("");  // or g++ drops any function that only prefetches
#endif
  }
}
CELLSTEP_INLINE void prefetch(const void* first, std::size_t bytes = 1) {
  prefetch_part(first, 0, bytes);
}

/// Asks for the place of an item that a writer of consecutive ones will reach soon.
template <class T>
CELLSTEP_INLINE void prefetch_beyond(const T* written) {
  constexpr std::size_t lead = 6;  // items
  prefetch_part(written, lead * sizeof(T), sizeof(T));
}

}  // namespace cellstep::physics

#pragma once

#include <cstddef>

#include "object/object.hpp"
#include "space/terrain.hpp"

namespace cellstep::physics {

/// Asks for the cache lines of some bytes, ahead of their use. Null is harmless.
CELLSTEP_INLINE void prefetch([[maybe_unused]] const void* first, std::size_t bytes = 1) {
  constexpr std::size_t line = 64;
  for (std::size_t at = 0; at < bytes; at += line) {
#if defined(__GNUC__)
    // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic on null would be undefined
    __builtin_prefetch(reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(first) + at));
    __asm__ volatile("");  // or g++ drops any function that only prefetches
#endif
  }
}

/// The objects that will be worked on next, by ascending address where that is known.
///
/// A large world is far bigger than the cache, and memory streams twice as fast in order. So the
/// loops over one run fetch the next, an object at each turn, while they compute.
struct Upcoming {
  const Object* const* objects = nullptr;
  std::size_t size = 0;
  const Terrain* terrain = nullptr;  ///< what most of them stand on, if anything

  CELLSTEP_INLINE void fetch_terrain(std::size_t index) const {
    constexpr std::size_t share = 32;  // bytes
    if (terrain == nullptr || index * share >= sizeof(Terrain)) return;
    prefetch(reinterpret_cast<const std::byte*>(terrain) + index * share);
  }
  CELLSTEP_INLINE void fetch_object(std::size_t index) const {
    if (index < size) prefetch(objects[index], sizeof(Object));
  }
  /// This reads the object, which should have been fetched a while before.
  CELLSTEP_INLINE void fetch_agent(std::size_t index, std::size_t bytes) const {
    if (index < size) prefetch(objects[index]->agent, bytes);
  }
  CELLSTEP_INLINE void fetch_objects_from(std::size_t index) const {
    for (; index < size; ++index) fetch_object(index);
  }
  CELLSTEP_INLINE void fetch_agents_from(std::size_t index, std::size_t bytes) const {
    for (; index < size; ++index) fetch_agent(index, bytes);
  }
};

/// Some neighbouring objects to work through.
struct ObjectRun {
  Object* const* objects = nullptr;
  std::size_t size = 0;
  Upcoming upcoming;

  [[nodiscard]] Object& operator[](std::size_t index) const { return *objects[index]; }
};

}  // namespace cellstep::physics

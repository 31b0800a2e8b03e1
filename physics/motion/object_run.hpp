#pragma once

#include <cstddef>

#include "math/prefetch.hpp"
#include "object/object.hpp"
#include "space/atlas.hpp"

namespace cellstep::physics {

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
  CELLSTEP_INLINE void fetch_touches(std::size_t index) const {
    if (index >= size) return;
    const Object* object = objects[index];
    const std::array<const void*, 2> choices{object, object->touches.get()};  // no branch
    prefetch(choices[object->may_be_touching && object->touches ? 1 : 0]);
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

  /// Fetches the rooms of the indoor objects all at once. A sweep would miss on each part in turn.
  void fetch_rooms(const Atlas& atlas) const;
};

}  // namespace cellstep::physics

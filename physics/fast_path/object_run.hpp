#pragma once

#include <cstddef>

#include "fast_path/intent.hpp"
#include "fast_path/plot.hpp"
#include "math/columns.hpp"
#include "math/prefetch.hpp"
#include "state/object.hpp"

namespace cellstep::physics {

/// The objects that will be worked on soon. A large world is far bigger than the cache, so the
/// loops over one run fetch a later one, a few objects at each turn, while they compute.
struct PrefetchList {
  Column<const Object*> objects;  ///< padded
  std::size_t size = 0;
  std::size_t fetched = 0;

  const Intent* intents = nullptr;

  /// Takes at most `max_simd_width`.
  CELLSTEP_INLINE void fetch(std::size_t count) {
    const std::size_t first = fetched;
    if (first >= size) return;
    for (std::size_t index = 0; index < count; ++index) prefetch(objects[first + index], hot_bytes);
    prefetch_part(intents, first * sizeof(Intent), count * sizeof(Intent));
    fetched = first + count;
  }
  CELLSTEP_INLINE void fetch_the_rest() {
    while (fetched < size) fetch(max_simd_width);
  }
};

/// Some neighbouring objects to work through. The columns are padded.
struct ObjectRun {
  Column<Object*> objects;
  Column<const Shape*> shapes;
  Column<const Plot*> plots;  ///< only if some may be indoors
  std::size_t size = 0;
  PrefetchList upcoming;

  [[nodiscard]] Object& operator[](std::size_t index) const { return *objects[index]; }
};

/// Asks for what an object's motion cache stands in for.
CELLSTEP_INLINE void prefetch_cold_part(const Object& object) {
  prefetch_part(&object, hot_bytes, sizeof(Object) - hot_bytes);
}

}  // namespace cellstep::physics

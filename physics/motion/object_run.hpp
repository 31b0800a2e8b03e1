#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "math/columns.hpp"
#include "math/prefetch.hpp"
#include "object/object.hpp"
#include "space/atlas.hpp"

namespace cellstep::physics {

/// The objects that will be worked on next, by ascending address where that is known.
///
/// A large world is far bigger than the cache, and memory streams twice as fast in order. So the
/// loops over one run fetch the next, a few objects at each turn, while they compute.
class Upcoming {
 public:
  /// An agent is fetched this many turns after its object, which tells where it is.
  static constexpr std::size_t lag = 16;
  /// The objects, after `lag` entries and before `lag + most_lanes` that repeat some of them.
  using List = std::array<const Object*, lag + longest_run + lag + most_lanes>;

  Upcoming() = default;
  Upcoming(const List& list, std::size_t size) : next_(list.data()), end_(next_ + size + lag) {}

  /// Takes at most `most_lanes` turns.
  CELLSTEP_INLINE void fetch(std::size_t turns, std::size_t agent_bytes) {
    const Object* const* const first = next_;
    if (first >= end_) return;
    for (std::size_t turn = 0; turn < turns; ++turn) {
      prefetch(first[turn + lag], sizeof(Object));
      prefetch(first[turn]->agent, agent_bytes);
    }
    next_ = first + turns;
  }
  CELLSTEP_INLINE void fetch_the_rest(std::size_t agent_bytes) {
    while (next_ < end_) fetch(4, agent_bytes);
  }

 private:
  const Object* const* next_ = nullptr;
  const Object* const* end_ = nullptr;
};

/// Some neighbouring objects to work through: at most `longest_run`.
struct ObjectRun {
  Object* const* objects = nullptr;
  std::size_t size = 0;
  Upcoming upcoming;

  [[nodiscard]] Object& operator[](std::size_t index) const { return *objects[index]; }

  /// Fetches the rooms of the indoor objects all at once. A sweep would miss on each part in turn.
  void fetch_rooms(const Atlas& atlas) const;
};

/// Where the vector code finds the parts of a run's objects.
struct RunParts {
  std::size_t size = 0;
  Column<const Object*> objects;
  Column<const Agent*> agents;  ///< a blank one, where it is not common
  Column<const Shape*> shapes;
  MaskColumn is_common;  ///< it has an agent and no extras

  CELLSTEP_INLINE void list(const ObjectRun& run) {
    static constexpr Agent blank{};
    const std::span listed(run.objects, run.size);
    for (std::size_t place = 0; place < listed.size(); ++place) {
      const Object& object = *listed[place];
      const bool common = (object.agent != nullptr) & !object.extras;
      objects[place] = &object;
      agents[place] = common ? object.agent : &blank;
      shapes[place] = object.shape;
      is_common.set(place, common);
    }
    size = listed.size();
    pad();
  }
  void pad() {
    objects.pad(size);
    agents.pad(size);
    shapes.pad(size);
  }
};

}  // namespace cellstep::physics

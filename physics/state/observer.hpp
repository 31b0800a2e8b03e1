#pragma once

#include <vector>

#include "state/handle.hpp"

namespace cellstep::physics {

/// An object that an observer has been told of, and has not yet forgotten.
struct KnownObject {
  Handle object;
  double left_at = 0;  ///< when it went out of view; 0, which no clock reads, while it is in view
};

/// What an observer is, and what it remembers: docs/queries.md.
struct Observer {
  float range = 0;
  float forget_after = 0;
  std::vector<KnownObject> known;  ///< by ascending id
  float keep_range = 0;
  Kinds ignored;
};

}  // namespace cellstep::physics

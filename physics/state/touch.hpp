#pragma once

#include <absl/container/inlined_vector.h>

#include "state/handle.hpp"

namespace cellstep::physics {

/// An entry in an object's table of what it is touching.
struct Touch {
  Handle other;
  double time = 0;
  bool ethereal = false;
  /// Whether the other reported collisions when last touched. It may be moving, far away and on
  /// another thread, by the time the touch ends.
  bool other_reports = false;
};

using Touches = absl::InlinedVector<Touch, 3>;

}  // namespace cellstep::physics

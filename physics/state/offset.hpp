#pragma once

#include "cellstep/space.hpp"

namespace cellstep::physics {

/// What a step would add to an object's frame, in its own axes.
struct Offset {
  Vec3 translation;
  Quat turn;  ///< need not be normalized
};

}  // namespace cellstep::physics

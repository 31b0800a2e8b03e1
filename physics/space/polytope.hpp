#pragma once

#include <vector>

#include "math/vector.hpp"

namespace cellstep::physics {

/// Stored planes may leave a volume open, but searches rely on a room's bounds. This adds planes
/// wherever the volume reaches more than 8 m beyond a box, and answers its bounds.
Aabb close_volume(std::vector<Plane>& planes, const Aabb& near);

}  // namespace cellstep::physics

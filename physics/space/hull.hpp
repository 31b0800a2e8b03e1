#pragma once

#include <span>
#include <vector>

#include "cellstep/space.hpp"

namespace cellstep::physics {

/// The planes of the convex hull of some points, facing inwards. Empty if they have no volume.
std::vector<Plane> hull_planes(std::span<const Vec3> points);

}  // namespace cellstep::physics

// A mover against one sphere or one cylinder: docs/rules/collision.md, sections 6 and 10.
#pragma once

#include "collision/transition.hpp"

namespace cellstep::physics {

/// The obstacles are scaled, and in the trial's coordinates.
Verdict test_sphere(Transition& t, const Sphere& obstacle, bool of_creature, Mode mode);
Verdict test_cylinder(Transition& t, const Cylinder& obstacle, Mode mode);

}  // namespace cellstep::physics

// Spares the search of a tiny body most of its samples: docs/fast-paths.md, "Blocked searches".
#pragma once

#include "collision/transition.hpp"

namespace cellstep::physics {

/// True only if the mover has no room at any origin in a level square, because its foot would be in
/// one solid sphere or cylinder there. The square reaches `half_side` each way from `center`.
bool is_all_blocked(const Transition& t, const Pose& center, float half_side);

}  // namespace cellstep::physics

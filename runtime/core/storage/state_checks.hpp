// All that the rules take for granted in a state, checked for one that came from a file. Each
// function throws `Failure`.
#pragma once

#include "core/state/scene.hpp"

namespace cellstep::detail {

/// Each value by itself: numbers, enums, rotations, and the ranges that commands keep to.
void check_values(const Scene& scene);

/// How the values fit together, within an object and between objects.
void check_relations(const Scene& scene);

}  // namespace cellstep::detail

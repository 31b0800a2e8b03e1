// Objects whose cell is withdrawn, and then published again as it was: docs/rules/placement.md,
// "Returning".
#pragma once

#include "core/state/scene.hpp"

namespace cellstep::detail {

/// The `Wait::evicted_from` of a resident object whose cell is about to be withdrawn. Its
/// neighbours must still be in place.
std::uint64_t return_key(Scene& scene, const Object& object);

/// Puts back each lost object whose cell has arrived, if that is the one it was evicted from.
void return_arrivals(Scene& scene);

}  // namespace cellstep::detail

// The closed form of a walker's sweep among creatures: docs/fast-paths.md, "Crowds".
#pragma once

#include "fast_path/plot.hpp"
#include "fast_path/walker_shape.hpp"

namespace cellstep::physics {

/// A walker has kept to its core if it is no farther from its start than its step is long, and
/// this.
inline constexpr float core_slack = 0.01F;  // m

/// These do what `move` would, to the bit, and answer the distance covered. The answer is negative,
/// and nothing has changed, if the walker may meet anything but its ground and the sides of
/// creatures, or leave its core. It must pass `walks_plainly`, and `nearby` holds at least every
/// body in its core.
float walk_in_plot(Object& walker, const Plot& plot, const Pose& wanted, Bodies nearby,
                   const RuleContext& context);
float walk_in_outdoor_cell(Object& walker, const Pose& wanted, Bodies nearby,
                           const RuleContext& context);

}  // namespace cellstep::physics

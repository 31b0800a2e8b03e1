// The step of an indoor walker that has no plot, or is leaving it: docs/fast-paths.md, "Plots".
#pragma once

#include <optional>

#include "fast_path/crowd_walk.hpp"

namespace cellstep::physics {

/// As `walk_in_plot`, in a plot around the end of the step, which may be in the next room. It
/// replaces `plot` if it succeeds. The answer is empty if there is no plot there.
std::optional<float> walk_into_plot(Object& walker, Plot& plot, const Pose& wanted, Bodies nearby,
                                    const RuleContext& context);

}  // namespace cellstep::physics

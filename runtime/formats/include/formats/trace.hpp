#pragma once

#include "cellstep/world.hpp"
#include "formats/output.hpp"

namespace cellstep::formats {

/// Appends the world's last tick to a trace, in JSON Lines: its events, then each object's state.
Result<> write_trace_tick(const World& world, Output& output);

}  // namespace cellstep::formats

// The settings and the state of `World::start_flight_recorder`: docs/operating.md.
#pragma once

#include <cstdint>

namespace cellstep {

/// How much a flight recorder keeps.
struct FlightRecorderDef {
  double seconds = 120;  ///< of the world's time; it keeps at least this much, if that fits
  std::uint64_t max_bytes = 268'435'456;  ///< of the history, and so of the recording
};

/// What a flight recorder holds. All is zero if there is none.
struct FlightRecorderInfo {
  bool running = false;             ///< a lack of memory stops it; what it holds can be written
  std::uint64_t first_tick = 0;     ///< at which a recording would begin
  std::uint64_t ticks = 0;          ///< that it would hold
  std::uint64_t bytes = 0;          ///< of the history, at most `max_bytes`
  std::uint64_t working_bytes = 0;  ///< that it needs besides, to make checkpoints
};

}  // namespace cellstep

#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <optional>

#include "state/context.hpp"

namespace cellstep::detail {

/// Time is counted in ticks from a base, so that fixed steps gather no rounding error.
struct WorldClock {
  double rate = 30;
  double base = 100;
  std::uint64_t ticks_since_base = 0;
  std::uint64_t tick = 0;
  double carried = 0;  ///< elapsed time that the quantum clock has yet to step

  [[nodiscard]] double time(std::uint64_t ticks_ahead = 0) const {
    return base + static_cast<double>(ticks_since_base + ticks_ahead) / rate;
  }
  /// Commands belong to the coming tick, whether they are applied before it or submitted to it.
  [[nodiscard]] double command_time() const { return time(1); }

  using Steps = absl::InlinedVector<physics::Clock, 11>;
  /// Moves on by one fixed tick, or by `elapsed` seconds, and answers the steps to take.
  Steps next_tick(std::optional<double> elapsed);
};

}  // namespace cellstep::detail

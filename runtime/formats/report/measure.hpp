// What a run cost, for the command line and the benchmarks alike.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "cellstep/world.hpp"

namespace cellstep::formats {

/// The ticks that a longer run leaves out of its timings, while its crowds get going.
inline constexpr std::size_t warm_up_ticks = 60;

/// The cost of a tick. All but the percentiles are means.
struct TickCost {
  double mean_ms = 0;
  double p50_ms = 0;
  double p99_ms = 0;
  std::array<double, phase_count> phase_ms{};
  double mail = 0;
  std::size_t ticks = 0;  ///< how many were measured
};

/// Gathers the cost of each tick.
class TickMeter {
 public:
  /// For a run that will last `ticks` ticks.
  explicit TickMeter(std::uint64_t ticks) : to_skip_(ticks > warm_up_ticks ? warm_up_ticks : 0) {}

  /// Notes a tick, and says whether it counts.
  bool add(double tick_ms, const TickStats& stats);
  [[nodiscard]] TickCost cost() const;

 private:
  std::size_t to_skip_;
  std::vector<float> tick_ms_;
  TickCost sums_;
};

/// How many objects are resident, and how many lost.
struct Census {
  std::size_t resident = 0;
  std::size_t lost = 0;
};
[[nodiscard]] Census take_census(const World& world);

}  // namespace cellstep::formats

// What a tick cost. None of this is state: it may differ from run to run.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace cellstep {

/// The phases of a tick, in order.
enum class Phase : std::uint8_t { commands, steer, sweep, watch, manage, publish };
inline constexpr std::size_t phase_count = 6;

/// The last step, with the direct commands that came before it.
struct TickStats {
  std::array<double, phase_count> phase_ms{};  ///< wall time; single direct commands are left out
  std::uint64_t commands = 0;
  std::uint64_t mail_sent = 0;
  std::uint64_t mail_taken = 0;
  std::uint64_t stepped = 0;       ///< objects that were not skipped as idle
  std::uint64_t swept = 0;         ///< objects that tried to move
  std::uint64_t swept_fully = 0;   ///< those of them that took no fast path
  std::uint64_t sweep_passes = 0;  ///< cell tests made by those
  std::uint32_t sweep_rounds = 0;
  std::uint32_t batches = 0;
  std::uint32_t threads_used = 0;  ///< threads that ran at least one job
  double path_m = 0;               ///< the distance that all sweeps covered
};

/// One stretch of a profiled tick, in nanoseconds of std::chrono::steady_clock.
struct Timing {
  Phase phase = Phase::commands;
  /// 0 for a whole phase. Otherwise this is a job, and the jobs of one fork could all run at once.
  std::uint32_t fork = 0;
  std::uint32_t thread = 0;
  std::int64_t begin_ns = 0;
  std::int64_t end_ns = 0;
};

}  // namespace cellstep

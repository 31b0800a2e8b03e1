// What `World::timings` says about a run: a timeline, and how well it would spread over more cores.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cellstep/stats.hpp"
#include "formats/text/json_writer.hpp"

namespace cellstep::formats {

/// Writes phases and jobs in the Chrome trace format, which Perfetto opens. Throws `Failure`.
class TimelineWriter {
 public:
  explicit TimelineWriter(Output& output);

  void add_tick(std::uint64_t tick, std::span<const Timing> timings);
  /// Ends the document.
  void finish();

 private:
  void name_track(std::uint32_t track);

  Output* output_;
  JsonWriter json_;
  std::optional<std::int64_t> epoch_ns_;
  std::uint32_t tracks_named_ = 0;
};

inline constexpr std::array<unsigned, 4> projected_cores{2, 8, 16, 64};

/// A phase or a whole tick, in milliseconds summed over ticks.
struct Parallelism {
  double work_ms = 0;    ///< on one core
  double span_ms = 0;    ///< on unlimited cores
  double serial_ms = 0;  ///< outside any fork of two or more jobs
  std::array<double, projected_cores.size()> projected_ms{};

  /// The part of the work that no other core can share.
  [[nodiscard]] double serial_share() const { return work_ms > 0 ? serial_ms / work_ms : 0; }
  /// Over one core, on `projected_cores[index]` of them.
  [[nodiscard]] double speed_up(std::size_t index) const {
    return work_ms > 0 ? work_ms / projected_ms.at(index) : 1;
  }
  void add_serial(double ms);
  void add(const Parallelism& other);
};

/// Projects measured jobs onto more cores: each fork's jobs go, in the order in which they began,
/// to the core that is free first. It knows nothing of memory bandwidth or of waking threads.
class Projection {
 public:
  /// `tick_ms` is the whole tick. What its phases leave of it counts as serial.
  void add_tick(std::span<const Timing> timings, double tick_ms);

  [[nodiscard]] const Parallelism& of(Phase phase) const {
    return phases_.at(static_cast<std::size_t>(phase));
  }
  [[nodiscard]] Parallelism whole() const;

 private:
  std::array<Parallelism, phase_count> phases_{};
  double between_phases_ms_ = 0;
};

}  // namespace cellstep::formats

#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "cellstep/flight_recorder.hpp"
#include "core/storage/blocks.hpp"
#include "core/storage/shared_shapes.hpp"

namespace cellstep::detail {

/// A block that is kept in memory, and the shared shapes that it refers to.
struct KeptBlock {
  PackedBlock packed;
  SharedShapes shapes{};

  [[nodiscard]] std::size_t bytes() const;
};
/// They never change, so checkpoints can share them, and any thread can write them out.
using KeptBlocks = std::vector<std::shared_ptr<const KeptBlock>>;

/// The snapshot with which a flight recording can begin, without its shared shapes.
struct Checkpoint {
  KeptBlocks blocks;
  std::size_t shared_bytes = 0;  ///< of its geometry, shapes and tables, which the next may share
  std::size_t own_bytes = 0;     ///< of the rest
};

/// The ticks that a flight recorder holds, in segments that each begin with a checkpoint.
/// Any thread may call `write` at any time. The rest is for the owner of the world.
class FlightHistory {
 public:
  explicit FlightHistory(const FlightRecorderDef& def) : def_(def) {}

  /// Whether it is time for a new segment.
  [[nodiscard]] bool wants_checkpoint() const;
  /// Begins a segment at this tick. Its checkpoint may come many ticks later.
  void begin_segment(std::uint64_t tick, double time);
  /// Gives that segment its checkpoint, unless the segment has been dropped meanwhile.
  void complete_segment(Checkpoint checkpoint);
  /// Adds a block of the tick that is under way.
  void add_block(KeptBlock block);
  /// Makes those blocks a part of the history, and drops what is too old or too much.
  void end_tick(double time);
  /// Replaces the block of calls that names the shapes.
  void set_names(KeptBlock block);

  /// Writes a recording of all the whole ticks from the oldest checkpoint on. Throws `Failure`.
  void write(const std::string& path) const;
  [[nodiscard]] FlightRecorderInfo info() const;
  /// Whether there is a checkpoint to begin from.
  [[nodiscard]] bool is_writable() const;

 private:
  struct Segment {
    std::uint64_t first_tick = 0;
    double time = 0;
    std::optional<Checkpoint> checkpoint{};
    KeptBlocks blocks{};
    std::uint64_t ticks = 0;
    std::size_t bytes = 0;  ///< of `blocks`
  };

  [[nodiscard]] std::size_t held_bytes() const;
  void trim();

  FlightRecorderDef def_;
  double now_ = 0;
  KeptBlocks coming_;  ///< of the tick that is under way
  std::size_t coming_bytes_ = 0;
  mutable std::mutex mutex_;      ///< held to change the two below, and by `write` to copy them
  std::deque<Segment> segments_;  ///< only the last can lack its checkpoint
  std::shared_ptr<const KeptBlock> names_;
};

}  // namespace cellstep::detail

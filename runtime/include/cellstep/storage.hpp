// Reading what `World::save` and `World::record` wrote: docs/snapshots.md.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cellstep/export.hpp"
#include "cellstep/world.hpp"

namespace cellstep {

namespace detail {
class Replayer;
}

/// Where a snapshot came from.
struct SnapshotOrigin {
  std::string release{};  ///< the `version()` of the library that wrote it
  std::string label{};    ///< empty unless `save_with_label` gave it one
};

/// `World::save`, with a text of the host's that says what the snapshot belongs to.
CELLSTEP_API Result<> save_with_label(const World& world, const std::string& path,
                                      std::string_view label);
/// Reads only the start of a snapshot file.
[[nodiscard]] CELLSTEP_API Result<SnapshotOrigin> snapshot_origin(const std::string& path);

/// Gives the world's running recording and flight recorder a name for each shape, by `ShapeId`, in
/// place of any earlier ones. Names are only for whoever reads the recording.
CELLSTEP_API void record_shape_names(World& world, std::span<const std::string> names);

/// A shape of a recording.
struct RecordedShape {
  std::string name{};  ///< empty unless `record_shape_names` gave it one
  ShapeDef def{};
};

/// Plays a recording into a world of its own.
///
///     Replay replay = *Replay::open("night.log");
///     while (*replay.step()) look_at(replay.world());
///     if (replay.first_difference()) report(*replay.first_difference());
class CELLSTEP_API Replay {
 public:
  /// Restores the world as it was when the recording began. `def` is as for `World::restore`.
  [[nodiscard]] static Result<Replay> open(const std::string& path, const WorldDef& def = {});

  /// A replay that was moved from may only be assigned to or destroyed.
  Replay(Replay&& other) noexcept;
  Replay& operator=(Replay&& other) noexcept;
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;
  ~Replay();

  /// Repeats the next tick and the calls before it. Answers false if there is no further tick.
  /// After an error, every later step gives the same error.
  Result<bool> step();
  /// The world, as the last step left it.
  [[nodiscard]] const World& world() const;
  /// The first tick so far, as `World::tick` counts them, whose hash was not the recorded one.
  [[nodiscard]] std::optional<std::uint64_t> first_difference() const;
  /// Whether `step` has found that the file stops before the recording's end.
  [[nodiscard]] bool cut_short() const;
  /// Whether the ticks so far were a flight recorder's, whose hashes cover a few objects each. A
  /// difference may then have begun before `first_difference`.
  [[nodiscard]] bool is_sampled() const;
  /// The `version()` of the library that wrote the file.
  [[nodiscard]] const std::string& release() const;

  /// Raises these kinds of event from now on, whatever the host selected. No hash depends on them.
  void select_events(EventKinds kinds);
  /// The last tick's `TickStats::phase_ms` in the original run. Files of version 1 have none.
  [[nodiscard]] std::optional<std::array<float, phase_count>> recorded_phase_ms() const;
  /// The shapes as of the last step, by `ShapeId`. Names come with the step after they were given.
  [[nodiscard]] std::vector<RecordedShape> shapes() const;

 private:
  explicit Replay(std::unique_ptr<detail::Replayer> replayer);

  std::unique_ptr<detail::Replayer> replayer_;
};

/// One field in which two worlds differ.
struct Difference {
  ObjectId object = 0;  ///< 0 for the world's own fields
  std::string field{};  ///< such as `pose.origin.x`, or `exists`
  std::string a{};      ///< its value in the first world
  std::string b{};      ///< and in the second
};

/// Up to `most` of the fields in which two worlds differ, by object id. To compare snapshots,
/// restore them.
[[nodiscard]] CELLSTEP_API Result<std::vector<Difference>> diff(const World& a, const World& b,
                                                                std::size_t most = 1000);

}  // namespace cellstep

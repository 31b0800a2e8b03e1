// Reading what `World::save` and `World::record` wrote: docs/snapshots.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cellstep/export.hpp"
#include "cellstep/world.hpp"

namespace cellstep {

namespace detail {
class Replayer;
}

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

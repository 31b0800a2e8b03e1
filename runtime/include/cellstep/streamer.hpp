// Keeps the landblocks around chosen objects published: docs/embedding.md.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "cellstep/data_files.hpp"
#include "cellstep/world.hpp"

namespace cellstep {

namespace streaming {
class Scheduler;
}

/// A new streamer.
struct StreamerDef {
  std::uint32_t radius = 1;   ///< landblocks each way around a followed object; 1 keeps 3 by 3
  float withdraw_after = 60;  ///< seconds of the world's time for which nobody has needed one
};

/// What became of a landblock.
enum class StreamEventKind : std::uint8_t {
  published,
  withdrawn,
  missing,  ///< the files do not have it
  failed,   ///< it could not be built
};

/// One that is missing or failed is not tried again until nobody has needed it for
/// `withdraw_after`.
struct StreamEvent {
  LandblockId landblock = 0;
  StreamEventKind kind = StreamEventKind::published;
  Error error{};  ///< meaningful with `failed`
};

/// Builds landblocks on a thread of its own, and publishes and withdraws them between ticks.
///
///     Streamer streamer = *Streamer::create(files);
///     streamer.follow(player);
///     while (running) {
///       streamer.update(world);
///       world.step();
///     }
///
/// A streamer serves one world, and only that world's owner may call it. It leaves alone a
/// landblock in which it finds geometry that the host published.
class CELLSTEP_API Streamer {
 public:
  /// Starts the thread.
  [[nodiscard]] static Result<Streamer> create(const DataFiles& files, const StreamerDef& def = {});

  /// A streamer that was moved from may only be assigned to or destroyed.
  Streamer(Streamer&& other) noexcept;
  Streamer& operator=(Streamer&& other) noexcept;
  Streamer(const Streamer&) = delete;
  Streamer& operator=(const Streamer&) = delete;
  /// Waits for the one build that may be running. What was published stays in the world.
  ~Streamer();

  /// Keeps the landblocks around an object, from when it exists until it is found to be gone. One
  /// in a room that cannot be seen from outside needs only its own landblock.
  Result<> follow(ObjectId id);
  /// Stops following an object.
  void unfollow(ObjectId id);
  /// Keeps a landblock, whoever is near. Pin one of the streamer's before publishing over it.
  Result<> pin(LandblockId id);
  /// Ends that.
  void unpin(LandblockId id);
  /// Takes all of a world's landblocks that the files have for the streamer's own, so that it may
  /// withdraw them. This is for a restored world, and reads the files.
  Result<> adopt(const World& world);

  /// Publishes some of what has been built, and withdraws some of what is due. Call it once a tick.
  /// It never waits for a build. After an error, the streamer can only be destroyed.
  Result<> update(World& world);
  /// The same, but returns only when all that is needed now is published, missing or failed.
  Result<> wait(World& world);
  /// What the last `update` or `wait` did, in order. The span is valid until the next.
  [[nodiscard]] std::span<const StreamEvent> events() const;

 private:
  explicit Streamer(std::unique_ptr<streaming::Scheduler> scheduler);

  std::unique_ptr<streaming::Scheduler> scheduler_;
};

}  // namespace cellstep

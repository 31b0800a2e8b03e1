// The objects of a page. run.js reads what this writes.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "blocker.hpp"
#include "cellstep/camera.hpp"
#include "cellstep/world.hpp"
#include "formats/text/json_writer.hpp"

namespace cellstep::viewer {

/// Follows objects from tick to tick, and writes only what has changed about each.
class Tracks {
 public:
  /// Writes a frame's `motions`, `statuses`, `events` and `gone`. `shown` is by ascending id.
  void write_frame(const World& world, std::span<const ObjectState> shown,
                   formats::JsonWriter& json);
  /// Whether the last frame showed an object.
  [[nodiscard]] bool follows(ObjectId id) const { return tracks_.contains(id); }

 private:
  struct Track {
    std::optional<Camera> camera;
    std::optional<Blocker> blocker;
    std::uint64_t last_shown = 0;
    std::string motion;  ///< as last written, as is the next
    std::string status;
  };

  static std::optional<Pose> eye_of(const World& world, const ObjectState& object, Track& track,
                                    float elapsed);

  std::map<ObjectId, Track> tracks_;
  std::optional<double> last_time_;
};

}  // namespace cellstep::viewer

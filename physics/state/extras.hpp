// The state that few objects need. Its rules are in managers/.
#pragma once

#include <absl/container/inlined_vector.h>

#include <memory>
#include <optional>
#include <vector>

#include "cellstep/placement.hpp"
#include "state/constraint.hpp"
#include "state/observer.hpp"

namespace cellstep::physics {

struct Action {
  std::uint32_t id = 0;
  float remaining = 0;  ///< s
};
inline constexpr std::size_t max_actions = 6;
using Actions = absl::InlinedVector<Action, max_actions>;

inline constexpr std::size_t max_queued_poses = 20;

struct Interpolation {
  /// Five steps, after which progress is judged.
  struct Window {
    std::uint32_t steps = 0;
    float time = 0;
    float baseline = 999'999;
  };

  std::vector<Pose> queue;
  Window window;
  Pose abandoned;
  std::uint32_t failures = 0;
  bool keep_heading = false;

  void stop() {
    queue.clear();
    window = {};
    abandoned = {};
    failures = 0;
  }

  [[nodiscard]] bool is_at_rest() const { return queue.empty() && failures == 0; }

  /// Where the object must be placed at the end of this step, if anywhere.
  [[nodiscard]] std::optional<Pose> blip() const {
    if (failures == 0 || (failures <= 3 && !queue.empty())) return std::nullopt;
    return queue.empty() ? abandoned : queue.back();
  }
};

struct Detector {
  std::uint32_t context = 0;
  float radius = 0;
  ObjectId target = 0;           ///< 0 for everything
  std::vector<Handle> inside{};  ///< ascending
  std::optional<Position> chosen_at{};
  std::vector<CellId> cells{};  ///< what a detector of everything watches; ascending
};

struct Detectors {
  std::vector<Detector> list;  ///< by context
  double last_check = 0;
};

struct Material {
  float friction = 0.95F;
  float elasticity = 0.05F;
};

/// What a lost object remembers of its placement.
struct Wait {
  double since = 0;
  PlacementFlags flags;
  Scatter scatter;
  bool reported = false;      ///< the host has had its `StillLost`
  bool cell_arrived = false;  ///< it is due to be placed again
  /// If it is to return to where it stood, the hash of the cell that was withdrawn; else 0.
  std::uint64_t evicted_from = 0;
};

/// A child's place on its parent.
struct Attachment {
  ObjectId parent = 0;
  Vec3 origin;
  Quat rotation;
};

/// What is remembered of a client's accepted claims, since the object was last placed.
struct Claims {
  Pose last;
  double time = 0;        ///< of that one
  bool airborne = false;  ///< it ended off walkable ground
  float support = 0;      ///< the height from which a rise is measured
  float spent = 0;        ///< s of the speed limit's allowance that were in use at `time`

  // The velocity is measured from one claim to another that did not come in the same bunch.
  Position measured_from;
  double measured_since = 0;
  double bunch_time = 0;
  Vec3 velocity;
};

/// What few objects need.
struct Extras {
  Material material;
  Vec3 spin;
  Actions actions;
  Constraint constraint;
  Interpolation interpolation;
  Detectors detectors;
  Wait wait;
  Attachment attachment;
  std::vector<ObjectId> children;  ///< ascending
  ObjectId missile_target = 0;
  std::optional<double> expires;
  std::optional<std::uint32_t> last_report;  ///< the sequence number of a remote object
  std::optional<Observer> observer;
  std::unique_ptr<Claims> claims;
  std::vector<ObjectId> guests;  ///< of a house, ascending; 0 stands for everyone
};

}  // namespace cellstep::physics

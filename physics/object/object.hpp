// An object is a body and the managers that it has used. The rules are free functions on it.
#pragma once

#include <absl/container/inlined_vector.h>

#include <memory>
#include <optional>
#include <vector>

#include "collision/touches.hpp"
#include "managers/constraint.hpp"
#include "managers/detection.hpp"
#include "managers/gait.hpp"
#include "managers/interpolation.hpp"
#include "managers/move_to.hpp"
#include "managers/sticky.hpp"
#include "managers/targeting.hpp"
#include "object/body.hpp"
#include "queries/observer.hpp"

namespace cellstep::physics {

/// The managers that a creature uses in most ticks, side by side.
struct Agent {
  Gait gait;
  std::uint32_t sticky_hint = 0;  ///< not state: where the store last had the sticky target
  Sticky sticky;
  MoveTo move;
  Watcher watcher;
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
  /// If its cell was withdrawn from under it, the hash of that cell's geometry; else 0.
  std::uint64_t evicted_from = 0;
};

/// A child's place on its parent.
struct Attachment {
  ObjectId parent = 0;
  Vec3 origin;
  Quat rotation;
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
};

struct alignas(64) Object : Body {
  /// Lent by the store. Every creature has one; anything else gets it from the first command that
  /// starts one of its managers.
  Agent* agent = nullptr;
  std::unique_ptr<Extras> extras;
  std::unique_ptr<Touches> touches;
  std::unique_ptr<Voyeurs> voyeurs;
  double last_target_check = 0;
  std::uint64_t user_value = 0;
  double touches_last_until = 0;  ///< not state: none goes stale before this time

  /// Its extras, made on first use.
  Extras& own_extras() {
    if (!extras) extras = std::make_unique<Extras>();
    return *extras;
  }
  [[nodiscard]] bool may_have_stale_touch(double now) const { return now >= touches_last_until; }
  [[nodiscard]] Material material() const { return extras ? extras->material : Material{}; }
  [[nodiscard]] ObjectId parent() const { return extras ? extras->attachment.parent : 0; }
};

static_assert(sizeof(Object) <= 256 && sizeof(Agent) <= 256, "four cache lines each");

/// Fills in a new object, outside the world. It has its handle already, and a creature its agent.
void set_up(Object& object, const ObjectDef& def, const Shape& shape);

}  // namespace cellstep::physics

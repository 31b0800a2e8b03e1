#pragma once

#include <absl/container/inlined_vector.h>

#include <cstddef>
#include <cstdint>

#include "cellstep/object.hpp"
#include "cellstep/placement.hpp"
#include "math/rotation.hpp"
#include "space/mesh_frame.hpp"
#include "space/shape.hpp"
#include "state/handle.hpp"
#include "state/motion_cache.hpp"

namespace cellstep::physics {

/// What the rules switch, as against the host's `Flag`.
enum class State : std::uint8_t {
  awake,
  dozing,  ///< it sleeps when this step ends
  contact,
  on_walkable,
  in_water,  ///< the contact plane's water mark
  sliding,
  falling,  ///< its stored acceleration is gravity
  environment_latch,
  wants_solid,      ///< it stops being ethereal once nobody is in the way
  checks_targets,   ///< it has set a target or been watched, so it runs the periodic check
  has_interpreter,  ///< it never dozes
  shard_rules,      ///< its world's, kept here for the rules that are given nothing but a body
  perched,          ///< under those, it may be resting on another object
  follows_claims,   ///< its client has lately moved it, so `Extras::claims` has timers to run
};
using States = EnumSet<State>;

/// The parts of `Extras` that a step asks about.
enum class Extra : std::uint8_t { spin, actions, interpolation, children, leash, detectors };

/// What a shape with no spheres is placed with fits in this.
inline constexpr float min_extent = 2 * dummy_sphere.radius;

/// The cells in which others can hit a body.
using Shadows = absl::InlinedVector<CellId, 4>;

/// How much of a body an uneventful step touches.
inline constexpr std::size_t hot_bytes = 128;

/// The part of an object that others may read. A neighbour's test needs only the first cache line.
struct Body {
  Pose pose;
  Vec3 reported_velocity;
  float scale = 1;
  const Shape* shape = nullptr;
  MotionCache cache;    ///< for the object itself
  float sliding_x = 0;  ///< the sliding normal, which is horizontal
  float sliding_y = 0;
  Plane contact_plane;

  Handle handle;
  Flags flags;
  States states;
  Kind kind = Kind::creature;
  Presence presence = Presence::outside;
  std::uint8_t fall_counter = 0;
  bool may_await_target = true;  ///< not state: false spares a look at an answered watcher
  CellId contact_cell = 0;
  Vec3 velocity;
  /// Not state: at least the parts that are in use. It spares a step most looks at the extras.
  EnumSet<Extra> used_extras = EnumSet<Extra>::all();
  Shadows shadows;

  [[nodiscard]] ObjectId id() const { return handle.id; }
  [[nodiscard]] Position position() const { return pose.position(); }
  [[nodiscard]] bool is(State state) const { return states.has(state); }
  [[nodiscard]] bool is(Flag flag) const { return flags.has(flag); }
  [[nodiscard]] bool has_shard_rules() const { return is(State::shard_rules); }
  [[nodiscard]] bool is_creature() const { return kind == Kind::creature || kind == Kind::player; }
  [[nodiscard]] bool is_static() const { return kind == Kind::scenery; }
  [[nodiscard]] bool is_resident() const { return presence == Presence::resident; }
  [[nodiscard]] bool reports_collisions() const {
    return is(Flag::report_collisions) && !is(Flag::hidden);
  }
  [[nodiscard]] bool ignores_collisions() const {
    return flags.has_any({Flag::ignore_collisions, Flag::hidden});
  }

  [[nodiscard]] Vec3 sliding_normal() const { return {sliding_x, sliding_y, 0}; }
  [[nodiscard]] Contact contact() const {
    return {contact_plane, contact_cell, is(State::in_water)};
  }
  [[nodiscard]] CylinderSize cylinder_size() const {
    return {shape->def.radius * scale, shape->def.height * scale};
  }

  /// The horizontal distance from its origin to its farthest point, in an orientation.
  [[nodiscard]] float extent(const Quat& rotation) const {
    return std::max(shape->extent(rotation) * scale, min_extent);
  }
  [[nodiscard]] float extent() const { return extent(pose.rotation); }

  [[nodiscard]] MeshFrame frame() const { return MeshFrame::at(pose, scale); }
};
static_assert(offsetof(Body, handle) <= hot_bytes);

}  // namespace cellstep::physics

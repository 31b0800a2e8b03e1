// The motion interpreter: held motions and pending ones. docs/rules/movement.md.
#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>

#include "cellstep/movement.hpp"
#include "motion/offset.hpp"

namespace cellstep::physics {

struct Context;
struct Object;

struct MotionRequest {
  float speed = 1;
  Motion motion = Motion::none;
  HoldKey key = HoldKey::own;
  bool exact = false;  ///< `speed` is the rate itself
};

/// What one axis holds. The rate is signed: positive is forward, right or clockwise.
struct Axis {
  MotionRequest request;
  float rate = 0;
};

struct Gait {
  Axis forward;
  Axis sidestep;
  Axis turn;
  float run_rate = 1;
  bool running = false;  ///< the forward axis holds a run, not a walk
  bool run_key = false;
  bool marker_pending = false;
  bool long_jump = false;  ///< charging from a standstill
};

struct Action {
  std::uint32_t id = 0;
  float remaining = 0;  ///< s
};
using Actions = absl::InlinedVector<Action, 6>;

// What MoveTo uses. These leave their markers pending. The object must be a creature.
void start_motion(Object& object, const MotionRequest& request);
void stop_motion(Object& object, Motion motion);
[[nodiscard]] bool motions_are_pending(const Object& object);

/// Works out the held rates again, after a change of key or run rate.
void recompute_rates(Gait& gait);

/// Cancels MoveTo, and clears all axes.
void full_stop(Object& object, const Context& context);

/// Opens a direct request from the host, which then ends with `remove_finished_motions`.
Refusal begin_host_request(Object& object, const Context& context);

Refusal start_action(Object& object, const Action& action, const Context& context);

/// Whether it can start a motion or a jump: on a floor, or free of gravity.
[[nodiscard]] bool is_supported(const Object& object);

/// The velocity of the held motions, in its own axes and not scaled.
Vec3 gait_velocity(const Object& object);
/// Whether that velocity moves it.
[[nodiscard]] bool walks_by_gait(const Object& object);
/// Clockwise, in radians a second.
[[nodiscard]] float turn_speed(const Object& object);

/// Removes the finished entries from the front of the queue of pending motions.
void remove_finished_motions(Object& object, const Context& context);
void finish_pending_motions(Object& object, const Context& context);
void run_animation_step(Object& object, const Context& context);

/// The held motions over one quantum, with the translation scaled, or zero off walkable ground.
Offset gait_offset(const Object& object, float quantum);

/// Asking gives an item an idle interpreter, so that it no longer sleeps.
float max_speed(Object& object);
float adjusted_max_speed(Object& object);

}  // namespace cellstep::physics

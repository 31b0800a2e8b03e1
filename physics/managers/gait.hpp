// Held motions and pending ones: docs/rules/movement.md. For an object with a motion table, these
// hand over to interpreter.hpp and animated.hpp.
#pragma once

#include "managers/axes.hpp"
#include "state/context.hpp"
#include "state/offset.hpp"

namespace cellstep::physics {

// These leave their entries pending. The object must have a gait.
Refusal start_motion(Object& object, const MotionRequest& request, const RuleContext& context);
/// Stops what this request would start.
void stop_motion(Object& object, const MotionRequest& request, const RuleContext& context);
/// Stops what the motion's axis holds, if that was requested as this motion.
void stop_held_motion(Object& object, Motion motion, const RuleContext& context);
/// Sets the key, and all three axes at speed 1.
void hold_motions(Object& object, Motion forward, Motion sidestep, Motion turn, bool run_key,
                  const RuleContext& context);

/// Sets the key and the run rate, for held motions too.
void set_pace(Object& object, bool run_key, float run_rate, const RuleContext& context);

[[nodiscard]] bool motions_are_pending(const Object& object);
/// Whether `run_animation_step` would change anything.
[[nodiscard]] bool needs_animation_step(const Object& object);
/// Whether it holds nothing that moves it, and nothing is pending.
[[nodiscard]] bool gait_is_at_rest(const Object& object);

/// Cancels MoveTo, and clears all axes.
void full_stop(Object& object, const RuleContext& context);

/// Opens a direct request from the host, which then ends with `remove_finished_motions`.
Refusal begin_host_request(Object& object, const RuleContext& context);

Refusal start_action(Object& object, const Action& action, const RuleContext& context);

/// The velocity of the held motions, in its own axes and not scaled.
Vec3 gait_velocity(const Object& object);
/// Whether that velocity moves it.
[[nodiscard]] bool walks_by_gait(const Object& object);
/// Clockwise, in radians a second.
[[nodiscard]] float turn_speed(const Object& object);

/// Removes the finished entries from the front of the queue of pending motions.
void remove_finished_motions(Object& object, const RuleContext& context);
void finish_pending_motions(Object& object, const RuleContext& context);
/// Finishes them on a change of ground, and takes up the held motions again.
void restart_motions(Object& object, const RuleContext& context);
void run_animation_step(Object& object, const RuleContext& context);

/// The held motions over one quantum, with the translation scaled, or zero off walkable ground.
/// Fast twin: `cache_managers` with `find_gait_offsets`.
Offset gait_offset(const Object& object, float quantum);

/// Asking gives an item an idle interpreter, so that it no longer sleeps.
float max_speed(Object& object);
float adjusted_max_speed(Object& object);
/// What `max_speed` answers, without giving the object an interpreter.
float full_run_speed(const Object& object);

}  // namespace cellstep::physics

// The motion interpreter: held motions and pending ones. docs/rules/movement.md.
#pragma once

#include "state/context.hpp"
#include "state/offset.hpp"

namespace cellstep::physics {

// What MoveTo uses. These leave their markers pending. The object must be a creature.
void start_motion(Object& object, const MotionRequest& request);
void stop_motion(Object& object, Motion motion);
[[nodiscard]] bool motions_are_pending(const Object& object);

/// Works out the held rates again, after a change of key or run rate.
void recompute_rates(Gait& gait);

/// Cancels MoveTo, and clears all axes.
void full_stop(Object& object, const RuleContext& context);

/// Opens a direct request from the host, which then ends with `remove_finished_motions`.
Refusal begin_host_request(Object& object, const RuleContext& context);

Refusal start_action(Object& object, const Action& action, const RuleContext& context);

/// Whether it can start a motion or a jump: on a floor, or free of gravity.
[[nodiscard]] bool is_supported(const Object& object);

/// The velocity of the held motions, in its own axes and not scaled.
Vec3 gait_velocity(const Object& object);
/// Whether that velocity moves it.
[[nodiscard]] bool walks_by_gait(const Object& object);
/// Clockwise, in radians a second.
[[nodiscard]] float turn_speed(const Object& object);

/// Removes the finished entries from the front of the queue of pending motions.
void remove_finished_motions(Object& object, const RuleContext& context);
void finish_pending_motions(Object& object, const RuleContext& context);
void run_animation_step(Object& object, const RuleContext& context);

/// The held motions over one quantum, with the translation scaled, or zero off walkable ground.
/// Fast twin: `cache_managers` with `find_gait_offsets`.
Offset gait_offset(const Object& object, float quantum);

/// Asking gives an item an idle interpreter, so that it no longer sleeps.
float max_speed(Object& object);
float adjusted_max_speed(Object& object);

}  // namespace cellstep::physics

// The three axes on which an object holds motions, and how a request becomes a rate:
// docs/rules/movement.md, "Gait".
#pragma once

#include "cellstep/animation.hpp"
#include "state/object.hpp"

namespace cellstep::physics {

Axis& axis_of(Gait& gait, Motion motion);
/// Stores a request, and works out its rate.
void hold(Gait& gait, Axis& axis, const MotionRequest& request);
/// Works out the held rates again, after a change of key or run rate.
void recompute_rates(Gait& gait);
void clear_axes(Gait& gait);

/// The motion that has this id, or none.
Motion motion_with_id(MotionId id);
/// The id and the speed that a request comes to. Only a creature has a key and a run rate.
HeldMotion resolve(const Object& object, const MotionRequest& request);

/// Whether it can start a motion or a jump: on a floor, or free of gravity.
[[nodiscard]] bool is_supported(const Object& object);

}  // namespace cellstep::physics

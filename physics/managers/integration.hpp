// The physics velocity, which excludes the gait: docs/rules/tick.md.
#pragma once

#include "state/context.hpp"

namespace cellstep::physics {

inline constexpr float gravity = 9.8F;  // m/s²
inline constexpr float top_speed = 50;  // m/s

void set_velocity(Body& body, const Vec3& velocity);

/// Stores the acceleration anew, as is done whenever contact or on-walkable is assigned.
inline void refresh_acceleration(Object& object) {
  const bool rests =
      object.states.has_all({State::contact, State::on_walkable}) && !object.is(Flag::sledding);
  if (rests && object.extras_with(Extra::spin)) object.extras->spin = {};
  object.states.set(State::falling, !rests && object.is(Flag::gravity));
}

/// Whether integration would change nothing.
inline bool is_inert(const Object& object) {
  return is_zero(object.velocity) && !object.is(State::falling) &&
         !(object.extras_with(Extra::spin) && object.extras->spin != Vec3{});
}

/// Advances the velocity by one quantum, and adds its effect to the wanted pose.
void integrate(Object& object, Pose& wanted, const Clock& clock);

}  // namespace cellstep::physics

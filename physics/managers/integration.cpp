#include "managers/integration.hpp"

#include "math/functions.hpp"
#include "state/residence.hpp"

namespace cellstep::physics {
namespace {

bool is_too_slow(float speed_squared) {
  constexpr float min_speed = 0.25F;  // m/s
  return speed_squared - min_speed * min_speed < epsilon;
}

float friction_of(const Object& object, float speed_squared) {
  constexpr float cosine_of_10_degrees = 0.98480775F;
  if (object.is(Flag::sledding)) {
    if (speed_squared < 1.25F * 1.25F) return 1;
    if (speed_squared >= 2.5F * 2.5F && object.contact_plane.normal.z < cosine_of_10_degrees) {
      return 0.2F;
    }
  }
  return object.material().friction;
}

void apply_friction(Object& object, float speed_squared, float quantum) {
  constexpr float take_off_speed = 0.25F;  // m/s
  const Vec3& normal = object.contact_plane.normal;
  const float leaving = dot(object.velocity, normal);
  if (!object.is(State::on_walkable) || leaving >= take_off_speed) return;
  const auto kept = static_cast<float>(power(1.0 - friction_of(object, speed_squared), quantum));
  object.velocity = (object.velocity - normal * leaving) * kept;
}

}  // namespace

void set_velocity(Body& body, const Vec3& velocity) {
  if (largest_component(velocity - body.velocity) > epsilon) {
    body.velocity = clamp_length(velocity, top_speed);
  }
  wake(body);
}

CELLSTEP_OUT_OF_LINE void integrate(Object& object, Pose& wanted, const Clock& clock) {
  const float quantum = clock.quantum;
  const bool falling = object.is(State::falling);
  Vec3& velocity = object.velocity;
  if (const float on_entry = dot(velocity, velocity); on_entry > 0) {
    const float speed_squared = std::min(on_entry, top_speed * top_speed);
    velocity = clamp_length(velocity, top_speed);
    apply_friction(object, speed_squared, quantum);
    // From 40 Hz up, a step of gravity is itself too slow to be kept, so nothing would fall.
    const float gain = gravity * quantum;
    const bool gathers_speed = falling && clock.mends_short_steps && is_too_slow(gain * gain);
    if (is_too_slow(speed_squared) && !gathers_speed) velocity = {};
    const Vec3 drop{0, 0, falling ? -gravity * 0.5F * quantum * quantum : 0};
    const Vec3 path = velocity * quantum + drop;
    // On a cliff, a sweep this short would find no progress, and take the body to be wedged.
    const bool waits = gathers_speed && object.is(State::contact) && is_tiny(path * 0.5F);
    if (!waits) wanted.origin += path;
  }
  if (falling) velocity.z -= gravity * quantum;
  if (!object.extras_with(Extra::spin)) return;
  const Vec3 spun = object.extras->spin * quantum;
  if (!is_tiny(spun)) wanted.rotation = normalized(turn_about(spun) * wanted.rotation);
}

}  // namespace cellstep::physics

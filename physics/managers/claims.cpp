#include "managers/claims.hpp"

#include <algorithm>

#include "managers/integration.hpp"

namespace cellstep::physics {
namespace {

/// A client that claims once a second may have one claim late by as much again.
constexpr double longest_interval = 2;  // s, as are the next two
constexpr double bunch_length = 0.09;
constexpr double longest_hold = 1.5;

/// A velocity lasts until the next claim is well overdue.
double velocity_end(const Claims& claims) {
  constexpr double shortest_hold = 0.3;  // s
  return claims.time +
         std::clamp(1.5 * (claims.time - claims.measured_since), shortest_hold, longest_hold);
}

void measure_velocity(Claims& claims, const Position& reached, double now) {
  if (now - claims.bunch_time >= bunch_length) {
    claims.measured_from = claims.last.position();
    claims.measured_since = claims.time;
    claims.bunch_time = now;
  }
  const double interval = now - claims.measured_since;
  const bool is_known = interval > epsilon && interval <= longest_interval;
  const Vec3 covered = offset(claims.measured_from, reached);
  claims.velocity =
      is_known ? clamp_length(covered * static_cast<float>(1 / interval), top_speed) : Vec3{};
}

}  // namespace

float speed_allowance(const Object& object, double now) {
  const Claims* claims = claims_of(object);
  const double spent = claims != nullptr ? claims->spent - (now - claims->time) : 0;
  return static_cast<float>(longest_interval - std::clamp(spent, 0.0, longest_interval));
}

void remember_claim(Object& object, float support, float seconds_used, double now) {
  const float left = max(speed_allowance(object, now) - seconds_used, 0);
  std::unique_ptr<Claims>& claims = object.own_extras().claims;
  if (!claims) claims = std::make_unique<Claims>(Claims{.last = object.pose, .time = now});
  measure_velocity(*claims, object.position(), now);
  claims->last = object.pose;
  claims->time = now;
  claims->airborne = !object.is(State::on_walkable);
  claims->support = support;
  claims->spent = static_cast<float>(longest_interval) - left;
  object.states.set(State::follows_claims);
}

void forget_claims(Object& object) {
  if (object.extras) object.extras->claims.reset();
  object.states.clear(State::follows_claims);
}

bool run_claims_timers(Object& object, double now) {
  Claims& claims = *object.extras->claims;
  if (now > velocity_end(claims)) claims.velocity = {};
  if (now <= claims.time + longest_hold) return false;
  object.states.clear(State::follows_claims);
  return true;
}

double next_claims_timer(const Object& object) {
  if (!object.is(State::follows_claims)) return INFINITY;
  const Claims& claims = *object.extras->claims;
  return claims.velocity != Vec3{} ? velocity_end(claims) : claims.time + longest_hold;
}

}  // namespace cellstep::physics

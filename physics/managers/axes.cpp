#include "managers/axes.hpp"

#include <algorithm>
#include <array>

#include "cellstep/limits.hpp"

namespace cellstep::physics {
namespace {

constexpr float backward_rate = -0.65F;
constexpr float sidestep_rate = 1.248F;  // half a walk's speed
constexpr float fastest_sidestep_rate = 3;
constexpr float running_turn_rate = 1.5F;

/// By `Motion`.
constexpr std::array<MotionId, 8> motion_ids{0,
                                             motions::walk,
                                             motions::back,
                                             motions::run,
                                             motions::sidestep_right,
                                             motions::sidestep_left,
                                             motions::turn_right,
                                             motions::turn_left};

bool is_keyed(const Gait& gait, const MotionRequest& request) {
  return request.key == HoldKey::own ? gait.run_key : request.key == HoldKey::run;
}

bool is_run(const Gait& gait, const MotionRequest& request) {
  return request.motion == Motion::run || (request.motion == Motion::forward && !request.exact &&
                                           request.speed > 0 && is_keyed(gait, request));
}

float rate_of(const Gait& gait, const MotionRequest& request) {
  const Motion motion = request.motion;
  const bool reversed =
      motion == Motion::back || motion == Motion::sidestep_left || motion == Motion::turn_left;
  const float speed = request.speed;
  const float signed_speed = reversed ? -speed : speed;
  if (motion == Motion::none) return 0;
  if (request.exact || motion == Motion::run) return signed_speed;
  const bool keyed = is_keyed(gait, request);
  const float boost = keyed ? gait.run_rate : 1;
  if (motion == Motion::forward) return speed * boost;
  if (motion == Motion::back) return backward_rate * speed * boost;
  if (motion == Motion::turn_right || motion == Motion::turn_left) {
    return keyed ? signed_speed * running_turn_rate : signed_speed;
  }
  const float rate = sidestep_rate * signed_speed * boost;
  return keyed ? std::clamp(rate, -fastest_sidestep_rate, fastest_sidestep_rate) : rate;
}

/// The motion that plays a request, at a rate that is negative for its opposite.
Motion played_as(const Gait& gait, const MotionRequest& request) {
  switch (request.motion) {
    case Motion::forward:
    case Motion::back: return is_run(gait, request) ? Motion::run : Motion::forward;
    case Motion::sidestep_left: return Motion::sidestep_right;
    case Motion::turn_left: return Motion::turn_right;
    default: return request.motion;
  }
}

}  // namespace

Axis& axis_of(Gait& gait, Motion motion) {
  switch (motion) {
    case Motion::sidestep_right:
    case Motion::sidestep_left: return gait.sidestep;
    case Motion::turn_right:
    case Motion::turn_left: return gait.turn;
    default: return gait.forward;
  }
}

void hold(Gait& gait, Axis& axis, const MotionRequest& request) {
  axis = {request, rate_of(gait, request)};
  gait.running = is_run(gait, gait.forward.request);
}

void recompute_rates(Gait& gait) {
  for (Axis* axis : {&gait.forward, &gait.sidestep, &gait.turn}) hold(gait, *axis, axis->request);
}

void clear_axes(Gait& gait) {
  gait.forward = gait.sidestep = gait.turn = {};
  gait.running = false;
}

Motion motion_with_id(MotionId id) {
  const auto found = std::ranges::find(motion_ids, id);
  return found != motion_ids.end() ? static_cast<Motion>(found - motion_ids.begin()) : Motion::none;
}

HeldMotion resolve(const Object& object, const MotionRequest& request) {
  const auto id_of = [](Motion motion) { return motion_ids[static_cast<std::size_t>(motion)]; };
  if (!object.is_creature() || request.motion == Motion::none) {
    return {id_of(request.motion), request.speed};
  }
  const Gait& gait = object.agent->gait;
  return {id_of(played_as(gait, request)),
          std::clamp(rate_of(gait, request), -limits::max_rate, limits::max_rate)};
}

bool is_supported(const Object& object) {
  return !object.is_creature() || !object.is(Flag::gravity) ||
         object.states.has_all({State::contact, State::on_walkable});
}

}  // namespace cellstep::physics

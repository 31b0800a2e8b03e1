#include "managers/interpolation.hpp"

#include "managers/gait.hpp"
#include "state/context.hpp"
#include "state/residence.hpp"

namespace cellstep::physics {
namespace {

constexpr float same_place = 0.05F;  // m

float blip_distance(const Body& body, bool own_player) {
  if (!is_indoor(body.pose.cell)) return 100;
  return own_player ? 25 : 20;
}

void leave_front_pose(const Body& body, Interpolation& state, bool reached) {
  if (!reached) {
    ++state.failures;
    state.abandoned = state.queue.front();
  }
  state.queue.erase(state.queue.begin());
  state.window = {};
  if (!state.queue.empty()) {
    state.window.baseline = distance(body.position(), state.queue.front().position());
  } else if (reached) {
    state.stop();
  }
}

/// Adds a step to the window. False if that closes the window, and it fails.
bool window_passes(Interpolation::Window& window, float remaining, float speed, bool stuck,
                   float quantum) {
  constexpr std::uint32_t steps_per_window = 5;
  constexpr float min_share_of_speed = 0.3F;
  window.time += quantum;
  if (++window.steps < steps_per_window) return true;
  const float gain = window.baseline - remaining;
  if (!stuck && !(gain >= epsilon && gain / window.time / speed >= min_share_of_speed)) {
    return false;
  }
  window = {0, 0, remaining};
  return true;
}

Quat without_heading(const Quat& turn) {
  return is_upright(turn) ? Quat{} : upright(-heading_of(turn)) * turn;
}

}  // namespace

void interpolate_to(Object& object, Pose pose, bool keep_heading, bool own_player) {
  wake(object);
  Interpolation& state = object.own_extras().interpolation;
  std::vector<Pose>& queue = state.queue;
  const auto away = [&](const Pose& from) { return distance(from.position(), pose.position()); };
  if (away(queue.empty() ? object.pose : queue.back()) > blip_distance(object, own_player)) {
    state.failures = 4;
  } else if (away(object.pose) <= same_place) {
    const bool fixed = object.is_static() || object.presence == Presence::attached;
    if (!keep_heading && !fixed) object.pose.rotation = upright(heading_of(pose.rotation));
    return state.stop();
  } else {
    while (!queue.empty() && away(queue.back()) < same_place) queue.pop_back();
    state.keep_heading = keep_heading;
  }
  if (queue.size() == max_queued_poses) queue.erase(queue.begin());
  if (state.keep_heading) pose.rotation = upright(heading_of(object.pose.rotation));
  queue.push_back(pose);
}

CELLSTEP_OUT_OF_LINE void apply_interpolation(Object& object, Offset& offset,
                                              const RuleContext& context) {
  constexpr float fallback_speed = 7.5F;     // m/s
  constexpr float forgiven_distance = 0.2F;  // m
  Interpolation& state = object.extras->interpolation;
  if (state.queue.empty() || !object.is(State::contact)) return;
  const Pose goal = state.queue.front();
  const Vec3 towards = physics::offset(object.position(), goal.position());
  const float remaining = length(towards);
  if (remaining < same_place) return leave_front_pose(object, state, true);

  float speed = 2 * adjusted_max_speed(object);
  if (speed < epsilon) speed = fallback_speed;
  const bool stuck = object.agent != nullptr && object.agent->sticky.target;
  if (!window_passes(state.window, remaining, speed, stuck, context.clock.quantum)) {
    return leave_front_pose(object, state, remaining < forgiven_distance);
  }
  const Quat back = inverse(object.pose.rotation);
  offset.translation = clamp_length(rotate(back, towards), speed * context.clock.quantum);
  offset.turn = state.keep_heading ? without_heading(back * goal.rotation) : back * goal.rotation;
  if (remaining == same_place) leave_front_pose(object, state, true);
}

}  // namespace cellstep::physics

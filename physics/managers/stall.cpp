#include "managers/stall.hpp"

#include "managers/move_nodes.hpp"
#include "managers/steering.hpp"

namespace cellstep::physics {
namespace {

// Seconds without coming nearer.
constexpr double stalled_after = 3;
constexpr double circling_after = 10;
constexpr double hopeless_after = 60;

/// Larger is farther from arriving.
float remaining(const MoveTo& move, float distance) {
  return move.retreating ? -distance : distance;
}

/// A slow turn is not a stall.
bool is_turning(const Object& object) {
  const MoveTo& move = object.agent->move;
  return move.motion != Motion::none && !is_travelling(move) && object.is(State::contact);
}

bool is_stalled_at(const Object& object, double now) {
  const MoveTo& move = object.agent->move;
  return move.failing || move.still_for > 1 ||
         (now - move.nearer_at > stalled_after && !is_turning(object));
}

/// A mover that is blocked faces its goal and stands still. One that is free but keeps turning
/// close to its goal is going round it.
bool is_circling(const Object& object) {
  constexpr float range = 8;  // m; twice the turning circle of a walk
  const MoveTo& move = object.agent->move;
  return move.steering != Motion::none && !is_still(length(object.reported_velocity)) &&
         horizontal_squared(offset(object.position(), move.goal)) < range * range;
}

/// A target that comes nearer by itself does not show that the mover can get anywhere.
bool owes_gain_to_target(const Object& object) {
  constexpr float least_speed = 0.05F;  // m/s
  const MoveTo& move = object.agent->move;
  const Vec3 towards = unit_or_zero(offset(object.position(), move.goal));
  return move.kind == MoveKind::to_object &&
         remaining(move, dot(object.reported_velocity, towards)) < least_speed;
}

}  // namespace

void begin_approach(MoveTo& move, float distance, double now) {
  move.nearest = remaining(move, distance);
  move.nearer_at = now;
}

void note_distance(Object& object, float distance, double now) {
  constexpr float least_gain = 0.25F;  // m, as is the next
  constexpr float fresh_start = 8;     // beyond any circling, so the goal itself has moved away
  MoveTo& move = object.agent->move;
  const float gap = remaining(move, distance);
  const bool gains = gap < move.nearest - least_gain;
  if (gains || gap > move.nearest + fresh_start) move.nearest = gap;
  if (gains && !owes_gain_to_target(object)) move.nearer_at = now;
}

void check_stall(Object& object, const RuleContext& context) {
  MoveTo& move = object.agent->move;
  if (!move.is_running()) return;
  const double now = context.clock.now;
  if (move.nearer_at == 0) {  // it has been paused, or comes from a snapshot of version 1
    begin_approach(move, distance_to_goal(object, offset(object.position(), move.goal)), now);
  }
  const bool stalled = is_stalled_at(object, now);
  if (stalled && !move.stalled) context.raise(object, Stalled{move.token});
  move.stalled = stalled;
  if (!object.has_shard_rules()) return;
  const double waited = now - move.nearer_at;
  if (waited > hopeless_after || (waited > circling_after && is_circling(object))) {
    end_move(object, MoveResult::unreachable, context);
  }
}

double next_stall_check(const Object& object, double now) {
  const MoveTo& move = object.agent->move;
  if (!move.is_running()) return INFINITY;
  if (move.nearer_at == 0 || (move.stalled && !is_stalled_at(object, now))) return 0;
  if (!move.stalled && !is_turning(object)) return move.nearer_at + stalled_after;
  return object.has_shard_rules() ? move.nearer_at + circling_after : INFINITY;
}

}  // namespace cellstep::physics

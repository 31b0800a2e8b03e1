#include "managers/move_nodes.hpp"

#include <utility>

#include "managers/gait.hpp"
#include "managers/move_to.hpp"
#include "managers/stall.hpp"
#include "managers/steering.hpp"
#include "managers/targeting.hpp"

namespace cellstep::physics {
namespace {

/// Starts the front node's motion, or ends the move if the object cannot make it.
void start_node_motion(Object& object, Motion motion, const RuleContext& context) {
  MoveTo& move = object.agent->move;
  const Motion under_way = std::exchange(move.motion, motion);
  if (start_motion(object, request_of(move, motion), context) == Refusal::none) return;
  move.motion = under_way;
  cancel_move(object, context);
}

CELLSTEP_OUT_OF_LINE void finish_node(Object& object, const RuleContext& context) {
  MoveTo& move = object.agent->move;
  move.nodes.clear(front_node(move));
  move.motion = Motion::none;
  move.failing = false;
  move.still_for = 0;
  move.nearer_at = context.clock.now;
  begin_next_node(object, context);
}

CELLSTEP_OUT_OF_LINE void begin_turn(Object& object, const RuleContext& context) {
  MoveTo& move = object.agent->move;
  if (motions_are_pending(object)) return;
  const float remaining = wrap(wanted_heading(move) - heading_of(object.pose.rotation));
  if (remaining <= epsilon || remaining + epsilon >= 360) return finish_node(object, context);
  if (!object.has_gait()) return cancel_move(object, context);
  start_node_motion(object, remaining <= 180 ? Motion::turn_right : Motion::turn_left, context);
}

// Fast twin: `cache_move` with `filter_for_manage`.
void serve_turn(Object& object, const RuleContext& context) {
  MoveTo& move = object.agent->move;
  if (move.motion == Motion::none) return begin_turn(object, context);
  const float wanted = wanted_heading(move);
  if (is_far_from_turned(object.pose.rotation, wanted, move.motion == Motion::turn_right)) return;
  const float heading = bearing_of(forward_of(object.pose.rotation));
  const bool beyond = abs(heading - wanted) > 180 ? heading < wanted : heading > wanted;
  if (beyond != (move.motion == Motion::turn_right)) return;
  object.pose.rotation = upright(wanted);
  stop_motion(object, request_of(move, move.motion), context);
  finish_node(object, context);
}

void begin_travel(Object& object, const RuleContext& context) {
  MoveTo& move = object.agent->move;
  const float distance = distance_to_goal(object, offset(object.position(), move.goal));
  const MotionChoice choice = choose_motion(move.options, distance);
  if (choice.motion == Motion::none) return finish_node(object, context);
  if (!object.has_gait()) return cancel_move(object, context);
  move.retreating = choice.retreating;
  move.options.key = choice.key;
  move.marks = ProgressMarks::at(context.clock.now, distance);
  if (move.motion == Motion::none) begin_approach(move, distance, context.clock.now);
  start_node_motion(object, choice.motion, context);
}

/// True if a left turn started or stopped.
bool steer_travel(Object& object, const Vec3& towards, const RuleContext& context) {
  MoveTo& move = object.agent->move;
  Motion wanted = Motion::none;
  if (!motions_are_pending(object)) {
    wanted = static_cast<Motion>(steering_for(object.pose.rotation, towards, flees(move)));
  }
  if (wanted == move.steering) return false;
  const Motion changed = wanted != Motion::none ? wanted : move.steering;
  if (wanted != Motion::none) {
    start_motion(object, request_of(move, changed), context);
  } else {
    stop_motion(object, request_of(move, changed), context);
  }
  move.steering = wanted;
  return changed == Motion::turn_left;
}

bool makes_progress(Object& object, float distance, double now) {
  MoveTo& move = object.agent->move;
  const auto gains_since = [&](double time, double then) {
    return (move.retreating ? distance - then : then - distance) / (now - time) >= min_progress;
  };
  ProgressMarks& marks = move.marks;
  if (now - marks.recent_time <= progress_interval) return true;
  note_distance(object, distance, now);
  if (!gains_since(marks.recent_time, marks.recent)) return false;
  marks.recent_time = now;
  marks.recent = distance;
  return object.has_shard_rules() || gains_since(marks.original_time, marks.original);
}

CELLSTEP_OUT_OF_LINE void arrive(Object& object, bool left_turn_changed,
                                 const RuleContext& context) {
  MoveTo& move = object.agent->move;
  // Retail's left turn negates the speed that the stop then uses, so the stop misses a run.
  if (!(left_turn_changed && object.agent->gait.running)) {
    stop_motion(object, request_of(move, move.motion), context);
  }
  stop_motion(object, request_of(move, move.steering), context);
  move.steering = Motion::none;
  finish_node(object, context);
}

// Fast twin: `cache_move` with `keeps_travelling`.
void serve_travel(Object& object, const RuleContext& context) {
  MoveTo& move = object.agent->move;
  const MoveOptions& options = move.options;
  const Vec3 towards = offset(object.position(), move.goal);
  const bool left_turn_changed = steer_travel(object, towards, context);
  const float distance = distance_to_goal(object, towards);
  const float speed = length(object.reported_velocity);
  move.still_for = is_still(speed) ? move.still_for + context.clock.quantum : 0;
  move.failing = !makes_progress(object, distance, context.clock.now);
  if (!move.failing || object.has_shard_rules()) {
    if (has_arrived(move.retreating, distance, arrival_distance(move))) {
      arrive(object, left_turn_changed, context);
    } else if (may_stray_too_far(options) &&
               physics::distance(move.start, object.position()) > options.fail_distance) {
      end_move(object, MoveResult::too_far, context);
    }
  }
  if (move.kind == MoveKind::to_object &&
      outdates_look_ahead(distance, speed, object.agent->watcher.quantum)) {
    set_target_quantum(object, distance / speed, context);
  }
}

}  // namespace

MotionChoice choose_motion(const MoveOptions& options, float distance) {
  MotionChoice choice;
  if (options.move_away && !options.move_towards) {
    if (distance < options.min_distance) choice = {Motion::forward, true};
  } else if (distance > options.distance) {
    choice = {Motion::forward, false};
  } else if (options.move_away && distance - options.min_distance < epsilon) {
    choice = {Motion::back, true};
  }
  const bool far = distance - options.distance > options.walk_run_threshold;
  if (options.can_charge || (options.can_run && (!options.can_walk || far))) {
    choice.key = HoldKey::run;
  }
  return choice;
}

float distance_to_goal(const Object& object, const Vec3& towards) {
  const MoveTo& move = object.agent->move;
  return move.options.use_spheres
             ? cylinder_distance(towards, object.cylinder_size(), move.goal_size)
             : length(towards);
}

void begin_next_node(Object& object, const RuleContext& context) {
  const MoveTo& move = object.agent->move;
  if (move.nodes == EnumSet<MoveNode>{}) return end_move(object, MoveResult::ok, context);
  front_node(move) == MoveNode::travel ? begin_travel(object, context)
                                       : begin_turn(object, context);
}

void serve_move(Object& object, const RuleContext& context) {
  const MoveTo& move = object.agent->move;
  if (move.nodes == EnumSet<MoveNode>{} || !object.is(State::contact)) return;
  front_node(move) == MoveNode::travel ? serve_travel(object, context)
                                       : serve_turn(object, context);
}

void restart_move_node(Object& object, const RuleContext& context) {
  if (object.agent->move.nodes != EnumSet<MoveNode>{}) begin_next_node(object, context);
}

}  // namespace cellstep::physics

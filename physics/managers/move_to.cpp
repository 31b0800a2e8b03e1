#include "managers/move_to.hpp"

#include <limits>

#include "managers/gait.hpp"
#include "managers/move_nodes.hpp"
#include "managers/stall.hpp"
#include "managers/sticky.hpp"
#include "managers/targeting.hpp"
#include "state/residence.hpp"

namespace cellstep::physics {
namespace {

MoveTo& start_move(Object& object, MoveKind kind, const MoveOrder& order,
                   const RuleContext& context) {
  wake(object);
  cancel_move(object, context);
  unstick(object, context);
  const bool turns = kind == MoveKind::turn_to_object || kind == MoveKind::turn_to_heading;
  if (!turns || order.options.stop_first) full_stop(object, context);
  MoveTo& move = object.agent->move;
  move.kind = kind;
  move.options = order.options;
  move.token = order.token;
  move.nearer_at = context.clock.now;
  move.start = object.position();
  return move;
}

Refusal start_move_about(Object& object, MoveKind kind, ObjectId target, const MoveOrder& order,
                         const RuleContext& context) {
  constexpr float drift = 0.5F;  // m
  const Object* named = context.others.find(target);
  if (named == nullptr) return Refusal::no_target;
  const Object* watched = named->parent() != 0 ? context.others.find(named->parent()) : named;
  MoveTo& move = start_move(object, kind, order, context);
  if (watched == &object) {
    move = {};
    full_stop(object, context);
    return Refusal::no_target;
  }
  move.target = watched->handle;
  if (kind == MoveKind::to_object) move.goal_size = named->cylinder_size();
  set_target(object, 0, watched->id(), drift, 0, context);
  cancel_move_without_cell(object, context);
  return Refusal::none;
}

void plan_travel(MoveTo& move, float bearing, float distance) {
  if (choose_motion(move.options, distance).motion == Motion::none) return;
  move.opening_heading = bearing;
  move.nodes = {MoveNode::opening_turn, MoveNode::travel};
}

void plan_final_turn(MoveTo& move, float heading) {
  move.final_heading = as_heading(heading);
  move.nodes.set(MoveNode::final_turn);
}

void plan_from_update(Object& object, const Update& update, const RuleContext& context) {
  MoveTo& move = object.agent->move;
  move.planned = true;
  move.goal = update.position;
  const Vec3 towards = offset(object.position(), move.goal);
  if (move.kind == MoveKind::turn_to_object) {
    plan_final_turn(move, bearing_of(towards));
  } else {
    const float bearing = bearing_of(offset(object.position(), {move.goal.cell, update.predicted}));
    plan_travel(move, bearing, distance_to_goal(object, towards));
    if (move.options.final_heading) plan_final_turn(move, bearing + *move.options.final_heading);
  }
  begin_next_node(object, context);
}

}  // namespace

void move_to_position(Object& object, const Position& goal, const MoveOrder& order,
                      const RuleContext& context) {
  MoveTo& move = start_move(object, MoveKind::to_position, order, context);
  move.goal = goal;
  const Vec3 towards = offset(object.position(), goal);
  plan_travel(move, bearing_of(towards), length(towards));
  if (move.options.final_heading) plan_final_turn(move, *move.options.final_heading);
  begin_next_node(object, context);
  cancel_move_without_cell(object, context);
}

Refusal move_to_object(Object& object, ObjectId target, const MoveOrder& order,
                       const RuleContext& context) {
  return start_move_about(object, MoveKind::to_object, target, order, context);
}

Refusal turn_to_object(Object& object, ObjectId target, const MoveOrder& order,
                       const RuleContext& context) {
  return start_move_about(object, MoveKind::turn_to_object, target, order, context);
}

void turn_to_heading(Object& object, float heading, const MoveOrder& order,
                     const RuleContext& context) {
  plan_final_turn(start_move(object, MoveKind::turn_to_heading, order, context), heading);
  begin_next_node(object, context);
  cancel_move_without_cell(object, context);
}

void cancel_move_without_cell(Object& object, const RuleContext& context) {
  if (object.has_shard_rules() && !object.is_resident()) cancel_move(object, context);
}

CELLSTEP_OUT_OF_LINE void end_move(Object& object, MoveResult result, const RuleContext& context) {
  MoveTo& move = object.agent->move;
  const Handle target = move.target;
  const float target_radius = move.goal_size.radius;
  const std::uint32_t token = move.token;
  const bool sticks = result == MoveResult::ok && move.options.sticky;
  const MotionRequest node_motion = request_of(move, move.motion);
  const MotionRequest steering = request_of(move, move.steering);
  move = {};
  if (object.animator != nullptr) {  // the order of its stops decides which links it plays
    stop_motion(object, node_motion, context);
    stop_motion(object, steering, context);
  }
  if (target) clear_target(object, context);
  full_stop(object, context);
  context.raise(object, MoveDone{result, token});
  if (sticks && context.others.resolve(target) != nullptr) {
    stick_to(object, target, target_radius, context);
  }
}

void cancel_move(Object& object, const RuleContext& context) {
  if (object.agent != nullptr && object.agent->move.is_running()) {
    end_move(object, MoveResult::cancelled, context);
  }
}

void update_move(Object& object, ObjectId target, const Update& update,
                 const RuleContext& context) {
  MoveTo& move = object.agent->move;
  if (!move.is_running() || move.target.id != target) return;
  if (update.status != TargetStatus::ok) {
    end_move(object, move.planned ? MoveResult::object_gone : MoveResult::no_object, context);
  } else if (!move.planned) {
    plan_from_update(object, update, context);
  } else if (move.kind == MoveKind::to_object) {
    move.goal = update.position;
    move.marks = ProgressMarks::at(context.clock.now, std::numeric_limits<float>::max());
    if (is_travelling(move)) {
      note_distance(object, distance_to_goal(object, offset(object.position(), move.goal)),
                    context.clock.now);
    }
  }
}

}  // namespace cellstep::physics

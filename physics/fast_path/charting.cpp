#include "fast_path/charting.hpp"

#include "managers/gait.hpp"
#include "managers/integration.hpp"
#include "managers/move_nodes.hpp"
#include "managers/steering.hpp"

namespace cellstep::physics {
namespace {

constexpr Traits stance_traits =
    shadow_traits |
    Traits{Trait::inert, Trait::grounded, Trait::strides, Trait::at_home, Trait::unscathed};

/// The trait or nothing, without a branch.
constexpr Traits only_if(bool holds, Trait trait) {
  return Traits::from_bits(Traits{trait}.bits() * static_cast<std::uint32_t>(holds));
}

Traits shadows_in(Traits traits) { return Traits::from_bits(traits.bits() & shadow_traits.bits()); }

Traits stance_of(const Object& object, Traits shadows) {
  const States states = object.states;
  const bool inert = states.has(State::awake) && !states.has(State::wants_solid) &&
                     !object.flags.has_any({Flag::align_path, Flag::sledding}) && is_inert(object);
  const bool grounded = states.has_all({State::contact, State::on_walkable});
  const bool strides = inert && grounded && object.shape->strides && !states.has(State::in_water) &&
                       !object.is(Flag::missile) && object.fall_counter == 0 &&
                       is_outdoor(object.pose.cell) &&
                       same_landblock(object.contact_cell, object.pose.cell);
  const bool lone_shadow = object.shadows.size() == 1 && object.shadows[0] == object.pose.cell;
  return (lone_shadow ? Traits{Trait::own_shadow} : shadows) | only_if(inert, Trait::inert) |
         only_if(grounded, Trait::grounded) | only_if(strides, Trait::strides) |
         only_if(object.contact_cell == object.pose.cell, Trait::at_home) |
         only_if(!states.has_any({State::sliding, State::environment_latch}), Trait::unscathed);
}

/// Far timers are brought nearer, so that stamps never wrap around between them and now.
Stamp stamp_after(double now, double time) {
  constexpr double farthest = 3600;  // s
  return stamp_of(std::clamp(time, now, now + farthest));
}

Traits turn_traits(Motion turn) {
  return only_if(turn == Motion::turn_right, Trait::rightwards) |
         only_if(turn == Motion::turn_left, Trait::leftwards);
}

/// Charts the front node of a move, and answers its traits. They lack `quiet` if the sieve cannot
/// tell what `serve_move` would do.
Traits chart_move(Object& object, double& due) {
  const MoveTo& move = object.agent->move;
  const MoveOptions& options = move.options;
  Cruise& cruise = object.cruise;
  if (move.nodes == EnumSet<MoveNode>{}) return {Trait::quiet};
  if (front_node(move) != MoveNode::travel) {
    cruise.limit = wanted_heading(move);
    return Traits{Trait::turns} | turn_traits(move.motion) |
           only_if(move.motion != Motion::none, Trait::quiet);
  }
  cruise.goal = rebased(move.goal.origin, move.goal.cell, object.pose.cell);
  cruise.goal_bulk = move.goal_bulk;
  cruise.limit = arrival_distance(move);
  cruise.look_ahead = object.agent->watcher.quantum;
  due = std::min(due, move.marks.recent_time + progress_interval);
  return Traits{Trait::travels} | turn_traits(move.steering) |
         only_if(move.retreating, Trait::retreats) | only_if(flees(move), Trait::flees) |
         only_if(options.use_spheres, Trait::by_bulk) |
         only_if(move.kind == MoveKind::to_object, Trait::chases) |
         only_if(!move.failing && move.still_for == 0 && !may_stray_too_far(options), Trait::quiet);
}

/// Whether no manager but the agent's has a part in its step.
bool has_only_an_agent(const Object& object) {
  if (object.agent == nullptr) return false;
  const Extras* extras = object.extras.get();
  return extras == nullptr || (extras->interpolation.is_at_rest() && !extras->constraint.active);
}

Traits chart_managers(Object& object, double& due) {
  if (!has_only_an_agent(object) || object.is(Flag::hidden) ||
      !object.states.has_all({State::awake, State::has_interpreter})) {
    return {};
  }
  const auto& [gait, hint, sticky, move, watcher] = *object.agent;
  Cruise& cruise = object.cruise;
  const Vec3 velocity = walks_by_gait(object) ? gait_velocity(object) : Vec3{};
  cruise.sideways = velocity.x;
  cruise.ahead = velocity.y;
  cruise.turn_speed = turn_speed(object);
  if (sticky.target) due = std::min(due, sticky.deadline);

  // A time-out changes the managers in the watch phase, without a `forget`.
  const bool may_time_out = watcher.target && !watcher.answered;
  const bool restless = motions_are_pending(object) || may_time_out || object.is(State::dozing) ||
                        !cruise.traits.has_all({Trait::inert, Trait::grounded});
  return (chart_move(object, due) - only_if(restless, Trait::quiet)) | Traits{Trait::by_gait} |
         only_if(sticky.in_effect, Trait::stuck) |
         only_if(!move.is_running() && !sticky.target && gait.turn.rate == 0, Trait::may_idle);
}

}  // namespace

Stamp stamp_of(double time) {
  constexpr double steps_a_second = 1024;
  return static_cast<Stamp>(static_cast<std::int64_t>(time * steps_a_second));
}

CELLSTEP_FLATTEN void chart(Object& object, double now) {
  Cruise& cruise = object.cruise;
  cruise.traits = stance_of(object, shadows_in(cruise.traits));
  double due = object.touches_last_until;
  cruise.traits = cruise.traits | chart_managers(object, due) | Traits{Trait::known} |
                  only_if(!object.extras || object.extras->children.empty(), Trait::childless);
  cruise.due = stamp_after(now, due);
}

CELLSTEP_FLATTEN void chart_stance(Object& object, CellId from, double now, Traits shadows) {
  Cruise& cruise = object.cruise;
  const Traits stance = stance_of(object, shadows);
  // Leaving the ground, or being off it, reaches the managers. A goal is of one landblock.
  constexpr Traits steady{Trait::inert, Trait::grounded};
  if (!stance.has_all(steady) || !cruise.traits.has_all(steady) ||
      !same_landblock(from, object.pose.cell)) {
    return cruise.forget();
  }
  cruise.traits = (cruise.traits - stance_traits) | stance;
  const Stamp touches_due = stamp_after(now, object.touches_last_until);
  if (static_cast<std::int32_t>(touches_due - cruise.due) < 0) cruise.due = touches_due;
}

}  // namespace cellstep::physics

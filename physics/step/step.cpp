#include "step/step.hpp"

#include <limits>

#include "cellstep/limits.hpp"
#include "collision/commit.hpp"
#include "collision/sweep.hpp"
#include "managers/animated.hpp"
#include "managers/claims.hpp"
#include "managers/detection.hpp"
#include "managers/gait.hpp"
#include "managers/integration.hpp"
#include "managers/interpolation.hpp"
#include "managers/move_to.hpp"
#include "managers/stall.hpp"
#include "managers/sticky.hpp"
#include "managers/targeting.hpp"
#include "state/residence.hpp"
#include "step/lifecycle.hpp"

namespace cellstep::physics {
namespace {

float foot_radius(const Body& body) {
  return body.shape->def.spheres.empty() ? dummy_sphere.radius
                                         : body.shape->foot.radius * body.scale;
}

/// An owner of detectors stays awake, since only its own check could bring it news.
bool would_doze(const Object& object) {
  return object.is(State::on_walkable) && !object.is(State::has_interpreter) &&
         (object.velocity == Vec3{} || object.shape->def.spheres.empty()) &&
         (!object.extras_with(Extra::detectors) || object.extras->detectors.list.empty());
}

CELLSTEP_OUT_OF_LINE void face_the_way(const Body& body, Pose& wanted) {
  if (body.is(Flag::align_path)) {
    const Vec3 path = wanted.origin - body.pose.origin;
    wanted.rotation = facing(path * (1 / length(path)), heading_of(wanted.rotation));
  } else if (largest_component(body.velocity) >= epsilon) {
    wanted.rotation = upright(bearing_of(body.velocity));
  }
}

/// A turn needs no sweep, so a spin or a tilt could swing a sphere through the floor of a room.
CELLSTEP_OUT_OF_LINE void keep_turn_in_room(const Object& object, Pose& wanted,
                                            const WorldGeometry& geometry) {
  const bool spins = object.extras_with(Extra::spin) && object.extras->spin != Vec3{};
  if (!object.is_resident() || (!spins && is_upright(wanted.rotation))) return;
  Transition t(geometry, Mover::to_place(object),
               {object.pose.cell, object.pose.origin, wanted.rotation});
  if (insert_in(Mode::fit, t, 1) != Verdict::ok || !t.trial.has_cell) {
    wanted.rotation = object.pose.rotation;
  }
}

/// Under shard rules nothing is lost out of a room, no wall outlasts the sweep that met it, and a
/// jump that is too weak to leave the floor ends.
bool sweep_for_step(Object& object, Transition& t, const Pose& wanted,
                    std::span<const Body* const> nearby, const RuleContext& context) {
  t.least_slide_squared = least_slide_squared(context.clock);
  const bool succeeded =
      sweep(t, wanted, nearby, moving_extent(object, wanted.rotation), context.scratch);
  if (!object.has_shard_rules()) return succeeded;
  const bool leaves_rooms = !t.accepted.has_cell && is_indoor(object.pose.cell);
  if (leaves_rooms) object.velocity = {};
  if (!succeeded) {
    set_sliding_normal(object, std::nullopt);
    if (t.grounded) set_on_walkable(object, is_walkable(object.contact_plane), context);
  }
  return succeeded && !leaves_rooms;
}

void apply_position_managers(Object& object, Offset& offset, const RuleContext& context) {
  const Agent* const agent = object.agent;
  if (object.extras_with(Extra::interpolation)) apply_interpolation(object, offset, context);
  if (agent != nullptr && agent->sticky.in_effect) apply_sticky(object, offset, context);
  if (Extras* extras = object.extras_with(Extra::leash)) {
    extras->constraint.apply(offset, object.is(State::contact));
  }
}

// Hooks take effect after integration, but nothing that they change has a part in that.
CELLSTEP_OUT_OF_LINE Offset steer_animated(Object& object, const RuleContext& context) {
  Notes notes;
  Offset offset = animation_offset(object, context.clock.quantum, notes);
  apply_position_managers(object, offset, context);
  apply_notes(object, notes, context);
  return offset;
}

}  // namespace

Offset steer_offset(Object& object, const RuleContext& context) {
  Offset offset;
  if (!object.is(State::awake)) return offset;
  if (object.agent != nullptr && !object.is(Flag::hidden)) {
    if (object.animator != nullptr) return steer_animated(object, context);
    offset = gait_offset(object, context.clock.quantum);
  }
  apply_position_managers(object, offset, context);
  if (would_doze(object)) object.states.set(State::dozing);
  return offset;
}

void finish_steering(Object& object, Pose& wanted, const RuleContext& context) {
  if (!is_inert(object) && object.is(State::awake) && !object.is(Flag::hidden)) {
    integrate(object, wanted, context.clock);
  }
  const Vec3 path = wanted.origin - object.pose.origin;
  if (dot(path, path) > limits::max_sweep_length * limits::max_sweep_length) [[unlikely]] {
    wanted.origin = object.pose.origin + clamp_length(path, limits::max_sweep_length);
  }
  if (object.flags.has_any({Flag::align_path, Flag::sledding}) && needs_sweep(object, wanted)) {
    face_the_way(object, wanted);
  }
  if (object.has_shard_rules() && is_indoor(object.pose.cell) &&
      wanted.rotation != object.pose.rotation) {
    keep_turn_in_room(object, wanted, context.geometry);
  }
}

Pose steer(Object& object, const RuleContext& context) {
  const Offset offset = steer_offset(object, context);
  const Pose& pose = object.pose;
  Pose wanted{pose.cell, pose.origin + rotate(pose.rotation, offset.translation),
              turned(pose.rotation, offset.turn)};
  finish_steering(object, wanted, context);
  return wanted;
}

float reach_of(const Body& body, const Pose& wanted) {
  const float extent = moving_extent(body, wanted.rotation);
  if (!needs_sweep(body, wanted)) return extent;
  return extent + sweep_reach(length(wanted.origin - body.pose.origin), foot_radius(body));
}

bool starts_on_walkable(const Body& body) {
  return body.states.has_all({State::contact, State::on_walkable}) && !is_leaving_contact(body);
}

float vertical_reach_of(const Body& body, float length, bool from_walkable) {
  const Shape& shape = *body.shape;
  const auto reach = [&](float distance, bool on_walkable) {
    return vertical_reach(distance, foot_radius(body), shape.def.step_up * body.scale,
                          shape.def.step_down * body.scale, on_walkable);
  };
  return std::max(shape.vertical_extent * body.scale, min_extent) +
         std::max(reach(0, true), reach(length, from_walkable));
}

CELLSTEP_FLATTEN float move(Object& object, const Pose& wanted, std::span<const Body* const> nearby,
                            const RuleContext& context) {
  if (object.is(State::wants_solid)) retry_solid(object, nearby, context);
  if (!object.is(State::awake)) return 0;
  if (needs_sweep(object, wanted)) {
    Transition t(context.geometry, object, &context.others);
    if (sweep_for_step(object, t, wanted, nearby, context)) {
      const float covered = report_velocity(object, t.accepted.position(), context.clock.quantum);
      commit_sweep(object, t, context);
      return covered;
    }
  }
  object.pose.rotation = wanted.rotation;
  object.reported_velocity = {};
  return 0;
}

void watch(Object& object, const RuleContext& context) {
  if (object.extras_with(Extra::detectors)) check_detectors(object, context);
  check_targets(object, context);
}

double next_watch(const Object& object) {
  constexpr double rounding = 1e-6;  // s; the checks themselves subtract, and have the last word
  double next = std::numeric_limits<double>::infinity();
  if (!object.is(State::awake)) return next;
  if (object.is(State::checks_targets)) next = object.last_target_check + target_check_interval;
  if (object.extras_with(Extra::detectors) && !object.extras->detectors.list.empty()) {
    next = std::min(next, object.extras->detectors.last_check + detection_interval);
  }
  return next - rounding;
}

CELLSTEP_FLATTEN bool manage(Object& object, const RuleContext& context) {
  if (object.agent != nullptr) {
    serve_move(object, context);
    check_stall(object, context);
    run_animation_step(object, context);
    check_sticky_deadline(object, context);
  }
  if (object.is(State::follows_claims) && run_claims_timers(object, context.clock.now)) {
    end_stale_solid_touches(object, context);
  }
  if (object.is(State::dozing)) fall_asleep(object);
  return object.extras_with(Extra::interpolation) && object.extras->interpolation.blip();
}

CELLSTEP_FLATTEN bool is_idle(const Object& object) {
  if (!takes_step(object)) return true;
  if (object.agent != nullptr && object.agent->move.is_running()) return false;
  if (!is_zero(object.reported_velocity) ||
      object.states.has_any({State::wants_solid, State::follows_claims}) || !is_inert(object) ||
      would_doze(object)) {
    return false;
  }
  if (object.extras_with(Extra::interpolation) && !object.extras->interpolation.is_at_rest())
    return false;
  return object.agent == nullptr || (gait_is_at_rest(object) && !object.agent->sticky.target);
}

}  // namespace cellstep::physics

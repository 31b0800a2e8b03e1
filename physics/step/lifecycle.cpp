#include "step/lifecycle.hpp"

#include "collision/commit.hpp"
#include "collision/touches.hpp"
#include "collision/transition.hpp"
#include "managers/claims.hpp"
#include "managers/gait.hpp"
#include "managers/integration.hpp"
#include "managers/move_to.hpp"
#include "managers/sticky.hpp"
#include "managers/targeting.hpp"
#include "state/residence.hpp"

namespace cellstep::physics {
namespace {

/// Whether one of `nearby` would collide with the object if that were solid.
bool is_obstructed(const Object& object, std::span<const Body* const> nearby,
                   const WorldGeometry& geometry) {
  const auto is_shared = [&](CellId cell) { return holds(object.shadows, cell); };
  return std::ranges::any_of(nearby, [&](const Body* other) {
    return other != &object && !other->is_static() &&
           std::ranges::any_of(other->shadows, is_shared) &&
           would_collide(*other, object, geometry);
  });
}

}  // namespace

void clear_transient_states(Object& object, const RuleContext& context) {
  set_contact(object, std::nullopt, context);
  set_sliding_normal(object, std::nullopt);
  object.fall_counter = 0;
}

void leave_world(Object& object, const RuleContext& context) {
  end_touches(object, context);
  if (object.extras) object.extras->wait = {};
  forget_claims(object);
  object.states.clear(State::perched);
  object.presence = Presence::outside;
  object.pose.cell = 0;
  object.shadows.clear();
  fall_asleep(object);
  clear_transient_states(object, context);
  if (object.animator != nullptr) finish_pending_motions(object, context);
}

void exit_world(Object& object, const RuleContext& context) {
  finish_pending_motions(object, context);
  unstick(object, context);
  clear_target(object, context);
  notify_voyeurs(object, TargetStatus::exit_world, context);
  if (object.extras) object.extras->detectors = {};
  end_touches(object, context);
}

void run_teleport_hook(Object& object, const RuleContext& context) {
  cancel_move(object, context);
  unstick(object, context);
  if (object.extras) {
    object.extras->interpolation.stop();
    object.extras->constraint.active = false;
  }
  clear_target(object, context);
  notify_voyeurs(object, TargetStatus::teleported, context);
  end_touches(object, context);
}

bool change_flags(Object& object, Flags flags, const RuleContext& context) {
  const Flags before = object.flags;
  const auto changes = [&](Flag flag) { return flags.has(flag) != before.has(flag); };
  if (changes(Flag::hidden) && flags.has(Flag::hidden)) end_touches(object, context);
  object.flags = flags;
  if (changes(Flag::hidden)) finish_pending_motions(object, context);
  if (changes(Flag::gravity) || changes(Flag::sledding)) {
    refresh_acceleration(object);
    wake(object);
  }
  if (changes(Flag::frozen)) {
    fall_asleep(object);
    wake(object);
  }
  if (!changes(Flag::ethereal) || flags.has(Flag::ethereal)) return true;

  object.flags.set(Flag::ethereal);
  object.states.set(State::wants_solid);
  std::vector<const Body*>& nearby = context.scratch.nearby;
  nearby.clear();
  if (object.is_resident()) context.others.gather(object.position(), object.extent(), nearby);
  if (is_obstructed(object, nearby, context.geometry)) return false;
  object.flags.clear(Flag::ethereal);
  object.states.clear(State::wants_solid);
  return true;
}

CELLSTEP_OUT_OF_LINE void retry_solid(Object& object, std::span<const Body* const> nearby,
                                      const RuleContext& context) {
  if (is_obstructed(object, nearby, context.geometry)) return;
  context.change_flags(object, object.flags - Flags{Flag::ethereal});
  object.states.clear(State::wants_solid);
}

Pose pose_on(const Pose& parent, const Attachment& attachment) {
  return {parent.cell, parent.origin + rotate(parent.rotation, attachment.origin),
          turned(parent.rotation, attachment.rotation)};
}

}  // namespace cellstep::physics

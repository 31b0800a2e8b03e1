#include "placement/footing.hpp"

#include "collision/commit.hpp"
#include "placement/search.hpp"

namespace cellstep::physics {
namespace {

/// Hooks and chests stay where they were put, so they have no contact to lose.
bool can_lose_footing(const Object& object) {
  return object.is_resident() && object.is(State::contact) && object.is(Flag::gravity);
}

/// Whether something is in the way of a small step down.
bool is_held_up(const Object& object, std::span<const Body* const> nearby,
                const RuleContext& context) {
  Transition t(context.geometry, Mover::to_place(object), object.pose);
  choose_obstacles(t, nearby, 0, object.extent(), context.scratch);
  t.trial.origin.z -= t.radius() / 4;  // enough to meet the rim of a floor that supports it
  return insert_in(Mode::fit, t, 1) != Verdict::ok || t.info.contact;
}

}  // namespace

Footing footing_of(const Object& object, const RuleContext& context) {
  // Its sweep has just found its footing, perhaps on a rim that the test below would miss.
  if (object.is(State::perched) && !is_zero(object.reported_velocity)) return Footing::object;
  if (!can_lose_footing(object) || is_held_up(object, {}, context)) return Footing::geometry;
  std::vector<const Body*>& nearby = context.scratch.nearby;
  nearby.clear();
  context.others.gather(object.position(), object.extent(), nearby);
  return is_held_up(object, nearby, context) ? Footing::object : Footing::nothing;
}

void apply_footing(Object& object, Footing footing, const RuleContext& context) {
  object.states.set(State::perched, footing == Footing::object);
  if (footing != Footing::nothing) return;
  set_contact(object, std::nullopt, context);
  wake(object);
}

void regain_footing(Object& object, const RuleContext& context) {
  if (!can_lose_footing(object)) return;
  Transition t(context.geometry, Mover::to_place(object), object.pose);
  if (get_clear_of_geometry(t) && t.accepted.origin != object.pose.origin) {
    commit(object, t.accepted, t.info, t.cells, context);
    wake(object);
  }
  apply_footing(object, footing_of(object, context), context);
}

}  // namespace cellstep::physics

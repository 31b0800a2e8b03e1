#include "placement/footing.hpp"

#include "collision/commit.hpp"
#include "placement/search.hpp"

namespace cellstep::physics {
namespace {

/// Hooks and chests stay where they were put, so they have no contact to lose.
bool can_lose_footing(const Object& object) {
  return object.is_resident() && object.is(State::contact) && object.is(Flag::gravity);
}

/// Enough to meet the rim of a floor that supports a foot.
float test_depth(const Transition& t) { return t.radius() / 4; }

/// Brings a transition down to a floor that is too near for `is_held_up` to miss.
void close_small_gap(Transition& t) {
  constexpr float least_gap = 0.01F;  // m
  t.info = {};
  if (probe(t, test_depth(t), landing_limit) &&
      t.trial.origin.z < t.accepted.origin.z - least_gap) {
    t.accepted = t.trial;
  }
}

/// Whether something is in the way of a small step down.
bool is_held_up(const Object& object, std::span<const Body* const> nearby,
                const RuleContext& context) {
  Transition t(context.geometry, Mover::to_place(object), object.pose);
  choose_obstacles(t, nearby, 0, object.extent(), context.scratch);
  t.trial.origin.z -= test_depth(t);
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
  const bool is_clear = get_clear_of_geometry(t);
  if (is_clear && t.accepted.origin == object.pose.origin && !object.is(State::perched)) {
    close_small_gap(t);
  }
  if (is_clear && t.accepted.origin != object.pose.origin) {
    commit(object, t.accepted, t.info, t.cells, context);
    wake(object);
  }
  apply_footing(object, footing_of(object, context), context);
}

}  // namespace cellstep::physics

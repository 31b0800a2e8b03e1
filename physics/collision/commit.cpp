#include "collision/commit.hpp"

#include "managers/integration.hpp"
#include "managers/jump.hpp"
#include "managers/lost.hpp"

namespace cellstep::physics {
void bounce(Object& object, const Vec3& normal) {
  if (object.is(Flag::inelastic)) {
    object.velocity = {};
  } else if (const float closing = dot(object.velocity, normal); closing < 0) {
    object.velocity -= normal * ((1 + object.material().elasticity) * closing);
  }
}

void set_on_walkable(Object& object, bool on_walkable, const RuleContext& context) {
  if (on_walkable != object.is(State::on_walkable)) [[unlikely]] {
    object.states.set(State::on_walkable, on_walkable);
    on_walkable ? hit_ground(object, context) : leave_ground(object, context);
  }
  refresh_acceleration(object);
}

void set_contact(Object& object, const std::optional<Contact>& contact,
                 const RuleContext& context) {
  const Contact stored = contact.value_or(Contact{});
  object.contact_plane = stored.plane;
  object.contact_cell = stored.cell;
  object.states.set(State::contact, contact.has_value());
  object.states.set(State::in_water, stored.water);
  set_on_walkable(object, is_walkable(stored.plane), context);
}

void set_sliding_normal(Body& body, const std::optional<Vec3>& normal) {
  if (!normal && !body.is(State::sliding)) return;
  body.states.set(State::sliding, normal.has_value());
  body.sliding_x = normal ? normal->x : 0;
  body.sliding_y = normal ? normal->y : 0;
}

void commit_sweep(Object& object, const Transition& t, const RuleContext& context) {
  if (t.stopped) object.velocity = {};
  if (t.accepted.has_cell) {
    commit(object, t.accepted, t.info, t.cells, context);
  } else {
    lose(object, t.accepted, entering_world, {}, context);
  }
}

}  // namespace cellstep::physics

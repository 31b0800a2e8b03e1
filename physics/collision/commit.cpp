#include "collision/commit.hpp"

#include "collision/touches.hpp"
#include "managers/integration.hpp"
#include "managers/jump.hpp"
#include "state/residence.hpp"

namespace cellstep::physics {
namespace {

void bounce(Object& object, const Vec3& normal) {
  if (object.is(Flag::inelastic)) {
    object.velocity = {};
  } else if (const float closing = dot(object.velocity, normal); closing < 0) {
    object.velocity -= normal * ((1 + object.material().elasticity) * closing);
  }
}

}  // namespace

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

bool handle_collisions(Object& object, const CollisionInfo& info, States before,
                       const RuleContext& context) {
  const bool had_contact = before.has(State::contact);
  const bool was_walking = before.has(State::on_walkable);
  const bool walking = object.is(State::on_walkable);
  bool reported = !info.hits.empty() && stamp_touches(object, info.hits, had_contact, context);
  if (object.may_have_stale_touch(context.clock.now)) expire_touches(object, context);

  if (object.is(State::environment_latch)) {
    object.states.set(State::environment_latch, info.environment);
  } else if (info.environment || (walking && !was_walking)) {
    reported |= report_environment(object, had_contact, context);
  }

  if (info.fall_counter > 1) {
    object.velocity = {};
  } else if (info.collision_normal && (!was_walking || !walking || object.is(Flag::sledding))) {
    bounce(object, *info.collision_normal);
  }
  object.fall_counter = info.fall_counter % 3;
  return reported;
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

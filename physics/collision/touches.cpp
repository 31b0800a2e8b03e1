#include "collision/touches.hpp"

#include <algorithm>

#include "collision/transition.hpp"

namespace cellstep::physics {
namespace {

double lifetime_of(const Touch& touch) { return touch.ethereal ? 0 : 1; }  // s

void note_lifetime(Object& object, const Touch& touch) {
  object.touches_last_until = std::min(object.touches_last_until, touch.time + lifetime_of(touch));
}

void stop_being_missile(Object& object, const RuleContext& context) {
  if (!object.is(Flag::missile)) return;
  context.change_flags(object, object.flags - Flags{Flag::missile, Flag::align_path});
}

bool report_new_touch(Object& object, const Body& other, bool had_contact,
                      const RuleContext& context) {
  if (other.is(Flag::report_as_environment))
    return report_environment(object, had_contact, context);
  const Vec3 velocity = object.velocity - other.velocity;
  const bool other_contact = other.is(State::contact);
  const bool tell_mover = object.reports_collisions() && !other.ignores_collisions();
  const bool tell_other = other.reports_collisions() && !object.ignores_collisions();
  if (tell_mover) {
    context.raise(object, CollisionBegan{other.id(), velocity, true, had_contact, other_contact});
  }
  if (tell_other) {
    context.raise_for(other.id(), object,
                      CollisionBegan{object.id(), velocity, false, other_contact, had_contact});
  }
  if (!other.ignores_collisions()) stop_being_missile(object, context);
  return tell_mover || tell_other;
}

template <class Test>
void end_touches_if(Object& object, const RuleContext& context, Test ends) {
  if (!object.touches) return;
  Touches& touches = *object.touches;
  const auto report_end = [&](const Touch& touch) {
    if (!ends(touch)) return false;
    if (!context.wants<CollisionEnded>()) return true;
    if (object.reports_collisions()) context.raise(object, CollisionEnded{touch.other.id});
    if (touch.other_reports && context.others.resolve(touch.other) != nullptr) {
      context.raise_for(touch.other.id, object, CollisionEnded{object.id()});
    }
    return true;
  };
  touches.erase(std::remove_if(touches.begin(), touches.end(), report_end), touches.end());
}

}  // namespace

CELLSTEP_OUT_OF_LINE bool stamp_touches(Object& object, std::span<const Body* const> hits,
                                        bool had_contact, const RuleContext& context) {
  if (!object.touches) object.touches = std::make_unique<Touches>();
  Touches& touches = *object.touches;
  const std::size_t known = touches.size();
  // Hits come in much the same order each step, so each search starts after the last one's find.
  std::size_t next = 0;
  const auto find = [&](Handle handle) -> Touch* {
    for (std::size_t tries = 0; tries < known; ++tries) {
      Touch& touch = touches[next];
      next = next + 1 < known ? next + 1 : 0;
      if (touch.other == handle) return &touch;
    }
    return nullptr;
  };
  bool reported = false;
  for (const Body* other : hits) {
    const Touch stamped{other->handle, context.clock.now, other->is(Flag::ethereal),
                        other->reports_collisions()};
    note_lifetime(object, stamped);
    if (Touch* touch = find(other->handle)) {
      *touch = stamped;
    } else {
      touches.push_back(stamped);
      reported |= report_new_touch(object, *other, had_contact, context);
    }
  }
  return reported;
}

CELLSTEP_OUT_OF_LINE void expire_touches(Object& object, const RuleContext& context) {
  object.touches_last_until = INFINITY;
  end_touches_if(object, context, [&](const Touch& touch) {
    const bool stale = context.clock.now - touch.time > lifetime_of(touch);
    if (!stale) note_lifetime(object, touch);
    return stale;
  });
}

CELLSTEP_OUT_OF_LINE void end_stale_solid_touches(Object& object, const RuleContext& context) {
  end_touches_if(object, context, [&](const Touch& touch) {
    return !touch.ethereal && context.clock.now - touch.time > lifetime_of(touch);
  });
}

void end_ethereal_touches_left_behind(Object& object, const RuleContext& context) {
  end_touches_if(object, context, [&](const Touch& touch) {
    if (!touch.ethereal) return false;
    const Object* other = context.others.resolve(touch.other);
    return other == nullptr || !overlaps(object, *other, context.geometry);
  });
}

double first_stale_time(const Object& object) {
  double first = INFINITY;
  if (!object.touches) return first;
  for (const Touch& touch : *object.touches)
    first = std::min(first, touch.time + lifetime_of(touch));
  return first;
}

void end_touches(Object& object, const RuleContext& context) {
  end_touches_if(object, context, [](const Touch& /*touch*/) { return true; });
}

CELLSTEP_OUT_OF_LINE bool report_environment(Object& object, bool had_contact,
                                             const RuleContext& context) {
  if (object.is(State::environment_latch)) return false;
  object.states.set(State::environment_latch);
  stop_being_missile(object, context);
  if (!object.reports_collisions()) return false;
  context.raise(object, EnvironmentHit{object.velocity, had_contact});
  return true;
}

}  // namespace cellstep::physics

#include "collision/sweep.hpp"

#include <cmath>

namespace cellstep::physics {
namespace {

constexpr std::uint8_t wedged = 3;

/// Steers a sub-step's offset, and lifts the trial.
Vec3 steer(Transition& t, const Vec3& offset) {
  std::optional<Vec3>& wall = t.info.sliding_normal;
  if (wall && !(dot(offset, *wall) < 0)) wall.reset();
  if (!t.info.contact) return wall ? offset - *wall * dot(offset, *wall) : offset;
  const Contact& contact = *t.info.contact;
  if (!contact.water) {
    const Vec3 center = rebased(t.center(), t.trial.cell, contact.cell);
    t.trial.origin.z = lifted(t.trial.origin.z, center, t.radius(), contact.plane);
  }
  return wall ? along_crease(offset, contact.plane.normal, *wall)
              : along_plane(offset, contact.plane.normal);
}

bool accept_trial(Transition& t) {
  const Quat& a = t.accepted.rotation;
  const Quat& b = t.trial.rotation;
  const float turn = max(abs(a.w - b.w), largest_component({a.x - b.x, a.y - b.y, a.z - b.z}));
  const bool progress = t.trial.cell != t.accepted.cell || turn >= epsilon ||
                        largest_component(t.trial.origin - t.accepted.origin) >= epsilon;
  t.accepted = t.trial;
  if (turn > 0) t.turn_spheres();
  return progress;
}

bool reject_trial(Transition& t) {
  t.trial = t.accepted;
  build_cell_list(t);
  if (!t.info.collision_normal) t.info.collision_normal = up;
  if (!t.info.last_contact) return false;
  t.stopped = true;
  const Contact& last = *t.info.last_contact;
  const float gap = distance_to(last.plane, rebased(t.center(), t.trial.cell, last.cell));
  if (!(abs(gap) < t.radius() + epsilon)) return false;
  t.info.contact = last;
  return t.on_walkable;
}

void count_fall(Transition& t, bool progress) {
  std::uint8_t& counter = t.info.fall_counter;
  counter = progress ? 0 : std::min<std::uint8_t>(counter + 1, wedged);
  if (counter < wedged) return;
  t.info.contact = Contact{{up, t.radius() - t.center().z}, t.trial.cell, false};
  t.info.on_object = true;
  if (t.grounded) return;
  t.info.collision_normal = up;
  t.info.environment = true;
}

void validate(Transition& t, Verdict verdict) {
  const bool progress = verdict == Verdict::ok ? accept_trial(t) : reject_trial(t);
  CollisionInfo& found = t.info;
  if (found.collision_normal) {
    found.sliding_normal = unit_or_zero(horizontal(*found.collision_normal));
  }
  if (t.mover.is(Flag::gravity)) count_fall(t, progress);
  found.last_contact = found.contact;
  t.grounded = found.contact.has_value();
  t.on_walkable = t.grounded && is_walkable(found.contact->plane);
}

/// How a sweep is cut up. All of its sub-steps but the last are `usual`.
struct SubSteps {
  int count = 1;
  Vec3 usual;
  Vec3 last;
};

SubSteps cut(const Vec3& offset, float distance, const Mover& mover) {
  const float radii = distance / mover.radius();
  if (mover.camera) {
    if (distance <= epsilon) return {0, {}, {}};
    const float whole = std::floor(radii);
    const Vec3 usual = offset * (1 / radii);
    return {static_cast<int>(whole) + 1, usual, usual * (radii - whole)};
  }
  if (distance == 0) return {0, {}, {}};
  const auto [count, part] = cut_evenly(offset, radii);
  return {count, part, part};
}

bool run_sub_steps(Transition& t, const SubSteps& steps, const Quat& wanted) {
  const Quat first = t.accepted.rotation;
  if (t.mover.free_heading || steps.count == 0) {
    t.accepted.rotation = t.trial.rotation = wanted;
    t.turn_spheres();
  }
  if (steps.count == 0) build_cell_list(t);
  for (int step = 1; step <= steps.count; ++step) {
    const Vec3 offset = steer(t, step < steps.count ? steps.usual : steps.last);
    if (is_tiny(offset) && !t.mover.camera) return step > 1;
    if (!t.mover.free_heading) {
      t.trial.rotation =
          slerp(first, wanted, static_cast<float>(step) / static_cast<float>(steps.count));
    }
    t.info.contact.reset();
    t.info.sliding_normal.reset();
    t.trial.origin += offset;
    validate(t, insert(t, sweep_attempts));
    if (t.info.fall_counter != 0 || (t.mover.path_clipped && t.info.collision_normal)) break;
  }
  return true;
}

}  // namespace

Transition::Transition(const WorldGeometry& world, const Object& object, const ObjectLookup* houses)
    : geometry(world),
      mover(Mover::to_sweep(object, houses)),
      start(object.position()),
      accepted{object.pose, object.is_resident()},
      trial{object.pose, object.is_resident()} {
  if (!mover.free_heading) turn_spheres();  // else the sweep does, to the wanted orientation
  if (object.is(State::contact)) {
    info.last_contact = object.contact();
    if (!is_leaving_contact(object)) {
      info.contact = object.contact();
      grounded = true;
      on_walkable = object.is(State::on_walkable);
    }
  }
  if (object.is(State::sliding)) info.sliding_normal = object.sliding_normal();
  info.fall_counter = object.fall_counter;
}

bool sweep(Transition& t, const Pose& wanted, std::span<const Body* const> nearby, float extent,
           Scratch& scratch) {
  if (!t.accepted.has_cell || t.radius() <= epsilon) return false;
  const Vec3 path = offset(t.start, wanted.position());
  const float distance = length(path);
  t.reach = sweep_reach(distance, t.radius());
  if (t.geometry.is_sealed(t.start.cell) && !t.mover.camera) {
    t.vertical_reach =
        vertical_reach(distance, t.radius(), t.mover.step_up, t.mover.step_down, t.on_walkable);
  }
  choose_obstacles(t, nearby, t.reach, extent, scratch);
  const bool succeeded = run_sub_steps(t, cut(path, distance, t.mover), wanted.rotation);
  scratch.passes += t.passes;
  return succeeded;
}

bool sweep(Transition& t, const Pose& wanted, const ObjectLookup& others, float extent,
           Scratch& scratch) {
  scratch.nearby.clear();
  const float reach = sweep_reach(distance(t.start, wanted.position()), t.radius());
  others.gather_obstacles(t.start, reach + extent, t.mover.passes_players(), scratch.nearby);
  return sweep(t, wanted, scratch.nearby, extent, scratch);
}

}  // namespace cellstep::physics

// A grounded mover that has lost its contact plane: docs/rules/collision.md, section 5.
#include "collision/transition.hpp"

namespace cellstep::physics {
namespace {

StepDown follow_cliff(Transition& t, const Vec3& steep_normal) {
  const Vec3 last_normal = t.info.last_contact ? t.info.last_contact->plane.normal : up;
  const Vec3 crease = cross(steep_normal, last_normal);
  const std::optional<Vec3> across = try_normalize({-crease.y, crease.x, 0});
  if (!across) return {Verdict::ok, false};
  const float progress = dot(*across, t.delta());
  t.trial.origin -= *across * abs(progress);
  t.set_collision_normal(progress <= 0 ? *across : -*across);
  return {Verdict::adjusted, false};
}

StepDown follow_precipice(Transition& t, const Floor& floor, const Vec3& center) {
  const std::optional<Vec3> edge = floor.polygon.edge_outside(floor.polygon.dropped_onto(center));
  if (!edge) return {Verdict::collided, true};
  const Vec3 normal = floor.frame.normal_out(*edge);
  const Verdict verdict = slide(t, dot(normal, t.delta()) > 0 ? -normal : normal);
  return {verdict, verdict == Verdict::collided};
}

StepDown answer_missing_ground(Transition& t, const CellPose& saved, float depth) {
  const std::optional<Contact> found = t.info.contact;
  const CellPose probed = t.trial;
  t.go_back(saved);
  if (!t.on_walkable || !t.mover.is(Flag::edge_slide)) return {Verdict::ok, true};
  if (found && !is_walkable(found->plane)) return follow_cliff(t, found->plane.normal);
  if (t.floor) return follow_precipice(t, *t.floor, t.floor->center);
  if (found) return {Verdict::ok, true};

  // Nothing is under the trial, so look for the floor that it came from.
  t.trial = probed;
  t.trial.origin = rebased(t.accepted.origin, t.accepted.cell, probed.cell);
  probe(t, depth, walk_limit);
  t.go_back(saved);
  if (!t.floor) return {Verdict::collided, true};
  return follow_precipice(t, *t.floor, t.floor->frame.point_in(t.center(), t.trial.cell));
}

}  // namespace

StepDown step_down(Transition& t) {
  const CellPose saved = t.trial;
  const ProbeSchedule schedule = probe_schedule(
      t.mover.sphere_count, t.radius(), t.on_walkable ? t.mover.step_down : steep_probe_height);
  const StepDown step = run_probes(t, schedule, t.on_walkable ? walk_limit : landing_limit)
                            ? StepDown{Verdict::ok, true}
                            : answer_missing_ground(t, saved, schedule.depth);
  t.floor.reset();
  return step;
}

}  // namespace cellstep::physics

// Slide, probe, climb and landing: docs/rules/collision.md, section 5.
#include <utility>

#include "collision/transition.hpp"

namespace cellstep::physics {
namespace {

bool support_check_passes(Transition& t) {
  if (!t.on_walkable || !t.floor) return true;
  const float radius = t.radius();
  if (t.floor->polygon.supports(t.floor->center, radius / t.floor->frame.scale)) return true;
  float depth = t.mover.step_down;
  if (!t.has_head() && depth > 2 * radius) depth = radius / 2;
  if (depth > 2 * radius) depth /= 2;
  const CellPose saved = t.trial;
  t.trial.origin.z -= depth;
  const bool supported = insert_in(Mode::support, t, 1) != Verdict::ok;
  t.trial = saved;
  return supported;
}

}  // namespace

CELLSTEP_FLATTEN CELLSTEP_OUT_OF_LINE Verdict slide(Transition& t, const Vec3& normal) {
  const Vec3 delta = t.delta();
  if (normal == Vec3{}) {
    t.trial.origin -= delta * 0.5F;
    return Verdict::adjusted;
  }
  t.set_collision_normal(normal);
  const auto& ground = t.info.contact ? t.info.contact : t.info.last_contact;
  const Vec3 ground_normal = ground ? ground->plane.normal : Vec3{};
  if (const std::optional<Vec3> along = along_both(delta, normal, ground_normal)) {
    if (dot(*along, *along) < t.least_slide_squared) return Verdict::collided;
    t.trial.origin += *along - delta;
    return Verdict::slid;
  }
  if (dot(normal, ground_normal) >= 0) {
    t.trial.origin -= normal * dot(normal, delta);
    return Verdict::slid;
  }
  if (!is_tiny(delta)) t.set_collision_normal(-delta);
  return Verdict::collided;
}

bool probe(Transition& t, float depth, float slope_limit) {
  constexpr int attempts = 5;
  t.graze.reset();
  t.budget = 1;
  t.probe_depth = depth;
  t.slope_limit = slope_limit;
  if (!t.climbing) t.trial.origin.z -= depth;
  if (insert_in(Mode::probe, t, attempts) != Verdict::ok) return false;
  if (!t.info.contact || t.info.contact->plane.normal.z < slope_limit) return false;
  if (t.mover.is(Flag::edge_slide) && !t.climbing && !support_check_passes(t)) return false;
  return insert_in(Mode::fit, t, 1) == Verdict::ok;
}

bool run_probes(Transition& t, const ProbeSchedule& schedule, float slope_limit) {
  for (int count = 0; count < schedule.count; ++count) {
    if (probe(t, schedule.depth, slope_limit)) return true;
  }
  return false;
}

CELLSTEP_OUT_OF_LINE Verdict climb(Transition& t, const Vec3& normal) {
  t.info.contact.reset();
  const CellPose saved = t.trial;
  t.climbing = true;
  const bool climbed = t.on_walkable ? probe(t, t.mover.step_up, walk_limit)
                                     : probe(t, steep_probe_height, landing_limit);
  t.climbing = false;
  t.floor.reset();
  if (climbed) return Verdict::ok;
  t.go_back(saved);
  return slide(t, normal);
}

CELLSTEP_OUT_OF_LINE Verdict begin_landing(Transition& t, const Vec3& normal) {
  t.landing = Landing{t.trial, normal};
  t.budget = 1;
  t.slope_limit = landing_limit;
  return Verdict::adjusted;
}

Verdict finish_landing(Transition& t, int attempts) {
  const Landing landing = *std::exchange(t.landing, std::nullopt);
  t.slope_limit = landing_limit;
  const bool landed =
      t.info.contact && support_check_passes(t) && insert_in(Mode::fit, t, attempts) == Verdict::ok;
  t.floor.reset();
  if (landed) return Verdict::ok;
  t.go_back(landing.saved);
  if (t.info.last_contact) {
    t.info.last_contact.reset();
    t.stopped = true;
  } else {
    t.set_collision_normal(landing.normal);
  }
  return Verdict::collided;
}

}  // namespace cellstep::physics

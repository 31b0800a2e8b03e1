#include "placement/search.hpp"

#include <utility>

#include "math/functions.hpp"
#include "placement/blocked_area.hpp"
#include "queries/locate.hpp"

namespace cellstep::physics {
namespace {

constexpr int search_attempts = 3;

Verdict clear_the_world(Transition& t) {
  const Mode outer = std::exchange(t.mode, Mode::push_out);
  const Verdict verdict = test_cells(t, search_attempts);
  t.mode = outer;
  return verdict;
}

bool has_room(Transition& t, bool sliding) {
  t.info.contact.reset();
  t.info.sliding_normal.reset();
  return validate_inner(t, insert_in(Mode::fit, t, search_attempts), sliding) == Verdict::ok;
}

void settle_on_ground(Transition& t) {
  const CellPose saved = t.trial;
  const ProbeSchedule schedule =
      probe_schedule(t.mover.sphere_count, t.radius(), t.mover.step_down);
  if (!run_probes(t, schedule, landing_limit)) t.go_back(saved);
  t.floor.reset();
}

}  // namespace

RingSearch::RingSearch(float foot_radius) : range_(foot_radius < 0.125F ? 2.0F : 4.0F) {
  constexpr double retail_pi = 3.14159989;
  const double spacing = foot_radius < 0.125F ? foot_radius : std::max(foot_radius, 0.48F);
  if (foot_radius <= epsilon || range_ / spacing <= 1) return;
  const double rings = std::ceil(range_ / spacing);
  rings_ = static_cast<int>(rings);
  gap_ = static_cast<float>(range_ / rings);
  arc_increment_ = static_cast<float>(gap_ / spacing * retail_pi);
}

Vec3 RingSearch::Ring::offset(int sample) const {
  const float heading = static_cast<float>(sample) * static_cast<float>(360.0 / samples);
  const auto [sine, cosine] = sine_cosine(heading * radians_per_degree);
  return Vec3{static_cast<float>(sine), static_cast<float>(cosine), 0} * radius;
}

Verdict validate_inner(Transition& t, Verdict verdict, bool sliding) {
  if (!t.trial.has_cell) verdict = Verdict::collided;
  if (verdict == Verdict::ok) {
    t.accepted = t.trial;
  } else if (sliding) {
    t.info = {};
  }
  return verdict;
}

Verdict validate_outer(Transition& t, Verdict verdict, bool retry) {
  if (!t.trial.has_cell) return Verdict::collided;
  if (verdict == Verdict::ok) {
    t.accepted = t.trial;
  } else if (retry && verdict != Verdict::collided) {
    return validate_outer(t, clear_the_world(t), false);
  }
  return verdict;
}

SideCheck::SideCheck(const Transition& t, const ObjectLookup& others)
    : own_(t.mover.id),
      caster_(t.geometry, others,
              {.kinds = Kinds::all() - creature_kinds, .ignore = std::span(&own_, 1)},
              Caster::Blockers::fronts),
      start_(locate(t.geometry, {t.trial.cell, t.center()})) {
  if (!start_) return;
  const float depth = depth_under_terrain(t.geometry, *start_);
  if (depth > 0) start_->origin.z += depth + t.radius();
}

bool SideCheck::passes(const Transition& t) {
  return !start_ || !caster_.cast(*start_, offset(*start_, {t.trial.cell, t.center()}), 0).hit;
}

bool get_clear_of_geometry(Transition& t) {
  return validate_outer(t, clear_the_world(t), true) == Verdict::ok;
}

bool search(Transition& t, bool sliding, SideCheck* side) {
  const CellPose asked = t.accepted;
  const auto is_on_side = [&] { return side == nullptr || side->passes(t); };
  if (!get_clear_of_geometry(t)) return false;
  if (!is_on_side()) t.trial = t.accepted = asked;  // it was pushed through a thin wall
  const CellPose middle = t.accepted;
  const auto try_sample = [&](const Vec3& offset) {
    t.trial = t.accepted = middle;
    t.trial.origin += offset;
    if (!has_room(t, true)) return false;
    if (is_on_side()) return true;
    t.info = {};
    return false;
  };
  const auto is_blocked = [&](const Vec3& offset, float half_side) {
    return is_all_blocked(t, {middle.cell, middle.origin + offset, middle.rotation}, half_side);
  };
  if (!has_room(t, sliding) && !(sliding && RingSearch(t.radius()).walk(try_sample, is_blocked))) {
    return false;
  }
  if (!t.mover.is(Flag::missile)) settle_on_ground(t);
  return validate_outer(t, Verdict::ok, true) == Verdict::ok;
}

bool passes_no_slide_check(const Position& resolved, const Position& found) {
  constexpr float limit = 0.05F;  // m; signed, as in retail, so any move west or south passes
  return found.cell == resolved.cell && found.origin.x - resolved.origin.x <= limit &&
         found.origin.y - resolved.origin.y <= limit;
}

}  // namespace cellstep::physics

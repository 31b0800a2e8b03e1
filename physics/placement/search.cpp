#include "placement/search.hpp"

#include <utility>

#include "math/functions.hpp"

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

CellPose resolve_cell(const WorldGeometry& geometry, const Mover& mover, const Pose& claim,
                      std::vector<CellId>* consulted) {
  const auto note = [&](CellId cell) {
    if (consulted != nullptr && cell != 0) add_once(*consulted, cell);
    return cell;
  };
  if (!is_outdoor(claim.cell)) {
    const Room* claimed = geometry.room(note(claim.cell));
    if (claimed == nullptr) return {claim, false};
    const Vec3 center = claim.origin + rotate(claim.rotation, mover.spheres[0].center);
    if (claimed->contains(center)) return {claim, true};
    for (const CellId cell : geometry.visible_from(*claimed)) {
      const Room* room = geometry.room(note(cell));
      if (room != nullptr && room->contains(center)) {
        return {{cell, claim.origin, claim.rotation}, true};
      }
    }
    if (!claimed->seen_outside) return {claim, false};
  }
  const Position outdoors = normalize_outdoors(claim.position());
  return {{outdoors.cell, outdoors.origin, claim.rotation},
          geometry.is_resident(note(outdoors.cell))};
}

RingSearch::RingSearch(float foot_radius) : range_(foot_radius < 0.125F ? 2.0F : 4.0F) {
  constexpr double retail_pi = 3.14159989;
  const double spacing = foot_radius < 0.125F ? foot_radius : std::max(foot_radius, 0.48F);
  if (foot_radius <= epsilon || range_ / spacing <= 1) return;
  const double rings = std::ceil(range_ / spacing);
  rings_ = static_cast<int>(rings);
  gap_ = static_cast<float>(range_ / rings);
  arc_increment_ = static_cast<float>(gap_ / spacing * retail_pi);
}

Vec3 RingSearch::direction(int sample, int samples) {
  const float heading = static_cast<float>(sample) * static_cast<float>(360.0 / samples);
  const auto [sine, cosine] = sine_cosine(heading * radians_per_degree);
  return {static_cast<float>(sine), static_cast<float>(cosine), 0};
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

bool search(Transition& t, bool sliding) {
  if (validate_outer(t, clear_the_world(t), true) != Verdict::ok) return false;
  const auto try_sample = [&](const Vec3& offset) {
    t.trial = t.accepted;
    t.trial.origin += offset;
    return has_room(t, true);
  };
  if (!has_room(t, sliding) && !(sliding && RingSearch(t.radius()).walk(try_sample))) return false;
  if (!t.mover.is(Flag::missile)) settle_on_ground(t);
  return validate_outer(t, Verdict::ok, true) == Verdict::ok;
}

bool passes_no_slide_check(const Position& resolved, const Position& found) {
  constexpr float limit = 0.05F;  // m; signed, as in retail, so any move west or south passes
  return found.cell == resolved.cell && found.origin.x - resolved.origin.x <= limit &&
         found.origin.y - resolved.origin.y <= limit;
}

}  // namespace cellstep::physics

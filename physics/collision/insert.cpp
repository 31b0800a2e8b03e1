// Passes, rounds and inserts: docs/rules/collision.md, section 3.
#include <utility>

#include "collision/transition.hpp"

namespace cellstep::physics {
namespace {

Verdict test_fixed_polygons(Transition& t, const PolygonSet& set) {
  const Verdict verdict = test_polygons(t, set, t.mode);
  if (verdict != Verdict::ok && !t.grounded) t.info.environment = true;
  return verdict;
}

Verdict test_geometry(Transition& t, CellId cell) {
  if (!is_outdoor(cell)) {
    const Room* room = t.geometry.room(cell);
    return test_fixed_polygons(t, {*room->walls, room->frame(), room, cell == t.trial.cell});
  }
  const Verdict verdict = test_terrain(t, cell, *t.geometry.terrain(cell));
  if (verdict != Verdict::ok || !t.geometry.is_built_up(cell)) return verdict;
  const Building* building = t.geometry.building(cell);
  if (building == nullptr) return verdict;
  const bool near_rooms = std::any_of(t.cells.begin(), t.cells.end(), is_indoor);
  return test_fixed_polygons(t, {building->shell(), building->frame(), nullptr, !near_rooms});
}

/// `cell` must be resident.
CELLSTEP_FLATTEN CELLSTEP_OUT_OF_LINE Verdict pass(Transition& t, CellId cell) {
  ++t.passes;
  if (t.is_beyond(t.reach) || abs(t.trial.origin.z - t.start.origin.z) > t.vertical_reach) {
    return Verdict::collided;
  }
  Verdict verdict = test_geometry(t, cell);
  if (t.mode != Mode::push_out) {
    if (verdict == Verdict::ok) verdict = test_statics(t, cell);
    if (verdict == Verdict::ok) verdict = test_objects(t, cell);
  }
  if (verdict == Verdict::slid) t.info.contact.reset();
  return verdict;
}

Verdict leave_all_cells(Transition& t) {
  t.trial.has_cell = false;
  if (t.probing()) return Verdict::collided;
  if (!is_outdoor(t.trial.cell)) return Verdict::ok;
  const Position normal = normalize_outdoors(t.trial.position());
  if (normal.cell == 0) return Verdict::collided;
  t.trial.cell = normal.cell;
  t.trial.origin = normal.origin;
  return Verdict::ok;
}

/// Outdoors a barrier is the side of a square, which the mover can then follow.
CELLSTEP_OUT_OF_LINE Verdict stop_at_barrier(Transition& t, CellId restricted) {
  const CellId own = t.accepted.cell;
  if (is_outdoor(own) && is_outdoor(restricted)) {
    t.set_collision_normal(corner_of(own) - rebased(corner_of(restricted), restricted, own));
  }
  t.info.barred = true;
  return Verdict::collided;
}

Verdict answer_graze(Transition& t) {
  const Graze graze = *std::exchange(t.graze, std::nullopt);
  const Verdict verdict = graze.head ? slide(t, graze.normal) : climb(t, graze.normal);
  if (verdict == Verdict::slid) t.info.contact.reset();
  return verdict;
}

}  // namespace

CELLSTEP_FLATTEN CELLSTEP_OUT_OF_LINE void build_cell_list(Transition& t) {
  ++t.lists_built;
  const std::array<Sphere, 2> spheres{
      {{t.center(0), t.mover.spheres[0].radius}, {t.center(1), t.mover.spheres[1].radius}}};
  list_cells(t.geometry, t.trial.cell, std::span(spheres).first(t.mover.sphere_count), t.cells,
             t.consulted);
}

CELLSTEP_FLATTEN CELLSTEP_OUT_OF_LINE Verdict test_cells(Transition& t, int attempts) {
  Verdict verdict = Verdict::ok;
  for (int attempt = 0; attempt < attempts && t.trial.has_cell; ++attempt) {
    verdict = pass(t, t.trial.cell);
    if (verdict == Verdict::ok || verdict == Verdict::collided) break;
  }
  if (verdict != Verdict::ok) return verdict;

  build_cell_list(t);
  const CellId own = t.trial.cell;
  const CellId containing = containing_cell(t.geometry, t.cells, own, t.center());
  if (t.cells.size() != 1 || t.cells[0] != own) {
    const std::uint32_t lists_before = t.lists_built;
    // A copy, since a climb within a pass builds lists of its own.
    for (const CellId cell : CellList(t.cells)) {
      if (cell == own || !t.geometry.is_resident(cell)) continue;
      verdict = pass(t, cell);
      if (verdict != Verdict::ok) return verdict;
    }
    // Such a climb has moved the trial, and found its cell afresh.
    if (t.lists_built != lists_before) return Verdict::ok;
  }
  if (containing == 0) return leave_all_cells(t);
  if (t.mover.houses != nullptr && containing != t.accepted.cell &&
      is_barred(t.mover.id, t.accepted.cell, containing, t.geometry, *t.mover.houses)) {
    return stop_at_barrier(t, containing);
  }
  t.trial.origin = rebased(t.trial.origin, t.trial.cell, containing);
  t.trial.cell = containing;
  t.trial.has_cell = true;
  return Verdict::ok;
}

CELLSTEP_OUT_OF_LINE Verdict insert(Transition& t, int attempts) {
  if (!t.trial.has_cell) return Verdict::ok;
  Verdict verdict = Verdict::ok;
  for (int round = 0; round < attempts; ++round) {
    verdict = test_cells(t, attempts);
    if (verdict != Verdict::ok) {
      t.graze.reset();
      if (verdict == Verdict::collided) break;
    } else if (t.landing) {
      return finish_landing(t, attempts);
    } else if (t.graze && !t.probing() && !t.climbing) {
      verdict = answer_graze(t);
    } else if (t.info.contact || !t.grounded || t.mover.is(Flag::missile) || t.probing() ||
               !t.trial.has_cell) {
      break;
    } else {
      const StepDown step = step_down(t);
      verdict = step.verdict;
      if (step.ends_insert) break;
    }
  }
  return verdict;
}

Verdict insert_in(Mode mode, Transition& t, int attempts) {
  const Mode outer = std::exchange(t.mode, mode);
  const Verdict verdict = insert(t, attempts);
  t.mode = outer;
  return verdict;
}

}  // namespace cellstep::physics

// The foot against a cell's terrain: docs/rules/collision.md, sections 4 and 10.
#include "collision/transition.hpp"

namespace cellstep::physics {
namespace {

Verdict stop_camera_at_terrain(Transition& t, const Plane& plane, const Vec3& center) {
  const float gap = distance_to(plane, center) - t.radius();
  if (gap > -epsilon) return Verdict::ok;
  const Vec3 delta = t.delta();
  const float fraction = gap / dot(delta, plane.normal);
  if (!(fraction > 0 && fraction <= 1) && is_indoor(t.start.cell)) return Verdict::ok;
  t.set_collision_normal(plane.normal);
  t.info.environment = true;
  if (!std::isfinite(fraction)) return Verdict::collided;
  t.trial.origin -= delta * fraction;
  return Verdict::adjusted;
}

}  // namespace

Verdict test_terrain(Transition& t, CellId cell, const Terrain& terrain) {
  const Vec3 center = rebased(t.trial.origin, t.trial.cell, cell) + t.offsets[0];
  if (!square_holds(cell, center)) return Verdict::ok;
  if (terrain.is_open_sea() && !t.mover.is(Flag::missile)) return Verdict::collided;
  const Plane& plane = terrain.plane_under(cell, center);
  if (t.mover.camera) return stop_camera_at_terrain(t, plane, center);

  const bool wet = terrain.is_wet(cell);
  float gap = low_point_gap(plane, center, t.radius());
  if (wet) gap += terrain.water_depth(cell, center);
  if (gap > epsilon) return Verdict::ok;
  const bool sunk = gap < -epsilon;
  if (sunk && t.mode == Mode::support) return Verdict::collided;

  if (!t.grounded && !t.probing()) {
    t.set_collision_normal(plane.normal);
    t.info.environment = true;
  }
  const bool usable = is_walkable(plane) || !t.on_walkable || t.probing();
  if (!usable) return Verdict::ok;
  t.info.contact = Contact{plane, cell, wet};
  if (!sunk) return Verdict::ok;
  const float rise = rise_to_close(gap, plane);
  if (t.probing() && !t.spend(rise / (t.probe_depth * t.budget))) return Verdict::collided;
  t.trial.origin.z += rise;
  return Verdict::adjusted;
}

}  // namespace cellstep::physics

#include "fast_path/plot_walk.hpp"

#include "collision/commit.hpp"

namespace cellstep::physics {
namespace {

/// A step whose first pass finds the foot in the next room, where it then steps down.
float cross_portal(Object& walker, const PlotOnFloor& there, CellId cell, const Quat& rotation,
                   Stride stride, Bodies nearby, const RuleContext& context) {
  const CellId from = walker.pose.cell;
  const ScaledSpheres spheres(walker, rotation);
  const Vec3 lifted = stride.end;
  settle_stride(stride, there.floor, spheres.probe_depth);
  const auto may_touch = [&](const Body* body) {
    return (may_touch_body(*body, spheres, {from, lifted}) ||
            may_touch_body(*body, spheres, {from, stride.end})) &&
           (holds(body->shadows, from) || holds(body->shadows, cell));
  };
  if (!stride.valid || std::ranges::any_of(nearby, may_touch) ||
      (heeds_barriers(walker) &&
       is_barred(walker.id(), from, cell, context.geometry, context.others))) {
    return -1;
  }
  const Pose pose{cell, stride.end, rotation};
  const float covered = report_velocity(walker, pose.position(), context.clock.quantum);
  commit(walker, pose, FloorOnly{Contact{there.floor, cell}}, CellList{cell, from}, context);
  return covered;
}

}  // namespace

CELLSTEP_FLATTEN CELLSTEP_OUT_OF_LINE std::optional<float> walk_into_plot(
    Object& walker, Plot& plot, const Pose& wanted, Bodies nearby, const RuleContext& context) {
  if (!can_have_plot(walker) || !is_upright(wanted.rotation)) return std::nullopt;
  const WorldGeometry& geometry = context.geometry;
  const CellId from = walker.pose.cell;
  const ScaledSpheres spheres(walker, wanted.rotation);
  const Stride stride = spheres.begin_stride_to(walker, wanted.origin);
  const Vec3 point = stride.valid ? stride.end : wanted.origin;  // that of a longer step is a guess
  if (stride.valid && !hovers(point + stride.foot, stride.radius, walker.contact_plane)) {
    return std::nullopt;
  }

  const auto take = [&](const Plot& found, float covered) {
    if (covered >= 0) plot = found;
    return covered;
  };
  if (const std::optional<Plot> found = find_plot_in_prism(walker, point, geometry)) {
    return take(*found, walk_in_plot(walker, *found, wanted, nearby, context));
  }
  if (walker.contact_plane.normal != up) return std::nullopt;

  const std::array<Sphere, 2> balls{spheres.foot_at(point), spheres.head_at(point)};
  CellList cells;
  list_cells(geometry, from, balls, cells);
  const CellId cell = containing_cell(geometry, cells, from, balls[0].center);
  if (cells.size() > 2 || cell == 0 || is_outdoor(cell) || !same_landblock(cell, from)) {
    return std::nullopt;
  }
  if (cell != from && !stride.valid) return -1;
  const CellId beyond = cell != from ? from : cells.size() == 2 ? cells[1] : 0;
  const auto found = find_plot_by_polygons(walker, point, cell, beyond, geometry);
  if (!found) return std::nullopt;
  if (cell != from) {
    return take(found->plot,
                cross_portal(walker, *found, cell, wanted.rotation, stride, nearby, context));
  }
  if (!same_bits(found->floor, walker.contact_plane)) return std::nullopt;
  return take(found->plot, walk_in_plot(walker, found->plot, wanted, nearby, context));
}

}  // namespace cellstep::physics

#include "fast_path/clutter.hpp"

#include <algorithm>

#include "space/cell_list.hpp"

namespace cellstep::physics {
namespace {

/// An upright cylinder that holds the walker's spheres in every trial of its step. Those differ
/// only in height: the lift, the slope, the probe and the terrain's push.
class StepBounds {
 public:
  /// The trials may be up to `range` from `origin`.
  StepBounds(const Body& walker, const Vec3& origin, float range = 0)
      : walker_(walker),
        center_{walker.pose.cell, origin},
        range_(range),
        radius_(walker.extent() + range) {}

  [[nodiscard]] bool may_meet_any_in(CellId cell, const WorldGeometry& geometry) const {
    const WorldGeometry::Block* const block = geometry.block(landblock_of(cell));
    if (block == nullptr) return false;
    for (const Static* one : block->statics.in(cell)) {
      if (!one->is_near(center_, radius_)) continue;
      if (one->shape->mesh.empty() || may_meet(one->shape->mesh, one->frame())) return true;
    }
    if (!block->is_built_up(cell)) return false;
    const Building* const building = geometry.building(cell);
    if (building != nullptr && may_meet(building->shell(), building->frame())) return true;
    return std::ranges::any_of(geometry.entrances(cell), [&](CellId entrance) {
      const Room* const room = geometry.room(entrance);
      return room != nullptr && may_meet(*room);
    });
  }

  [[nodiscard]] Aabb footprint() const {
    return Aabb::around(center_.origin, radius_ + extent_slack);
  }

 private:
  [[nodiscard]] float half_height() const {
    const Shape& shape = *walker_.shape;
    return abs(center_.origin.z - walker_.pose.origin.z) + 2 * range_ +
           (shape.tilted_extent + shape.def.step_down + 3 * shape.foot.radius) * walker_.scale;
  }

  [[nodiscard]] bool may_meet(const MeshView& mesh, const MeshFrame& frame) const {
    Aabb local;
    for (const float rise : {-half_height(), half_height()}) {
      const Sphere end = frame.sphere_in({center_.origin + up * rise, radius_}, center_.cell);
      local.add(Aabb::around(end.center, end.radius));
    }
    return mesh.may_reach(local);
  }

  [[nodiscard]] bool may_meet(const Room& room) const {
    const Vec3 center = rebased(center_.origin, center_.cell, room.id);
    // A stored normal may be a little longer than 1.
    const float depth = Room::meeting_depth({{}, 1.02F * radius_ + extent_slack});
    return std::ranges::all_of(room.volume, [&](const Plane& plane) {
      return distance_to(plane, center) + abs(plane.normal.z) * half_height() >= -depth;
    });
  }

  const Body& walker_;
  Position center_;
  float range_;
  float radius_;
};

}  // namespace

CELLSTEP_FLATTEN CELLSTEP_OUT_OF_LINE bool may_meet_clutter(const Body& walker,
                                                            const Intent& intent,
                                                            const WorldGeometry& geometry) {
  const StepBounds bounds(walker, intent.landing);
  const CellId from = walker.pose.cell;
  if (bounds.may_meet_any_in(from, geometry)) return true;
  if (intent.place() == CacheFlags{CacheFlag::own_shadow}) {
    const CellId to = cell_of_triangle(from, intent.triangle());
    return to != from && bounds.may_meet_any_in(to, geometry);
  }
  CellList cells;
  list_outdoor_cells(from, bounds.footprint(), cells);
  return std::ranges::any_of(
      cells, [&](CellId cell) { return cell != from && bounds.may_meet_any_in(cell, geometry); });
}

CELLSTEP_FLATTEN CELLSTEP_OUT_OF_LINE bool may_meet_clutter_within(const Body& walker, float range,
                                                                   const WorldGeometry& geometry) {
  return StepBounds(walker, walker.pose.origin, range).may_meet_any_in(walker.pose.cell, geometry);
}

}  // namespace cellstep::physics

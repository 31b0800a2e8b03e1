#include "fast_path/plot.hpp"

#include <algorithm>

#include "fast_path/walker_shape.hpp"

namespace cellstep::physics {
namespace {

/// How far a plot reaches from a point, to each side.
class Spread {
 public:
  /// Narrows it until a line is outside. The line faces along (x, y), and is `gap` behind the
  /// point.
  void keep_in_front(float x, float y, float gap) {
    float* major = x > 0 ? &west_ : &east_;
    float* minor = y > 0 ? &south_ : &north_;
    x = abs(x);
    y = abs(y);
    if (x < y) {
      std::swap(x, y);
      std::swap(major, minor);
    }
    if (*minor * y > gap / 2) *minor = gap / 2 / y;
    *major = std::min(*major, (gap - *minor * y) / x);
  }

  [[nodiscard]] Plot around(const Vec3& point) const {
    return {point.x - west_, point.y - south_, point.x + east_, point.y + north_};
  }

 private:
  static constexpr float farthest = 32;  // m

  float west_ = farthest;
  float south_ = farthest;
  float east_ = farthest;
  float north_ = farthest;
};

/// Whether gaps to a floor round alike in the landblock's coordinates and in those of the walls.
bool rounds_alike(const Room& room, const Plane& floor) {
  return room.shape == nullptr || (floor.normal == up && (floor.d == 0 || room.pose.origin.z == 0));
}

/// Whether the walker fits between a prism's floor and its top whenever its foot `hovers`.
bool has_headroom(const FreePrism& prism, const ScaledSpheres& walker, bool has_head) {
  constexpr float rounding = 0.01F;  // m
  const float foot = walker.foot.radius;
  const float head = foot + (walker.head.center.z - walker.foot.center.z) * prism.floor.normal.z;
  const float top = std::max(2 * foot, head + walker.head.radius);
  return std::min(foot, walker.head.radius) >= FreePrism::margin &&
         (!has_head || head >= walker.head.radius + rounding) &&
         top + plot_clearance + rounding + FreePrism::margin <= prism.headroom;
}

/// Narrows it to one side of each static. False if the point is too near to one.
bool avoid_statics(Spread& spread, std::span<const Static* const> statics, const Position& point,
                   float extent) {
  for (const Static* one : statics) {
    const Vec3 away = offset(one->pose.position(), point);
    const float gap = max(abs(away.x), abs(away.y)) - (one->extent + extent + 2 * extent_slack);
    if (!(gap > 0)) return false;
    const bool sideways = abs(away.x) > abs(away.y);
    spread.keep_in_front(sideways ? std::copysign(1.0F, away.x) : 0,
                         sideways ? 0 : std::copysign(1.0F, away.y), gap);
  }
  return true;
}

/// Only a shared shape has a BSP tree, and its plots are level.
bool may_bury(const Room& room, const Plot& plot, const ScaledSpheres& walker, const Plane& floor) {
  if (room.shape == nullptr) return false;
  const float foot = walker.foot.radius - floor.d;
  const float head = foot + walker.head.center.z - walker.foot.center.z;
  Aabb centers;
  for (const float x : {plot.west, plot.east}) {
    for (const float y : {plot.south, plot.north}) {
      centers.add(room.frame().point_in({x, y, std::min(foot, head)}, room.id));
    }
  }
  centers.high.z += abs(head - foot) + plot_clearance;
  return room.walls->may_have_solid_leaf_in(centers);
}

}  // namespace

CELLSTEP_FLATTEN std::optional<Plot> find_plot(const Object& walker, const Vec3& point,
                                               const WorldGeometry& geometry) {
  const CellId cell = walker.pose.cell;
  if (!walker.shape->is_round || !is_upright(walker.pose.rotation) || walker.contact_cell != cell ||
      walker.shadows.size() != 1) {
    return std::nullopt;
  }
  const WorldGeometry::Block& block = *geometry.block(landblock_of(cell));
  const Room& room = block.room(cell);
  const MeshFrame walls = room.frame();
  const Vec3 local = walls.point_in(point, cell);
  const ScaledSpheres spheres(walker, walker.pose.rotation);
  const FreePrism* const prism = room.free_prism_around(local, spheres.extent);
  if (prism == nullptr || !block.has_sibling_rooms || !rounds_alike(room, prism->floor) ||
      !same_bits(walls.plane_out(prism->floor), walker.contact_plane) ||
      !hovers(spheres.foot_at(walker.pose.origin).center, spheres.foot.radius,
              walker.contact_plane) ||
      !has_headroom(*prism, spheres, walker.shape->has_head)) {
    return std::nullopt;
  }
  Spread spread;
  for (const FreePrism::Side& side : prism->sides) {
    const Vec3 inward = walls.normal_out({side.x, side.y, 0});
    spread.keep_in_front(inward.x, inward.y,
                         side.distance_to(local) - (spheres.extent + FreePrism::margin));
  }
  if (!avoid_statics(spread, block.statics.in(cell), {cell, point}, spheres.extent)) {
    return std::nullopt;
  }
  const Plot plot = spread.around(point);
  return may_bury(room, plot, spheres, walker.contact_plane) ? std::nullopt : std::optional(plot);
}

}  // namespace cellstep::physics

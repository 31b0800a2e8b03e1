// What both ways of finding a plot have in common.
#pragma once

#include <algorithm>

#include "fast_path/plot.hpp"
#include "fast_path/walker_shape.hpp"

namespace cellstep::physics {

/// How far a plot reaches from a point, to each side.
class Spread {
 public:
  explicit Spread(float farthest)
      : west_(farthest), south_(farthest), east_(farthest), north_(farthest) {}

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
  float west_;
  float south_;
  float east_;
  float north_;
};

/// Whether gaps to a floor round alike in the landblock's coordinates and in those of the walls.
inline bool rounds_alike(const Room& room, const Plane& floor) {
  return room.shape == nullptr || (floor.normal == up && is_upright(room.pose.rotation) &&
                                   (floor.d == 0 || room.pose.origin.z == 0));
}

/// Narrows it to one side of each static. False if the point is too near to one.
inline bool avoid_statics(Spread& spread, std::span<const Static* const> statics,
                          const Position& point, float extent) {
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
inline bool may_bury(const Room& room, const Plot& plot, const ScaledSpheres& walker,
                     const Plane& floor) {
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

}  // namespace cellstep::physics

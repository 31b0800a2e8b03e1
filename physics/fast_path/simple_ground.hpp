// The two kinds of ground on which a `CrowdWalk` can tell what a pass would find.
#pragma once

#include "collision/ground.hpp"
#include "fast_path/plot.hpp"

namespace cellstep::physics {

/// What a pass finds of the ground.
enum class GroundPass : std::uint8_t {
  unsure,  ///< only the general sweep can tell
  clear,
  touching,
  pushed,  ///< up, and the pass ends there
};

class PlotFloor {
 public:
  PlotFloor(const Plot& plot, const Plane& floor) : plot_(plot), floor_(floor) {}

  [[nodiscard]] bool holds(const Vec3& origin) const { return plot_.holds(origin); }
  [[nodiscard]] CellId beyond() const { return plot_.beyond; }
  [[nodiscard]] const Plane& plane() const { return floor_; }
  [[nodiscard]] GroundPass meet(const Stride& stride) const {
    return hovers(stride.end + stride.foot, stride.radius, floor_) ? GroundPass::clear
                                                                   : GroundPass::unsure;
  }
  void finish(Stride& stride, float depth) const { settle_stride(stride, floor_, depth); }

 private:
  Plot plot_;
  Plane floor_;
};

/// The part of a dry outdoor cell in which a walker has no shadow in any other.
class CellTerrain {
 public:
  CellTerrain(const Terrain& terrain, CellId cell, float extent) : terrain_(terrain), cell_(cell) {
    const Vec3 corner = corner_of(cell);
    const float near = extent + extent_slack;
    inside_ = {corner.x + near, corner.y + near, corner.x + cell_size - near,
               corner.y + cell_size - near};
  }

  [[nodiscard]] bool holds(const Vec3& origin) const { return inside_.holds(origin); }
  [[nodiscard]] static CellId beyond() { return 0; }
  /// The triangle of the last pass.
  [[nodiscard]] const Plane& plane() const { return *plane_; }

  /// As `test_terrain`.
  GroundPass meet(Stride& stride) {
    const Vec3 center = stride.end + stride.foot;
    plane_ = &terrain_.plane_under(cell_, center);
    if (!is_walkable(*plane_)) return GroundPass::unsure;
    const float gap = low_point_gap(*plane_, center, stride.radius);
    if (gap > epsilon) return GroundPass::clear;
    if (gap >= -epsilon) return GroundPass::touching;
    stride.end.z += rise_to_close(gap, *plane_);
    return GroundPass::pushed;
  }
  void finish(Stride& stride, float depth) const { finish_stride(stride, *plane_, depth); }

 private:
  const Terrain& terrain_;
  CellId cell_;
  Plot inside_;
  const Plane* plane_ = nullptr;
};

}  // namespace cellstep::physics

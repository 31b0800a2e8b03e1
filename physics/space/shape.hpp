#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "cellstep/geometry.hpp"
#include "cellstep/result.hpp"
#include "math/rotation.hpp"
#include "space/checks.hpp"
#include "space/mesh.hpp"

namespace cellstep::physics {

/// What placement and the camera sweep for a shape with no spheres. It is never scaled.
inline constexpr Sphere dummy_sphere{{0, 0, 0.1F}, 0.1F};

/// Added to any test by extents, in metres, so that rounding never hides an overlap.
inline constexpr float extent_slack = 0.01F;

/// A checked ShapeDef, and what collision derives from it.
struct Shape {
  ShapeDef def;
  ShapeId id{};
  Mesh mesh;
  alignas(16) Sphere foot;  ///< the first sphere, or zero
  /// The horizontal distance from the origin to the farthest point, at scale 1.
  float upright_extent = 0;
  /// The same in any orientation, which is also its size.
  float tilted_extent = 0;
  /// Whether, when upright, it is the same at every heading.
  bool is_round = true;
  bool has_head = false;
  /// Whether the open-ground path can take it.
  bool strides = false;
  /// Whether one or two spheres are all that a mover can meet of it.
  bool has_only_spheres = false;
  /// The distance from the origin to the farthest point, with the heights of cylinders.
  float vertical_extent = 0;

  /// `def` must have passed `check_shape`.
  Shape(ShapeDef def, ShapeId id);

  /// The horizontal distance from the origin to the farthest point, in an orientation.
  [[nodiscard]] float extent(const Quat& rotation) const {
    return is_upright(rotation) ? upright_extent : tilted_extent;
  }

  /// Whether the shape stays within its limits at a scale.
  [[nodiscard]] Fault check_scale(float scale) const;
};

Fault check_shape(const ShapeDef& def);

}  // namespace cellstep::physics

#include "placement/blocked_area.hpp"

#include <algorithm>

#include "collision/round_obstacle.hpp"

namespace cellstep::physics {
namespace {

/// Every origin at which a sample in the square may be tested. Only terrain moves one, and upwards.
Aabb trial_origins(const Transition& t, const Pose& center, float half_side) {
  constexpr float rounding = 0.01F;  // m
  const Vec3 half{half_side + rounding, half_side + rounding, rounding};
  Aabb box{center.origin - half, center.origin + half};
  if (!is_outdoor(center.cell)) return box;
  const Terrain& terrain = *t.geometry.terrain(center.cell);
  for (const Plane& plane : terrain.planes_of(center.cell)) {
    const float slope_gap = (abs(plane.normal.x) + abs(plane.normal.y)) * half.x;
    const float gap = low_point_gap(plane, center.origin + t.offsets[0], t.radius()) - slope_gap;
    box.high.z = std::max(box.high.z, center.origin.z + rise_to_close(gap, plane) + rounding);
  }
  return box;
}

/// Spheres and cylinders are convex, so one that blocks the corners of a box blocks all of it.
class BoxTest {
 public:
  BoxTest(const Transition& t, const Pose& center, const Aabb& box)
      : foot_(t.geometry, t.mover, center), box_(box) {
    foot_.mover.sphere_count = 1;
  }

  bool is_blocked_by(const Shape& shape, const MeshFrame& frame) {
    if (!shape.mesh.empty()) return false;
    const auto by_cylinder = [&](const Cylinder& part) {
      const Cylinder placed = placed_part(part, frame, foot_.trial.cell);
      return at_every_corner([&] { return test_cylinder(foot_, placed, Mode::fit); });
    };
    const auto by_sphere = [&](const Sphere& part) {
      const Sphere placed = placed_part(part, frame, foot_.trial.cell);
      return at_every_corner([&] { return test_sphere(foot_, placed, false, Mode::fit); });
    };
    return shape.def.cylinders.empty() ? std::ranges::any_of(shape.def.spheres, by_sphere)
                                       : std::ranges::any_of(shape.def.cylinders, by_cylinder);
  }

 private:
  template <class Test>
  bool at_every_corner(Test test) {
    for (unsigned corner = 0; corner < 8; ++corner) {
      foot_.trial.origin = {(corner & 1U) != 0 ? box_.high.x : box_.low.x,
                            (corner & 2U) != 0 ? box_.high.y : box_.low.y,
                            (corner & 4U) != 0 ? box_.high.z : box_.low.z};
      if (test() == Verdict::ok) return false;
    }
    return true;
  }

  Transition foot_;
  Aabb box_;
};

}  // namespace

bool is_all_blocked(const Transition& t, const Pose& center, float half_side) {
  BoxTest box(t, center, trial_origins(t, center, half_side));
  const auto by_static = [&](const Static* one) {
    return box.is_blocked_by(*one->shape, one->frame());
  };
  const auto by_body = [&](const Scratch::Obstacle& obstacle) {
    const Body& body = *obstacle.body;
    return holds(body.shadows, center.cell) && !t.mover.skips(body, body.flags) &&
           !t.mover.passes_through(body, body.flags) &&
           box.is_blocked_by(*body.shape, body.frame());
  };
  return std::ranges::any_of(t.geometry.statics_in(center.cell), by_static) ||
         std::ranges::any_of(t.obstacles, by_body);
}

}  // namespace cellstep::physics

#include "space/polytope.hpp"

#include <span>

namespace cellstep::physics {
namespace {

/// The part of a convex polygon that is in front of a plane, by Sutherland and Hodgman's method.
std::vector<Vec3> clipped(const std::vector<Vec3>& polygon, const Plane& plane) {
  constexpr float slack = 0.005F;  // m; keeps a face that lies in the plane
  std::vector<Vec3> kept;
  for (std::size_t k = 0; k < polygon.size(); ++k) {
    const Vec3& from = polygon[k];
    const Vec3& to = polygon[(k + 1) % polygon.size()];
    const float from_gap = distance_to(plane, from) + slack;
    const float to_gap = distance_to(plane, to) + slack;
    if (from_gap >= 0) kept.push_back(from);
    if ((from_gap >= 0) != (to_gap >= 0)) {
      kept.push_back(from + (to - from) * (from_gap / (from_gap - to_gap)));
    }
  }
  return kept;
}

/// The face that a plane gives to the volume of `planes`, which lies within `limit`.
std::vector<Vec3> face_in(const Plane& plane, std::span<const Plane> planes, const Aabb& limit) {
  const Vec3 n = unit_or_zero(plane.normal);
  const Vec3 middle =
      limit.center() - n * (distance_to(plane, limit.center()) / length(plane.normal));
  const Vec3 across = abs(n.z) < 0.5F ? up : Vec3{1, 0, 0};
  const Vec3 u = unit_or_zero(cross(n, across)) * length(limit.high - limit.low);
  const Vec3 v = cross(n, u);
  std::vector<Vec3> face{middle + u, middle + v, middle - u, middle - v};
  for (const Plane& other : planes) face = clipped(face, other);
  return face;
}

}  // namespace

Aabb close_volume(std::vector<Plane>& planes, const Aabb& near) {
  constexpr Vec3 reach{8, 8, 8};  // m
  const Aabb limit{near.low - reach, near.high + reach};
  const std::size_t stored = planes.size();
  std::vector<Plane> all = planes;
  all.insert(all.end(), {{{1, 0, 0}, -limit.low.x},
                         {{0, 1, 0}, -limit.low.y},
                         {{0, 0, 1}, -limit.low.z},
                         {{-1, 0, 0}, limit.high.x},
                         {{0, -1, 0}, limit.high.y},
                         {{0, 0, -1}, limit.high.z}});
  Aabb bounds;
  for (std::size_t index = 0; index < all.size(); ++index) {
    const std::vector<Vec3> face = face_in(all[index], all, limit);
    for (const Vec3& corner : face) bounds.add(corner);
    if (index >= stored && !face.empty()) planes.push_back(all[index]);
  }
  // With no face at all, the volume is empty or wholly beyond the limit.
  if (bounds.low.x > bounds.high.x) planes = all;
  return bounds;
}

}  // namespace cellstep::physics

#include "space/polygon.hpp"

namespace cellstep::physics {

Plane plane_of(std::span<const Vec3> vertices) {
  Vec3 sum{};
  for (std::size_t k = 1; k + 1 < vertices.size(); ++k) {
    sum += cross(vertices[k] - vertices[0], vertices[k + 1] - vertices[0]);
  }
  const float area = length(sum);
  if (!(area > epsilon * epsilon)) return {};
  const Vec3 normal = sum * (1.0F / area);
  double total = 0;
  for (const Vec3& vertex : vertices) total += dot(normal, vertex);
  return {normal, static_cast<float>(-total / static_cast<double>(vertices.size()))};
}

CELLSTEP_OUT_OF_LINE bool Polygon::is_within(const Vec3& point, float range) const {
  if (!(abs(distance_to(plane, point)) <= range)) return false;
  bool over_face = true;
  const Vec3* from = &vertices.back();
  for (const Vec3& to : vertices) {
    const Vec3 edge = to - *from;
    const Vec3 reach = point - *from;
    from = &to;
    if (dot(cross(edge, plane.normal), reach) <= 0) continue;
    // The nearest point is on one of the edges that the point lies outside.
    over_face = false;
    const float along = std::clamp(dot(reach, edge) / dot(edge, edge), 0.0F, 1.0F);
    const Vec3 rest = reach - edge * along;
    if (dot(rest, rest) <= range * range) return true;
  }
  return over_face;
}

bool Polygon::supports(const Vec3& center, float radius) const {
  return is_within(dropped_onto(center), radius / 2);
}

std::optional<Vec3> Polygon::edge_outside(const Vec3& point) const {
  const Vec3* from = &vertices.back();
  for (const Vec3& to : vertices) {
    const Vec3 outward = cross(to - *from, plane.normal);
    if (dot(outward, point - *from) > 0) return outward * (1.0F / length(outward));
    from = &to;
  }
  return std::nullopt;
}

}  // namespace cellstep::physics

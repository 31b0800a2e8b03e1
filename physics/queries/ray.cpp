#include "queries/ray.hpp"

#include <algorithm>

namespace cellstep::physics {
namespace {

/// When a point that starts at `from` and has this velocity first comes within `range` of zero.
std::optional<float> time_to_reach(const Vec3& from, const Vec3& velocity, float range) {
  const float speed_squared = dot(velocity, velocity);
  if (!(speed_squared > 1e-12F) || dot(from, velocity) >= 0) return std::nullopt;
  // By way of the closest approach, since the plain quadratic cancels badly at a distance.
  const float closest = -dot(from, velocity) / speed_squared;
  const Vec3 miss = from + velocity * closest;
  const float deep = max(range - epsilon, 0);
  if (dot(miss, miss) >= deep * deep) return std::nullopt;
  return max(closest - sqrt((range * range - dot(miss, miss)) / speed_squared), 0);
}

RayHit hit_at(const Ray& ray, float distance, const Vec3& away) {
  if (!(distance <= ray.reach)) return {};
  return {distance, try_normalize(away).value_or(-ray.direction)};
}

RayHit cast_against_sphere(const Ray& ray, const Vec3& center, float radius) {
  const std::optional<float> distance =
      time_to_reach(ray.origin - center, ray.direction, ray.radius + radius);
  return distance ? hit_at(ray, *distance, ray.at(*distance) - center) : RayHit{};
}

/// Without its ends.
RayHit cast_against_edge(const Ray& ray, const Vec3& from, const Vec3& to) {
  const Vec3 edge = to - from;
  const auto along = [&](const Vec3& v) { return dot(v, edge) / dot(edge, edge); };
  const auto across = [&](const Vec3& v) { return v - edge * along(v); };
  const std::optional<float> distance =
      time_to_reach(across(ray.origin - from), across(ray.direction), ray.radius);
  if (!distance) return {};
  const Vec3 center = ray.at(*distance) - from;
  const bool beside = along(center) >= 0 && along(center) <= 1;
  return beside ? hit_at(ray, *distance, across(center)) : RayHit{};
}

/// As in a sweep, the cylinder grows by the sphere's radius and keeps its sharp rims.
RayHit cast_against_cylinder(const Ray& ray, const Cylinder& post) {
  const float radius = post.radius + ray.radius;
  const float half = post.height / 2 + ray.radius;
  const Vec3 from = ray.origin - (post.base + up * (post.height / 2));
  const Vec3 end_normal = from.z < 0 ? -up : up;
  const float outside_side = sqrt(horizontal_squared(from)) - radius;
  const float outside_end = abs(from.z) - half;
  // From within, only the nearest surface counts.
  const bool within = outside_side <= 0 && outside_end <= 0;
  RayHit first;
  if (within ? outside_side >= outside_end : outside_side > 0) {
    const std::optional<float> distance =
        time_to_reach(horizontal(from), horizontal(ray.direction), radius);
    const Vec3 center = from + ray.direction * distance.value_or(0);
    if (distance && abs(center.z) <= half) {
      first = hit_at(ray, *distance, horizontal(center));
    }
  }
  const float closing = -dot(ray.direction, end_normal);
  if ((within ? outside_end > outside_side : outside_end > 0) && closing * ray.length > epsilon) {
    const float distance = max(outside_end, 0) / closing;
    if (horizontal_squared(from + ray.direction * distance) <= radius * radius) {
      first.keep_first(hit_at(ray, distance, end_normal));
    }
  }
  return first;
}

/// Calls whichever of these fits each part that others collide with, but for a mesh.
template <class OnPost, class OnBall>
void for_each_round_part(const ShapeDef& def, const MeshFrame& frame, OnPost&& on_post,
                         OnBall&& on_ball) {
  for (const Cylinder& part : def.cylinders) {
    on_post(
        Cylinder{frame.point_out(part.base), part.radius * frame.scale, part.height * frame.scale});
  }
  if (!def.cylinders.empty()) return;
  for (const Sphere& part : def.spheres)
    on_ball(frame.point_out(part.center), part.radius * frame.scale);
}

Vec3 nearest_on_polygon(const Polygon& polygon, const Vec3& point) {
  if (!polygon.edge_outside(point)) {
    return point - polygon.plane.normal * distance_to(polygon.plane, point);
  }
  Vec3 nearest = polygon.vertices.back();
  const Vec3* from = &polygon.vertices.back();
  for (const Vec3& to : polygon.vertices) {
    const Vec3 edge = to - *from;
    const Vec3 on_edge =
        *from + edge * std::clamp(dot(point - *from, edge) / dot(edge, edge), 0.0F, 1.0F);
    if (length(on_edge - point) < length(nearest - point)) nearest = on_edge;
    from = &to;
  }
  return nearest;
}

}  // namespace

RayHit cast_against_polygon(const Ray& ray, const Polygon& polygon) {
  const float signed_gap = distance_to(polygon.plane, ray.origin);
  const float side = signed_gap >= -epsilon ? 1.0F : -1.0F;
  if (side < 0 && ray.ignores_backs) return {};
  const Vec3 normal = polygon.plane.normal * side;
  const float gap = signed_gap * side;
  const float closing = -dot(normal, ray.direction);
  if (gap - max(closing, 0) * ray.length >= ray.radius - epsilon) return {};
  if (closing * ray.length > epsilon) {
    const float distance = max(gap - ray.radius, 0) / closing;
    if (distance > ray.reach) return {};
    const Vec3 center = ray.at(distance);
    const Vec3 foot = center - polygon.plane.normal * distance_to(polygon.plane, center);
    if (polygon.is_within(foot, 5 * epsilon)) return {distance, normal};
  }
  RayHit first;
  if (ray.radius <= epsilon) return first;
  const Vec3* from = &polygon.vertices.back();
  for (const Vec3& to : polygon.vertices) {
    first.keep_first(cast_against_edge(ray, *from, to));
    first.keep_first(cast_against_sphere(ray, to, 0));
    from = &to;
  }
  return first;
}

RayHit cast_against_mesh(const Ray& ray, const MeshView& mesh, const MeshFrame& frame) {
  const float scale = frame.scale;
  const Ray local{frame.point_in(ray.origin, frame.cell),
                  frame.vector_in(ray.direction) * scale,
                  ray.radius / scale,
                  ray.length / scale,
                  ray.reach / scale,
                  ray.ignores_backs};
  RayHit first;
  mesh.find_near(local.at(local.reach / 2), local.reach / 2 + local.radius + extent_slack,
                 [&](const Polygon& polygon) {
                   first.keep_first(cast_against_polygon(local, polygon));
                   return false;
                 });
  return {first.distance * scale, frame.normal_out(first.normal)};
}

RayHit cast_against_shape(const Ray& ray, const Shape& shape, const MeshFrame& frame) {
  if (!shape.mesh.empty()) return cast_against_mesh(ray, shape.mesh, frame);
  RayHit first;
  for_each_round_part(
      shape.def, frame,
      [&](const Cylinder& post) { first.keep_first(cast_against_cylinder(ray, post)); },
      [&](const Vec3& center, float radius) {
        first.keep_first(cast_against_sphere(ray, center, radius));
      });
  return first;
}

RayHit cast_against_body(const Ray& ray, const Body& body) {
  RayHit first = cast_against_shape(ray, *body.shape, body.frame());
  if (std::isfinite(first.distance)) first.object = body.id();
  return first;
}

Vec3 nearest_point(const Body& body, const Vec3& point) {
  std::optional<Vec3> nearest;
  const auto offer = [&](const Vec3& candidate) {
    if (!nearest || length(candidate - point) < length(*nearest - point)) nearest = candidate;
  };
  if (const Mesh& mesh = body.shape->mesh; mesh.empty()) {
    for_each_round_part(
        body.shape->def, body.frame(),
        [&](const Cylinder& post) {
          const Vec3 from = point - post.base;
          offer(post.base + clamp_length(horizontal(from), post.radius) +
                up * std::clamp(from.z, 0.0F, post.height));
        },
        [&](const Vec3& center, float radius) {
          offer(center + clamp_length(point - center, radius));
        });
  } else {
    const Vec3 local = body.frame().point_in(point, body.pose.cell);
    const auto count = static_cast<std::uint32_t>(body.shape->def.mesh.polygons.size());
    for (std::uint32_t index = 0; index < count; ++index) {
      offer(body.frame().point_out(nearest_on_polygon(mesh[index], local)));
    }
  }
  return nearest.value_or(body.pose.origin);
}

}  // namespace cellstep::physics

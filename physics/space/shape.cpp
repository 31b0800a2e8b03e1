#include "space/shape.hpp"

#include "cellstep/limits.hpp"

namespace cellstep::physics {
namespace {

Fault check_size(const char* name, float value, float least = 0) {
  return check_range(name, value, least, limits::max_shape_size);
}

Fault check_part(const Sphere& sphere) {
  return first_fault(
      [&] { return check_vector("center", sphere.center, limits::max_shape_size); },
      [&] { return check_size("radius", sphere.radius, limits::min_sphere_radius); });
}

Fault check_part(const Cylinder& cylinder) {
  return first_fault(
      [&] { return check_vector("base", cylinder.base, limits::max_shape_size); },
      [&] { return check_size("radius", cylinder.radius, limits::min_sphere_radius); },
      [&] { return check_size("height", cylinder.height); });
}

template <class Part>
Fault check_parts(const std::string& name, const std::vector<Part>& parts) {
  if (Fault fault = check_count(name, parts.size(), limits::max_shape_parts)) return fault;
  return check_each(name, parts, [](const Part& part) { return check_part(part); });
}

}  // namespace

Fault check_shape(const ShapeDef& def) {
  const auto check_speed = [](const char* name, float value) {
    return check_range(name, value, 0, limits::max_rate);
  };
  return first_fault([&] { return check_size("radius", def.radius); },
                     [&] { return check_size("height", def.height); },
                     [&] { return check_size("step_up", def.step_up); },
                     [&] { return check_size("step_down", def.step_down); },
                     [&] { return check_parts("spheres", def.spheres); },
                     [&] { return check_parts("cylinders", def.cylinders); },
                     [&] { return check_speed("gait.walk", def.gait.walk); },
                     [&] { return check_speed("gait.run", def.gait.run); },
                     [&] { return check_speed("gait.sidestep", def.gait.sidestep); },
                     [&] { return check_speed("gait.turn", def.gait.turn); },
                     [&]() -> Fault {
                       if (Fault fault = check_mesh(def.mesh)) return located("mesh", *fault);
                       return std::nullopt;
                     });
}

Shape::Shape(ShapeDef shape_def, ShapeId shape_id)
    : def(std::move(shape_def)), id(shape_id), mesh(def.mesh) {
  const auto cover = [this](const Vec3& center, float radius) {
    upright_extent = std::max(upright_extent, sqrt(horizontal_squared(center)) + radius);
    is_round = is_round && center.x == 0 && center.y == 0;
    tilted_extent = std::max(tilted_extent, length(center) + radius);
  };
  for (std::size_t index = 0; index < def.spheres.size(); ++index) {
    // Against objects, the head takes the foot's radius.
    const Sphere& sphere = def.spheres[index];
    cover(sphere.center,
          index == 1 ? std::max(sphere.radius, def.spheres[0].radius) : sphere.radius);
  }
  for (const Cylinder& cylinder : def.cylinders) cover(cylinder.base, cylinder.radius);
  for (const Vec3& vertex : def.mesh.vertices) cover(vertex, 0);
  vertical_extent = tilted_extent;
  for (const Cylinder& cylinder : def.cylinders) {
    vertical_extent = std::max(vertical_extent, length(cylinder.base) + cylinder.height);
  }
  if (def.spheres.empty()) return;
  has_only_spheres = def.spheres.size() <= 2 && def.cylinders.empty() && mesh.empty();
  foot = def.spheres[0];
  has_head = def.spheres.size() > 1;
  strides = def.free_heading && mesh.empty();
}

Fault Shape::check_scale(float scale) const {
  return first_fault(
      [&] { return check_range("scale", scale, limits::min_scale, limits::max_scale); },
      [&] { return check_size("the scaled shape's size", tilted_extent * scale); },
      [&] {
        if (def.spheres.empty()) return Fault{};
        return check_size("the scaled foot's radius", def.spheres[0].radius * scale,
                          limits::min_sphere_radius);
      });
}

}  // namespace cellstep::physics

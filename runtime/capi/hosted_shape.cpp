#include "hosted_shape.hpp"

#include <utility>

#include "mirror.hpp"

namespace cellstep::capi {
namespace {

static_assert(CELLSTEP_BSP_EMPTY == BspNode::empty && CELLSTEP_BSP_SOLID == BspNode::solid);

template <class From, class To>
void mirror_each(const std::vector<From>& from, std::vector<To>& to) {
  to.reserve(from.size());
  for (const From& element : from) to.push_back(mirrored<To>(element));
}

}  // namespace

HostedShape::HostedShape(SharedShape shape) : shape_(std::move(shape)) {
  const ShapeDef& from = shape_.def();
  mirror_each(from.spheres, spheres_);
  mirror_each(from.cylinders, cylinders_);
  mirror_each(from.mesh.vertices, vertices_);
  mirror_each(from.mesh.bsp, bsp_);
  polygons_.reserve(from.mesh.polygons.size());
  for (const Face& face : from.mesh.polygons) polygons_.push_back({face.data(), face.size()});
}

cellstep_shape_def HostedShape::def() const {
  const ShapeDef& from = shape_.def();
  return {.radius = from.radius,
          .height = from.height,
          .step_up = from.step_up,
          .step_down = from.step_down,
          .free_heading = from.free_heading,
          .gait = mirrored<cellstep_gait_def>(from.gait),
          .spheres = spheres_.data(),
          .sphere_count = spheres_.size(),
          .cylinders = cylinders_.data(),
          .cylinder_count = cylinders_.size(),
          .mesh = {vertices_.data(), vertices_.size(), polygons_.data(), polygons_.size()},
          .bsp = bsp_.data(),
          .bsp_count = bsp_.size()};
}

}  // namespace cellstep::capi

#pragma once

#include <vector>

#include "cellstep/cellstep.h"
#include "cellstep/geometry.hpp"

namespace cellstep::capi {

/// A shared shape, with the arrays that its definition has in C.
class HostedShape {
 public:
  explicit HostedShape(SharedShape shape);

  [[nodiscard]] const SharedShape& shape() const { return shape_; }
  /// It points into this object.
  [[nodiscard]] cellstep_shape_def def() const;

 private:
  SharedShape shape_;
  std::vector<cellstep_sphere> spheres_;
  std::vector<cellstep_cylinder> cylinders_;
  std::vector<cellstep_vec3> vertices_;
  std::vector<cellstep_face> polygons_;
  std::vector<cellstep_bsp_node> bsp_;
};

}  // namespace cellstep::capi

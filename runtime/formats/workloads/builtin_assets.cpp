#include "formats/workloads/builtin_assets.hpp"

#include <algorithm>

namespace cellstep::formats {

ShapeDef human_shape() {
  return {.radius = 0.68F,
          .height = 1.835F,
          .step_up = 0.6F,
          .step_down = 1.5F,
          .spheres = {{{0, 0, 0.475F}, 0.48F}, {{0, 0, 1.35F}, 0.48F}}};
}

MeshDef box_mesh(const Vec3& low, const Vec3& high, Facing facing) {
  MeshDef box{
      .polygons = {
          {0, 1, 2, 3}, {7, 6, 5, 4}, {0, 4, 5, 1}, {3, 2, 6, 7}, {0, 3, 7, 4}, {1, 5, 6, 2}}};
  for (const float z : {low.z, high.z}) {
    box.vertices.insert(
        box.vertices.end(),
        {{low.x, low.y, z}, {high.x, low.y, z}, {high.x, high.y, z}, {low.x, high.y, z}});
  }
  if (facing == Facing::out) {
    for (Face& face : box.polygons) std::reverse(face.begin(), face.end());
  }
  return box;
}

void order_circling(Script& script, std::uint32_t tick, ObjectId runner, Motion turn) {
  HoldMotions held{.forward = Motion::forward, .turn = turn, .run_key = true};
  script.add({tick, 60, Command{runner, held}});
  held.turn = Motion::none;
  script.add({tick + 20, 60, Command{runner, held}});
}

MoveToObject chase(ObjectId target) { return {target, {.walk_run_threshold = 1, .sticky = true}}; }

}  // namespace cellstep::formats

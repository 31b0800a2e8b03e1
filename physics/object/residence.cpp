#include "object/residence.hpp"

namespace cellstep::physics {

void move_into_cell(Object& object, const Pose& pose, const Context& context) {
  if (!object.is_resident()) [[unlikely]] {
    if (object.presence == Presence::lost) {
      object.extras->wait = {};
      context.raise(object, Found{pose.cell});
    }
    object.presence = Presence::resident;
  } else if (pose.cell != object.pose.cell) {
    context.raise(object, CellChanged{object.pose.cell, pose.cell});
  }
  object.pose = pose;
}

CELLSTEP_OUT_OF_LINE void lose(Object& object, const Pose& pose, PlacementFlags flags,
                               const Scatter& scatter, const Context& context) {
  object.own_extras().wait = {context.clock.now, flags, scatter};
  object.pose = pose;
  object.presence = Presence::lost;
  object.shadows.clear();
  fall_asleep(object);
  context.raise(object, Lost{pose.cell, flags});
}

void replace_shadows(Body& body, const CellList& cells) {
  if (cells.size() == 1 && body.shadows.size() == 1) {
    body.shadows[0] = cells[0];
  } else {
    body.shadows.assign(cells.begin(), cells.end());
  }
  // A failed probe's list, or that of a foot far from its origin, can miss the body's own cell.
  add_once(body.shadows, body.pose.cell);
}

CELLSTEP_OUT_OF_LINE void recalculate_shadows(Body& body, const Atlas& atlas) {
  constexpr std::size_t most_cylinders = 10;
  const ShapeDef& def = body.shape->def;
  CellList cells;
  if (!body.shape->mesh.empty()) {
    const Box& local = body.shape->mesh.bounds();
    Box box;
    for (const float x : {local.low.x, local.high.x}) {
      for (const float y : {local.low.y, local.high.y}) {
        for (const float z : {local.low.z, local.high.z}) box.add(body.point({x, y, z}));
      }
    }
    list_cells(atlas, body.pose.cell, box, cells);
  } else {
    absl::InlinedVector<Sphere, most_cylinders> spheres;
    const auto add = [&](const Vec3& center, float radius, std::size_t most) {
      if (spheres.size() < most) spheres.push_back({body.point(center), radius * body.scale});
    };
    for (const Cylinder& cylinder : def.cylinders)
      add(cylinder.base, cylinder.radius, most_cylinders);
    if (spheres.empty()) {
      for (const Sphere& sphere : def.spheres) add(sphere.center, sphere.radius, 2);
    }
    if (spheres.empty()) spheres.push_back({body.pose.origin, stand_in_sphere.radius});
    list_cells(atlas, body.pose.cell, spheres, cells);
  }
  replace_shadows(body, cells);
}

}  // namespace cellstep::physics

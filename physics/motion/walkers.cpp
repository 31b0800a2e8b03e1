#include "motion/walkers.hpp"

#include "collision/commit.hpp"
#include "collision/sweep.hpp"
#include "motion/integration.hpp"
#include "motion/step.hpp"

namespace cellstep::physics {
namespace {

template <std::size_t Count>
using Fields = WalkerColumns::Columns<Count>;

void put(Fields<3>& to, std::size_t at, const Vec3& v) {
  to[0][at] = v.x;
  to[1][at] = v.y;
  to[2][at] = v.z;
}

void put(Fields<4>& to, std::size_t at, float a, float b, float c, float d) {
  to[0][at] = a;
  to[1][at] = b;
  to[2][at] = c;
  to[3][at] = d;
}
void put(Fields<4>& to, std::size_t at, const Quat& q) { put(to, at, q.w, q.x, q.y, q.z); }
void put(Fields<4>& to, std::size_t at, const Plane& p) {
  put(to, at, p.normal.x, p.normal.y, p.normal.z, p.d);
}

Vec3 vector_at(const Fields<3>& from, std::size_t at) {
  return {from[0][at], from[1][at], from[2][at]};
}

/// Whether only its offset moves it, and it stands on dry ground of its own landblock.
bool may_walk_open_ground(const Object& object) {
  constexpr States needed{State::awake, State::contact, State::on_walkable};
  const ShapeDef& shape = object.shape->def;
  return object.states.has_all(needed) &&
         !object.states.has_any({State::in_water, State::wants_solid}) &&
         !object.flags.has_any({Flag::missile, Flag::align_path, Flag::sledding}) &&
         object.fall_counter == 0 && is_outdoor(object.pose.cell) &&
         same_landblock(object.contact_cell, object.pose.cell) && is_inert(object) &&
         shape.free_heading && !shape.spheres.empty();
}

}  // namespace

void Walkers::add(Object& object, const Context& context) {
  const Offset offset = steer_offset(object, context);
  const std::size_t at = count_++;
  objects_[at] = &object;
  put(columns_.origin, at, object.pose.origin);
  put(columns_.rotation, at, object.pose.rotation);
  put(columns_.translation, at, offset.translation);
  put(columns_.turn, at, offset.turn);
  const bool candidate = may_walk_open_ground(object);
  columns_.valid[at] = candidate ? 1 : 0;
  if (!candidate) return;
  const ShapeDef& shape = object.shape->def;
  const float radius = shape.spheres[0].radius * object.scale;
  put(columns_.plane, at, object.contact_plane);
  columns_.wall[0][at] = object.sliding_x;
  columns_.wall[1][at] = object.sliding_y;
  put(columns_.foot, at, shape.spheres[0].center * object.scale);
  columns_.radius[at] = radius;
  columns_.depth[at] =
      probe_schedule(shape.spheres.size(), radius, shape.step_down * object.scale).depth;
}

void Walkers::find_ground(std::size_t index, const Atlas& atlas) {
  const CellId from = objects_[index]->pose.cell;
  const Vec3 center = vector_at(columns_.end, index) + vector_at(columns_.foot, index);
  const Atlas::Block& block = *atlas.block(landblock_of(from));
  columns_.valid[index] = 0;
  if (!(center.x > 0 && center.x < landblock_size && center.y > 0 && center.y < landblock_size)) {
    return;
  }
  const auto column = static_cast<unsigned>(center.x / cell_size);
  const auto row = static_cast<unsigned>(center.y / cell_size);
  const CellId cell = cell_in(landblock_of(from), (column * cells_per_side + row) % 64 + 1);
  const Vec3 inside = center - corner_of(cell);
  if (!(inside.x > 0 && inside.x < cell_size && inside.y > 0 && inside.y < cell_size) ||
      block.terrain->is_wet(cell)) {
    return;
  }
  triangles_[index] = block.terrain->triangle_under(cell, center);
  put(columns_.plane, index, block.terrain->plane(triangles_[index]));
  columns_.valid[index] = 1;
}

void Walkers::advance(const Atlas& atlas) {
  begin_strides(columns_, count_);
  for (std::size_t index = 0; index < count_; ++index) {
    if (columns_.valid[index] != 0) find_ground(index, atlas);
  }
  finish_strides(columns_, count_);
}

Walkers::Result Walkers::finish(std::size_t index, Intent& intent, const Context& context) {
  Object& object = *objects_[index];
  const auto& q = columns_.rotation;
  Pose wanted{object.pose.cell,
              vector_at(columns_.translation, index),
              {q[0][index], q[1][index], q[2][index], q[3][index]}};
  if (columns_.valid[index] != 0) {
    intent = {wanted.origin, wanted.rotation, vector_at(columns_.end, index), triangles_[index],
              true};
    return {moving_extent(object, wanted.rotation) +
                sweep_reach(columns_.distance[index], columns_.radius[index]),
            true};
  }
  finish_steering(object, wanted, context);
  if (!needs_sweep(object, wanted) && same_bits(wanted.rotation, object.pose.rotation) &&
      !object.is(State::wants_solid)) {
    if (object.is(State::awake)) object.reported_velocity = {};
    return {object.extent(), false};
  }
  intent = {wanted.origin, wanted.rotation, {}, 0, false};
  return {reach_of(object, wanted), true};
}

bool walk_open_ground(Object& object, const Intent& intent, const Context& context,
                      float& covered) {
  const Atlas& atlas = context.atlas;
  const Pose pose{cell_in(landblock_of(object.pose.cell), intent.triangle / 2U + 1), intent.landing,
                  intent.rotation};
  CellList cells;
  const Vec3 inside = pose.origin - corner_of(pose.cell);
  const float margin = object.extent(pose.rotation) + extent_slack;
  if (std::min(inside.x, inside.y) > margin && std::max(inside.x, inside.y) < cell_size - margin) {
    cells.push_back(pose.cell);
  } else {
    const Mover mover = Mover::to_place(object);
    std::array<Sphere, 2> spheres = mover.spheres;
    for (Sphere& sphere : spheres)
      sphere.center = pose.origin + rotate(pose.rotation, sphere.center);
    list_outdoor_cells(pose.cell, std::span(spheres).first(mover.sphere_count), cells);
  }
  if (atlas.is_built_up(object.pose.cell)) return false;
  for (const CellId cell : cells) {
    if (atlas.is_built_up(cell)) return false;
  }
  covered = report_velocity(object, pose.position(), context.clock.quantum);
  Findings found;
  found.contact = Contact{atlas.terrain(pose.cell)->plane(intent.triangle), pose.cell, false};
  commit(object, pose, found, cells, context);
  return true;
}

}  // namespace cellstep::physics

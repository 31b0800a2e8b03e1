// What the scalar fast paths know of a walker, and of the bodies near it.
#pragma once

#include <span>

#include "collision/sweep.hpp"

namespace cellstep::physics {

using Bodies = std::span<const Body* const>;

/// Whether its sweep would begin on walkable ground, with nothing else to settle.
inline bool walks_plainly(const Object& object) {
  return object.is_resident() &&
         object.states.has_all({State::awake, State::contact, State::on_walkable}) &&
         !object.states.has_any({State::in_water, State::wants_solid}) &&
         !object.is(Flag::missile) && object.fall_counter == 0 && object.shape->strides &&
         same_landblock(object.contact_cell, object.pose.cell) && !is_leaving_contact(object);
}

/// Whether a body could touch a mover of this extent at `origin`, seen from above.
CELLSTEP_INLINE bool is_in_the_way(const Body& other, CellId cell, const Vec3& origin,
                                   float extent) {
  const float touch = extent + other.extent() + extent_slack;
  return horizontal_squared(rebased(other.pose.origin, other.pose.cell, cell) - origin) <=
         touch * touch;
}

/// One of a body's spheres, scaled and turned.
CELLSTEP_INLINE Sphere scaled_sphere(const Body& body, const Quat& rotation, std::size_t index) {
  const Sphere& sphere = body.shape->def.spheres[index];
  const Vec3 center = sphere.center * body.scale;
  // Turning a point about its own axis changes only the signs of zeros, which no result shows.
  const bool on_axis = body.shape->is_round && is_upright(rotation);
  return {on_axis ? center : rotate(rotation, center), sphere.radius * body.scale};
}

/// What a sweep takes from an object's shape, scaled and in the wanted orientation.
struct ScaledSpheres {
  ScaledSpheres(const Body& body, const Quat& rotation)
      : foot(scaled_sphere(body, rotation, 0)),
        head(body.shape->has_head ? scaled_sphere(body, rotation, 1) : foot),
        extent(body.extent(rotation)),
        probe_depth(probe_schedule(body.shape->has_head ? 2 : 1, foot.radius,
                                   body.shape->def.step_down * body.scale)
                        .depth) {}

  [[nodiscard]] Stride begin_stride_to(const Body& body, const Vec3& wanted) const {
    return begin_stride(body.pose.origin, wanted - body.pose.origin, foot.center, foot.radius,
                        body.contact_plane,
                        body.is(State::sliding) ? body.sliding_normal() : Vec3{});
  }

  [[nodiscard]] Sphere foot_at(const Vec3& origin) const {
    return {origin + foot.center, foot.radius};
  }
  [[nodiscard]] Sphere head_at(const Vec3& origin) const {
    return {origin + head.center, head.radius};
  }
  [[nodiscard]] Vec3 lowered(const Vec3& origin) const {
    return {origin.x, origin.y, origin.z - probe_depth};
  }

  Sphere foot;
  Sphere head;  ///< the foot again, if it has none
  float extent;
  float probe_depth;
};

/// Whether its sliding normal leaves nothing of a short step, so that the sweep fails untested. The
/// object must pass `walks_plainly`.
inline bool is_steered_to_a_halt(const Object& object, const Pose& wanted) {
  if (!object.is(State::sliding) || !is_upright(wanted.rotation)) return false;
  const ScaledSpheres walker(object, wanted.rotation);
  return length(wanted.origin - object.pose.origin) / walker.foot.radius <= 1 &&
         !walker.begin_stride_to(object, wanted.origin).valid;
}

/// An extent says little about something as flat as a door, so a mesh goes by its bounding box.
CELLSTEP_OUT_OF_LINE inline bool may_reach_mesh(const MeshView& mesh, const MeshFrame& frame,
                                                const ScaledSpheres& walker, const Position& at) {
  const auto may_reach = [&](const Sphere& ball) {
    const Sphere local = frame.sphere_in(ball, at.cell);
    return mesh.may_reach(local.center, local.radius);
  };
  return may_reach(walker.foot_at(at.origin)) || may_reach(walker.head_at(at.origin));
}

/// A closer look at a body that is in the way of a step to `landing` within a plot. It may be on
/// another storey, or be as flat as a door.
CELLSTEP_INLINE bool may_meet_in_plot(const Body& other, const Body& walker, const Vec3& landing) {
  const Shape& shape = *walker.shape;
  // Its other trials are at most this far over or under that.
  constexpr float hover = plot_clearance / walk_limit + extent_slack;
  const float apart =
      other.shape->vertical_extent * other.scale + shape.vertical_extent * walker.scale;
  if (abs(other.pose.origin.z - landing.z) > apart + hover) return false;
  if (other.shape->mesh.empty()) return true;
  ScaledSpheres grown(walker, walker.pose.rotation);
  grown.foot.radius += hover;
  grown.head.radius += hover;
  return may_reach_mesh(other.shape->mesh, other.frame(), grown, {walker.pose.cell, landing});
}

/// Whether a walker may touch a body, in whatever cells that has its shadows.
inline bool may_touch_body(const Body& body, const ScaledSpheres& walker, const Position& at) {
  const Mesh& mesh = body.shape->mesh;
  return is_in_the_way(body, at.cell, at.origin, walker.extent) &&
         (mesh.empty() || may_reach_mesh(mesh, body.frame(), walker, at));
}

/// What a walker must keep clear of in one cell.
struct Obstacles {
  const Body& mover;
  Bodies bodies;
  std::span<const Static* const> statics;

  [[nodiscard]] bool empty() const { return bodies.empty() && statics.empty(); }
  [[nodiscard]] bool may_touch(const ScaledSpheres& walker, const Position& at) const {
    for (const Body* body : bodies) {
      if (may_touch_body(*body, walker, at) && holds(body->shadows, at.cell)) return true;
    }
    for (const Static* one : statics) {
      const Mesh& mesh = one->shape->mesh;
      // The general sweep picks statics by the larger of the mover's two extents.
      if (one->is_near(at, max(walker.extent, mover.extent())) &&
          (mesh.empty() || may_reach_mesh(mesh, one->frame(), walker, at))) {
        return true;
      }
    }
    return false;
  }
};

}  // namespace cellstep::physics

// The queries' answers by other means: no cells and no index, but every surface in one list, and
// casts that creep forward by the distance to the nearest.
#pragma once

#include "stage.hpp"

namespace cellstep::stage {

/// A position in the coordinates of the home landblock, which everything here uses.
inline Vec3 own_contact_cell(const Position& position) {
  return offset_between({first_cell, {}}, position);
}

/// Triangles, balls and posts.
struct Solid {
  std::vector<std::array<Vec3, 3>> triangles;
  std::vector<Sphere> balls;
  std::vector<Cylinder> posts;

  void add(const std::vector<Vec3>& vertices, const std::vector<Face>& faces);
  /// Adds the parts of `other` that come near a box.
  void add(const Solid& other, const physics::Aabb& box);

  [[nodiscard]] Vec3 nearest_to(const Vec3& point) const;
  /// The radius of the largest sphere that is free there; negative inside a ball or a post.
  [[nodiscard]] float clearance(const Vec3& point) const;
  /// How far a sphere gets, or a little more. A radius of 0 or less passes a triangle's edge.
  [[nodiscard]] float travel(const Vec3& from, const Vec3& path, float radius) const;
};

/// One space of a province: its dungeon, or all the rest.
struct Survey {
  Survey(const Stage& stage, bool dungeon);

  /// The geometry, and the solid objects that `blocks` picks, near a path.
  template <class Blocks>
  [[nodiscard]] Solid along(const Vec3& from, const Vec3& path, Blocks blocks) const {
    physics::Aabb box = physics::Aabb::around(from, 2);
    box.add(physics::Aabb::around(from + path, 2));
    Solid solid;
    solid.add(geometry, box);
    for (const auto& [state, body] : objects) {
      if (!state.flags.has(Flag::ethereal) && blocks(state, body)) solid.add(body, box);
    }
    return solid;
  }

  [[nodiscard]] Solid body_of(ObjectId id) const {
    for (const auto& [state, body] : objects) {
      if (state.id == id) return body;
    }
    return {};
  }

  Solid geometry;
  std::vector<std::pair<ObjectState, Solid>> objects;
};

}  // namespace cellstep::stage

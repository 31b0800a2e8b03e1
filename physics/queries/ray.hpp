// A sphere that moves in a straight line, against one thing at a time. These tests are continuous,
// unlike a sweep's. As in a sweep, an overlap of less than epsilon is none.
#pragma once

#include <optional>

#include "state/body.hpp"

namespace cellstep::physics {

struct Ray {
  Vec3 origin;
  Vec3 direction;  ///< a unit vector
  float radius = 0;
  float length = 0;            ///< to the end of the cast
  float reach = 0;             ///< how much of that is being tested
  bool ignores_backs = false;  ///< of polygons, so that it can leave a solid

  [[nodiscard]] Vec3 at(float distance) const { return origin + direction * distance; }
  /// The same ray, from the coordinates of one cell into another's.
  [[nodiscard]] Ray rebased_to(CellId from, CellId to) const {
    return {rebased(origin, from, to), direction, radius, length, reach, ignores_backs};
  }
};

/// The first contact so far. A sphere that starts in an overlap is stopped only if it goes deeper.
struct RayHit {
  float distance = INFINITY;
  Vec3 normal;
  ObjectId object = 0;

  /// At equal distances the lower id wins, so the order of the tests is of no account.
  void keep_first(const RayHit& other) {
    if (other.distance < distance || (other.distance == distance && other.object < object)) {
      *this = other;
    }
  }
};

/// Both of its sides block, unless the ray ignores backs.
RayHit cast_against_polygon(const Ray& ray, const Polygon& polygon);
RayHit cast_against_mesh(const Ray& ray, const MeshView& mesh, const MeshFrame& frame);
/// Its mesh, else its cylinders, else its spheres. The ray is in the frame's landblock.
RayHit cast_against_shape(const Ray& ray, const Shape& shape, const MeshFrame& frame);
RayHit cast_against_body(const Ray& ray, const Body& body);

/// The point of those same parts that is nearest to one of the body's landblock, or else its
/// origin.
Vec3 nearest_point(const Body& body, const Vec3& point);

}  // namespace cellstep::physics

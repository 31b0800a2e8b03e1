#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <span>
#include <vector>

#include "cellstep/geometry.hpp"
#include "space/arena.hpp"
#include "space/polygon.hpp"

namespace cellstep::physics {

/// A list of polygons, with a bounding volume hierarchy over the longer lists. The hierarchy only
/// culls: rules meet polygons in the order of the list. A `Mesh` or an `Arena` holds its parts.
class MeshView {
 public:
  using Indexes = absl::InlinedVector<std::uint32_t, 64>;

  [[nodiscard]] bool empty() const { return faces_.empty(); }
  [[nodiscard]] std::size_t size() const { return faces_.size(); }
  [[nodiscard]] const Aabb& bounds() const { return bounds_; }
  /// What its parts take, in an arena or out of one.
  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] MeshView copied_to(Arena& arena) const;

  [[nodiscard]] Polygon operator[](std::uint32_t index) const {
    const Entry& face = faces_[index];
    return {face.plane, {corners_.data() + face.first, face.count}};
  }

  /// The first polygon that passes `test`, of those that may come within `range` of a point.
  template <class Test>
  std::optional<Polygon> find_near(const Vec3& point, float range, Test&& test) const {
    const auto passes = [&](std::uint32_t index) {
      return abs(distance_to(faces_[index].plane, point)) <= range && test((*this)[index]);
    };
    if (nodes_.empty()) {
      const auto count = static_cast<std::uint32_t>(faces_.size());
      for (std::uint32_t index = 0; index < count; ++index) {
        if (passes(index)) return (*this)[index];
      }
      return std::nullopt;
    }
    for (const std::uint32_t index : candidates(Aabb::around(point, range + cull_slack))) {
      if (passes(index)) return (*this)[index];
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Polygon> first_touched(const Sphere& ball) const {
    return find_near(ball.center, ball.radius - epsilon, [&](const Polygon& polygon) {
      return polygon.touches(ball.center, ball.radius);
    });
  }

  /// False if no polygon, and nothing that they enclose, is within `range` of a point.
  [[nodiscard]] bool may_reach(const Vec3& point, float range) const {
    return bounds_.overlaps(Aabb::around(point, range + cull_slack));
  }
  /// The same for a box.
  [[nodiscard]] bool may_reach(const Aabb& box) const {
    constexpr Vec3 slack{cull_slack, cull_slack, cull_slack};
    return bounds_.overlaps({box.low - slack, box.high + slack});
  }

  /// Whether a point lies straight behind some polygon.
  [[nodiscard]] bool hides(const Vec3& point) const;

  /// Whether a point is inside the solid that the polygons bound, their fronts facing out.
  [[nodiscard]] bool encloses(const Vec3& point) const;

  /// Whether it has a BSP tree that answers for this point.
  [[nodiscard]] bool bsp_covers(const Vec3& point) const {
    return !bsp_.empty() && bounds_.overlaps({point, point});
  }
  [[nodiscard]] bool is_in_solid_leaf(const Vec3& point) const;
  /// False if no point of a box is in a solid leaf, as when there is no tree.
  [[nodiscard]] bool may_have_solid_leaf_in(const Aabb& box) const;

 private:
  friend class Mesh;

  static constexpr float cull_slack =
      0.05F;  // m; covers rounding, and faces that are not quite flat

  struct Entry {
    Plane plane;
    std::uint32_t first;
    std::uint32_t count;
  };
  /// Nodes are in depth-first order. A leaf holds one polygon.
  struct Node {
    Aabb bounds;
    std::uint32_t after;  // the node that follows its subtree
    std::uint32_t polygon;
  };

  [[nodiscard]] Indexes candidates(const Aabb& region) const;
  [[nodiscard]] double winding_angle(const Vec3& point) const;

  std::span<const Entry> faces_;
  std::span<const Vec3> corners_;
  std::span<const Node> nodes_;
  std::span<const BspNode> bsp_;
  Aabb bounds_;
};

/// A list of polygons that holds its own parts.
class Mesh : public MeshView {
 public:
  Mesh() = default;
  /// The faces must have passed `check_faces`.
  Mesh(std::span<const Vec3> vertices, std::span<const Face> faces);
  /// `def` must have passed `check_mesh`, and its BSP tree must outlive the mesh.
  explicit Mesh(const MeshDef& def) : Mesh(def.vertices, def.polygons) { bsp_ = def.bsp; }

 private:
  static void build_nodes(std::span<Node> leaves, std::vector<Node>& nodes);

  Arena parts_;
};

}  // namespace cellstep::physics

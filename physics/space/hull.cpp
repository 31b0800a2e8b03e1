// An incremental hull on a fine integer grid. Rooms are full of coplanar points, which exact
// arithmetic handles without tolerances, and with the same result on every machine.
#include "space/hull.hpp"

#include <absl/numeric/int128.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "math/vector.hpp"

namespace cellstep::physics {
namespace {

using GridPoint = std::array<std::int64_t, 3>;
using Wide = absl::int128;

class Hull {
 public:
  struct Triangle {
    std::array<std::size_t, 3> corners;
    std::array<Wide, 3> outward;
  };

  explicit Hull(std::span<const Vec3> points) {
    constexpr double steps_per_metre = 1 << 20;  // triple products then fit in 128 bits
    const auto snap = [](float value) { return std::llround(value * steps_per_metre); };
    for (const Vec3& point : points)
      points_.push_back({snap(point.x), snap(point.y), snap(point.z)});
    if (!seed()) return;
    for (std::size_t point = 0; point < points_.size(); ++point) add(point);
  }

  [[nodiscard]] const std::vector<Triangle>& triangles() const { return triangles_; }

 private:
  [[nodiscard]] std::array<Wide, 3> from_to(std::size_t a, std::size_t b) const {
    return {points_[b][0] - points_[a][0], points_[b][1] - points_[a][1],
            points_[b][2] - points_[a][2]};
  }

  [[nodiscard]] Triangle triangle(std::size_t a, std::size_t b, std::size_t c) const {
    const auto u = from_to(a, b);
    const auto v = from_to(a, c);
    return {{a, b, c},
            {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]}};
  }

  [[nodiscard]] Wide height(const Triangle& face, std::size_t point) const {
    const auto reach = from_to(face.corners[0], point);
    return face.outward[0] * reach[0] + face.outward[1] * reach[1] + face.outward[2] * reach[2];
  }

  template <class Test>
  [[nodiscard]] std::size_t first_point(Test test) const {
    std::size_t point = 0;
    while (point < points_.size() && !test(point)) ++point;
    return point;
  }

  bool seed() {
    const std::size_t none = points_.size();
    std::size_t b = first_point([&](std::size_t p) { return points_[p] != points_[0]; });
    if (b == none) return false;
    std::size_t c = first_point([&](std::size_t p) {
      return triangle(0, b, p).outward != std::array<Wide, 3>{0, 0, 0};
    });
    if (c == none) return false;
    const Triangle base = triangle(0, b, c);
    const std::size_t d = first_point([&](std::size_t p) { return height(base, p) != 0; });
    if (d == none) return false;
    if (height(base, d) > 0) std::swap(b, c);
    triangles_ = {triangle(0, b, c), triangle(b, 0, d), triangle(c, b, d), triangle(0, c, d)};
    return true;
  }

  /// Replaces the triangles that a point can see by a fan from their rim.
  void add(std::size_t point) {
    std::vector<std::pair<std::size_t, std::size_t>> edges;
    std::erase_if(triangles_, [&](const Triangle& face) {
      if (height(face, point) <= 0) return false;
      const auto [a, b, c] = face.corners;
      edges.insert(edges.end(), {{a, b}, {b, c}, {c, a}});
      return true;
    });
    std::sort(edges.begin(), edges.end());
    for (const auto& [from, to] : edges) {
      const bool inner = std::binary_search(edges.begin(), edges.end(), std::pair{to, from});
      if (!inner) triangles_.push_back(triangle(from, to, point));
    }
  }

  std::vector<GridPoint> points_;
  std::vector<Triangle> triangles_;
};

Vec3 inward_normal(const Hull::Triangle& face) {
  const auto x = static_cast<double>(face.outward[0]);
  const auto y = static_cast<double>(face.outward[1]);
  const auto z = static_cast<double>(face.outward[2]);
  const double size = -std::sqrt(x * x + y * y + z * z);
  return {static_cast<float>(x / size), static_cast<float>(y / size), static_cast<float>(z / size)};
}

}  // namespace

std::vector<Plane> hull_planes(std::span<const Vec3> points) {
  constexpr float same_direction = 1e-5F;
  const Hull hull(points);
  std::vector<Plane> planes;
  for (const Hull::Triangle& face : hull.triangles()) {
    const Vec3 normal = inward_normal(face);
    const auto repeats = [&](const Plane& plane) {
      return largest_component(plane.normal - normal) < same_direction;
    };
    if (std::any_of(planes.begin(), planes.end(), repeats)) continue;
    float least = INFINITY;
    for (const Vec3& point : points) least = std::min(least, dot(normal, point));
    planes.push_back({normal, -least});
  }
  return planes;
}

}  // namespace cellstep::physics

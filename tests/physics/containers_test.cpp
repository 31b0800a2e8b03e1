// The structures that only exist for speed or exactness, each against the plain way.
#include <gtest/gtest.h>

#include <map>
#include <random>

#include "space/hull.hpp"
#include "space/mesh.hpp"
#include "state/id_table.hpp"
#include "state/voyeurs.hpp"
#include "support/scenes.hpp"

namespace cellstep::physics {
namespace {

std::vector<Vec3> random_points(std::size_t count, float size, unsigned seed) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<float> along(-size, size);
  std::vector<Vec3> points(count);
  for (Vec3& point : points) point = {along(random), along(random), along(random)};
  return points;
}

TEST(Hull, ABoxHasSixPlanesWhateverLiesOnOrInIt) {
  std::vector<Vec3> points{{5, 5, 0}, {5, 0, 0}, {3, 3, 3}, {10, 5, 4}, {5, 5, 0}};
  for (const Vec3& corner : scenes::box_room().vertices) points.push_back(corner);
  std::multimap<float, Vec3> by_distance;
  for (const Plane& plane : hull_planes(points)) {
    by_distance.emplace(distance_to(plane, {1, 2, 3}), plane.normal);
  }
  EXPECT_TRUE(by_distance == (std::multimap<float, Vec3>{{1, {1, 0, 0}},
                                                         {2, {0, 1, 0}},
                                                         {3, {0, 0, 1}},
                                                         {5, {0, 0, -1}},
                                                         {8, {0, -1, 0}},
                                                         {9, {-1, 0, 0}}}));
}

TEST(Hull, PointsWithoutVolumeHaveNone) {
  const std::vector<Vec3> flat{{0, 0, 1}, {1, 0, 1}, {2, 0, 1}, {1, 1, 1}, {0, 1, 1}};
  for (std::size_t count = 0; count <= flat.size(); ++count) {
    EXPECT_TRUE(hull_planes(std::span(flat).first(count)).empty());
  }
}

TEST(Hull, HasAPlaneForEachTriangleWithAllPointsOnOneSide) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    const std::vector<Vec3> points = random_points(14, 10, seed);
    const std::vector<Plane> planes = hull_planes(points);
    std::size_t faces = 0;
    for (std::size_t n = 0; n < std::size_t{14} * 14 * 14; ++n) {
      const std::size_t a = n / 196, b = n / 14 % 14, c = n % 14;
      if (a >= b || a >= c || b == c) continue;
      const Plane face = plane_of(std::array{points[a], points[b], points[c]});
      const auto behind = [&](const Vec3& point) { return distance_to(face, point) < -1e-4F; };
      if (std::any_of(points.begin(), points.end(), behind)) continue;
      ++faces;
      const auto same = [&](const Plane& plane) {
        return length(plane.normal - face.normal) + abs(plane.d - face.d) < 1e-3F;
      };
      ASSERT_TRUE(std::any_of(planes.begin(), planes.end(), same)) << "seed " << seed;
    }
    ASSERT_EQ(planes.size(), faces) << "seed " << seed;
  }
}

TEST(Mesh, TheHierarchyYieldsWhatAScanDoesInTheSameOrder) {
  constexpr std::uint32_t count = 300;
  std::vector<Vec3> vertices = random_points(std::size_t{3} * count, 2, 1);
  const std::vector<Vec3> centers = random_points(count, 10, 2);
  std::vector<Face> faces;
  for (std::uint32_t n = 0; n < count; ++n) {
    faces.push_back({3 * n, 3 * n + 1, 3 * n + 2});
    for (const std::uint32_t vertex : faces.back()) vertices[vertex] += centers[n];
  }
  const Mesh mesh(vertices, faces);
  std::size_t touched = 0;
  for (const Vec3& point : random_points(200, 11, 3)) {
    std::vector<const Vec3*> scanned;
    std::vector<const Vec3*> culled;
    const auto note = [&](std::vector<const Vec3*>& list, const Polygon& polygon) {
      if (polygon.is_within(point, 2)) list.push_back(polygon.vertices.data());
      return false;
    };
    for (std::uint32_t n = 0; n < count; ++n) note(scanned, mesh[n]);
    mesh.find_near(point, 2, [&](const Polygon& polygon) { return note(culled, polygon); });
    ASSERT_TRUE(culled == scanned);
    touched += scanned.size();
  }
  EXPECT_GT(touched, 200U);
}

TEST(Mesh, OnlyASolidEnclosesAPoint) {
  MeshDef box = scenes::solid_box({}, {2, 2, 2});
  EXPECT_TRUE(Mesh(box.vertices, box.polygons).encloses({1, 1, 1}));
  EXPECT_FALSE(Mesh(box.vertices, box.polygons).encloses({3, 1, 1}));
  box.polygons.resize(3);
  EXPECT_FALSE(Mesh(box.vertices, box.polygons).encloses({1, 1, 1}));
}

/// Fills and empties a table with up to `ids` entries.
template <class Table>
void expect_to_agree_with_a_map(unsigned ids) {
  Table table;
  std::map<ObjectId, float> expected;
  std::mt19937 random(1);
  for (const unsigned percent_kept : {90U, 50U, 0U, 30U}) {
    for (int step = 0; step < 8000; ++step) {
      const auto id = static_cast<ObjectId>(random() % ids + 1) << 12U;
      ASSERT_EQ(table.find(id) != nullptr, expected.contains(id));
      if (random() % 100 >= percent_kept) {
        table.erase(id);
        expected.erase(id);
      } else if (expected.emplace(id, static_cast<float>(step)).second) {
        table.insert({id, expected[id]});
      }
    }
    std::map<ObjectId, float> held;
    table.for_each([&](const Voyeur& entry) { held[entry.id] = entry.radius; });
    ASSERT_TRUE(held == expected);
    ASSERT_EQ(table.size(), expected.size());
  }
}

TEST(IdTable, AgreesWithAMapAsItGrowsAndShrinks) {
  expect_to_agree_with_a_map<IdTable<Voyeur>>(1500);
}

TEST(Voyeurs, AgreeWithAMapWithAndWithoutAnIndex) {
  for (const unsigned ids : {3U, 8U, 9U, 1500U}) expect_to_agree_with_a_map<Voyeurs>(ids);
}

}  // namespace
}  // namespace cellstep::physics

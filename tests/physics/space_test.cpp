// The numbers in the names are those of the worked examples of docs/rules/space.md.
#include "math/rotation.hpp"
#include "space/cell_list.hpp"
#include "space/terrain.hpp"
#include "stage.hpp"

namespace cellstep::physics {
namespace {

using Cells = std::vector<CellId>;
using scenes::first_cell;
using scenes::first_room;
using scenes::Side;

Cells cells_of_sphere(const Stage& stage, CellId from, const Vec3& center) {
  const Sphere sphere{center, 0.48F};
  CellList list;
  list_cells(stage.geometry, from, std::span(&sphere, 1), list);
  return {list.begin(), list.end()};
}

TEST(Space, Examples1To3Normalization) {
  EXPECT_EQ(normalize_outdoors({first_cell, {193, 12, 7}}), (Position{0xAAB40001, {1, 12, 7}}));
  EXPECT_EQ(normalize_outdoors({first_cell, {-0.5F, 200, 7}}),
            (Position{0xA8B50039, {191.5F, 8, 7}}));
  EXPECT_EQ(normalize_outdoors({first_cell, {-0.0001F, 30, 7}}),
            (Position{0xA9B40002, {0, 30, 7}}));
  EXPECT_EQ(normalize_outdoors({0x00000001, {-1, 12, 7}}), (Position{0, {-1, 12, 7}}));
}

TEST(Space, Example4OffsetAcrossLandblocks) {
  const Vec3 between = offset({0xA9B40039, {190, 10, 20}}, {0xAAB50001, {2, 5, 23}});
  EXPECT_TRUE(near(between, {4, 187, 3}));
  EXPECT_NEAR(length(between), 187.0668, 2e-4);
  EXPECT_NEAR(bearing_of(between), 1.2254, 2e-4);
}

TEST(Space, Example5CylinderDistance) {
  const auto distances = [](const Vec3& between, float height) {
    return Vec3{cylinder_distance(between, {0.68F, height}, {0.68F, height}),
                heightless_distance(between, 0.68F, 0.68F), 0};
  };
  EXPECT_TRUE(near(distances({3, 4, 0}, 1.835F), {3.64F, 3.64F}));
  EXPECT_TRUE(near(distances({1, 0, 0}, 1.835F), {-1.87F, -0.36F}));
  EXPECT_TRUE(near(distances({3, 0, 4}, 1.835F), {4.2352F, 3.64F}));
  EXPECT_TRUE(near(distances({0, 0, 1}, 0.5F), {0.5F, -0.36F}));
}

TEST(Space, Example6DiagonalHash) {
  EXPECT_EQ(diagonal_hash({0, 0}), 0xAE6470DB);
  EXPECT_EQ(diagonal_hash({1352, 1440}), 0xC15BD913);
  EXPECT_EQ(diagonal_hash({1353, 1440}), 0x73B91436U);
}

TEST(Space, Examples7And8Triangles) {
  TerrainDef def = *scenes::flat_ground().terrain;
  def.heights[9 + 1] = 26;
  const Terrain terrain(scenes::home, def);
  const auto expect_ground = [&](CellId cell, const Vec3& point, const Vec3& normal) {
    const Plane& plane = terrain.plane_under(cell, point);
    EXPECT_TRUE(near(plane.normal, normal));
    EXPECT_NEAR(distance_to(plane, point), 0, 2e-4);
  };
  expect_ground(first_cell, {18, 12, 23}, {0, -0.24254F, 0.97014F});
  expect_ground(first_cell, {6, 12, 21.5F}, {-0.24254F, 0, 0.97014F});
  expect_ground(0xA9B40009, {42, 12, 21.5F}, {0.24254F, 0, 0.97014F});
  EXPECT_NEAR(terrain.plane_under(0xA9B40009, {42, 12, 0}).d, -31.0446, 2e-4);
}

TEST(Space, Example9WaterDepth) {
  TerrainDef def;
  def.wet.set(9 + 1);
  EXPECT_EQ(Terrain(scenes::home, def).water_depth(first_cell, {12, 12, 0}), 0.45F);
  EXPECT_EQ(Terrain(scenes::home, def).water_depth(first_cell, {11, 20, 0}), 0.1F);
  EXPECT_EQ(Terrain(scenes::home, def).water_depth(0xA9B40040, {180, 180, 0}), 0);
  def.wet.set(0).set(1).set(9);
  EXPECT_EQ(Terrain(scenes::home, def).water_depth(first_cell, {1, 1, 0}), 0.9F);
}

TEST(Space, Examples10To12CellLists) {
  const Field field;
  EXPECT_EQ(cells_of_sphere(field, first_cell, {23.8F, 23.8F, 0}),
            (Cells{first_cell, 0xA9B40009, 0xA9B4000A, 0xA9B40002}));
  EXPECT_EQ(cells_of_sphere(field, first_cell, {0.2F, 100, 0}), (Cells{0xA9B40005, 0xA8B4003D}));
  EXPECT_EQ(cells_of_sphere(field, first_cell, {24, 10, 0}), (Cells{0xA9B40009, first_cell}));
  EXPECT_EQ(containing_cell(field.geometry, {0xA9B40009, first_cell}, first_cell, {24, 10, 0}),
            first_cell);
}

TEST(Space, PortalsListAbsentNeighboursAndTheOutdoors) {
  Indoors stage(scenes::box_room(first_room, {2, 2, 20}, {10, 10, 28},
                                 {{Side::east, first_room + 1}, {Side::west, 0xA9B4FFFF}}));
  stage.publish(scenes::flat_ground());
  EXPECT_EQ(cells_of_sphere(stage, first_room, {5, 5, 21}), (Cells{first_room}));
  EXPECT_EQ(cells_of_sphere(stage, first_room, {9.6F, 5, 21}), (Cells{first_room, first_room + 1}));
  EXPECT_EQ(cells_of_sphere(stage, first_room, {2.4F, 5, 21}), (Cells{first_room, first_cell}));
  EXPECT_EQ(cells_of_sphere(stage, first_cell, {1.6F, 5, 21}), (Cells{first_cell, first_room}));
  EXPECT_EQ(cells_of_sphere(stage, first_cell, {1.4F, 5, 21}), (Cells{first_cell}));
}

TEST(Space, ACellsFrameCarriesItsVertices) {
  CellDef def = scenes::box_room(first_room, {}, {10, 2, 3});
  def.origin = {-300, 500, -6};
  def.rotation = upright(90);
  const Indoors stage(def);
  EXPECT_TRUE(stage.geometry.room(first_room)->contains({-299, 491, -5}));
  EXPECT_FALSE(stage.geometry.room(first_room)->contains({-291, 501, -5}));
}

}  // namespace
}  // namespace cellstep::physics

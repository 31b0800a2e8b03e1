// Faces and shapes that fail cellstep's checks, and the trees of models with several parts.
#include "cellstep/limits.hpp"
#include "fixture.hpp"
#include "support/chance.hpp"
#include "support/near.hpp"

namespace cellstep::dat::writer {
namespace {

using namespace physics;

class Repair : public testing::Test, protected TinyWorld {
 protected:
  struct Outcome {
    std::vector<Vec3> areas;  ///< of the faces that took its place, each along its normal
    std::vector<std::string> problems;
  };

  /// What becomes of a seventh face of the rock.
  Outcome with_face(const std::vector<Vec3>& corners) {
    std::vector<std::uint16_t>& face = rock.polygons[6] = {};
    for (const Vec3& corner : corners) {
      face.push_back(static_cast<std::uint16_t>(100 + face.size()));
      rock.vertices[face.back()] = corner;
    }
    rock.tree.polygon_ids = {0, 1, 2, 3, 4, 5, 6};
    const DataFiles files = files_of(records());
    const MeshDef mesh = must(files.shape(rock_id)).mesh;
    Outcome outcome{.problems = problems_of(files)};
    for (const Face& piece : std::span(mesh.polygons).subspan(6)) {
      Vec3& area = outcome.areas.emplace_back();
      for (std::size_t k = 0; k < piece.size(); ++k) {
        area += cross(mesh.vertices[piece[k]], mesh.vertices[piece[(k + 1) % piece.size()]]) * 0.5F;
      }
    }
    return outcome;
  }
};

bool is_solid(const MeshDef& mesh, const Vec3& point) {
  std::int32_t at = 0;
  while (at >= 0) {
    const BspNode& node = mesh.bsp.at(at);
    at = distance_to(node.plane, point) >= 0 ? node.front : node.back;
  }
  return at == BspNode::solid;
}

TEST_F(Repair, ARepeatedCornerIsRemoved) {
  const Outcome outcome =
      with_face({{0, 0, 2}, {1, 0, 2}, {1, 0, 2}, {1, 1, 2}, {0, 1, 2}, {0, 0, 2}});
  EXPECT_THAT(outcome.areas, ElementsAre(Vec3{0, 0, 1}));
  EXPECT_THAT(outcome.problems, ElementsAre("repaired: client_portal.dat: record 0x01000001: "
                                            "polygon 6 is repaired: the face repeats a vertex"));
}

TEST_F(Repair, AWarpedFaceIsSplit) {
  const Outcome outcome = with_face({{0, 0, 2}, {1, 0, 2}, {1, 1, 2.5F}, {0, 1, 2}});
  EXPECT_THAT(outcome.areas, ElementsAre(Vec3{0, -0.25F, 0.5F}, Vec3{-0.25F, 0, 0.5F}));
  EXPECT_THAT(outcome.problems, ElementsAre(HasSubstr("polygon 6 is repaired")));
}

TEST_F(Repair, AConcaveFaceIsCoveredExactly) {
  // An L, starting from a corner that does not see all of it.
  const Outcome outcome =
      with_face({{2, 0, 2}, {2, 1, 2}, {1, 1, 2}, {1, 2, 2}, {0, 2, 2}, {0, 0, 2}});
  float total = 0;
  for (const Vec3& area : outcome.areas) total += length(area);
  EXPECT_EQ(total, 3);
  EXPECT_THAT(outcome.areas, testing::Each(testing::Field(&Vec3::z, testing::Gt(0))));
}

TEST_F(Repair, AFaceWithTooManyCornersIsSplit) {
  std::vector<Vec3> circle;
  circle.reserve(90);
  for (int k = 0; k < 90; ++k)
    circle.push_back(rotate(upright(-4 * static_cast<float>(k)), {5, 0, 2}));
  EXPECT_THAT(with_face(circle).areas, SizeIs(88));
}

TEST_F(Repair, AHopelessFaceIsDropped) {
  for (const std::vector<Vec3>& corners : {std::vector<Vec3>{{0, 0, 2}, {1, 0, 2}, {2, 0, 2}},
                                           {{0, 0, 2}, {1, 0, 2}},
                                           {},
                                           {{0, 0, 2}, {1, 0, 2}, {NAN, 1, 2}},
                                           {{0, 0, 2}, {1, 0, 2}, {1e30F, 1, 2}}}) {
    const Outcome outcome = with_face(corners);
    EXPECT_THAT(outcome.areas, IsEmpty());
    EXPECT_THAT(outcome.problems,
                ElementsAre(AllOf(HasSubstr("dropped: "), HasSubstr("polygon 6"))));
  }
}

TEST_F(Repair, ARoomKeepsItsOtherWallsAndItsPortal) {
  Environment::Shape& shape = room.shapes[0];
  const std::size_t walls = shape.polygons.size();
  shape.polygons[0][0] = 999;
  shape.drawn[0].push_back(shape.drawn[0].back());
  const DataFiles files = files_of(records());
  for (const CellDef& cell : tiny_def(files).cells) {
    EXPECT_THAT(cell.shape.def().walls.polygons, SizeIs(walls - 1));
    EXPECT_THAT(cell.portals.at(0).polygon, SizeIs(4));
  }
  EXPECT_THAT(problems_of(files), ElementsAre(HasSubstr("shape 0: polygon 0 is left out: a vertex"),
                                              HasSubstr("shape 0: portal polygon 0 is repaired")));
}

TEST_F(Repair, BadTreesGiveWayToThePolygons) {
  rock.tree.nodes[1].plane.d = NAN;
  room.shapes[0].cell_tree = {};
  const DataFiles files = files_of(records());
  EXPECT_THAT(tiny_def(files).cells, SizeIs(2));
  EXPECT_THAT(files.shape(rock_id)->mesh.polygons, SizeIs(6));
  EXPECT_THAT(files.shape(cairn_id)->mesh.bsp, IsEmpty());
  EXPECT_THAT(problems_of(files), ElementsAre(HasSubstr("the physics tree is left out"),
                                              HasSubstr("the hull takes their place")));
}

TEST_F(Repair, SizesAreBroughtWithinTheLimits) {
  tree.body = {.radius = 500, .step_up = -1, .cylinders = {{{}, 0, 6}}};
  tree.body.spheres.resize(70, {{}, 1});
  const DataFiles files = files_of(records());
  const ShapeDef shape = *files.shape(tree_id);
  EXPECT_EQ(shape.radius, limits::max_shape_size);
  EXPECT_EQ(shape.step_up, 0);
  EXPECT_EQ(shape.cylinders.at(0).radius, limits::min_sphere_radius);
  EXPECT_THAT(shape.spheres, SizeIs(limits::max_shape_parts));
  EXPECT_THAT(problems_of(files), SizeIs(4));

  tree.body = {.cylinders = {{{}, 200, 6}}};
  const Result<ShapeDef> huge = files_of(records()).shape(tree_id);
  EXPECT_THAT(error_of(huge), HasSubstr("record 0x02000002: cylinders[0]: radius is 200"));
  EXPECT_EQ(huge.error().code, ErrorCode::over_limit);
  cairn.parts.resize(20'000, cairn.parts[0]);
  EXPECT_THAT(error_of(files_of(records()).shape(cairn_id)),
              HasSubstr("vertices are over the limit"));
}

TEST_F(Repair, AJoinedTreeIsSolidInEveryPartAndNowhereElse) {
  // Without its first plane the rock's tree is solid all the way down, as an open mesh's is.
  rock.tree.nodes[0].plane = {{}, -1};
  const MeshDef mesh = files_of(records()).shape(cairn_id)->mesh;
  test::Chance chance(1);
  int inside = 0;
  for (int probe = 0; probe < 20'000; ++probe) {
    const Vec3 point = Vec3{2, 0, 1} + chance.vector(4);
    const bool expected = std::ranges::any_of(cairn.parts, [&](const dat::Setup::Part& part) {
      const Vec3 local = rotate(inverse(part.frame.rotation), point - part.frame.origin);
      return largest_component(local * (1 / part.scale) - Vec3{0, 0, 0.5F}) < 0.5F;
    });
    ASSERT_EQ(is_solid(mesh, point), expected) << probe;
    inside += expected ? 1 : 0;
  }
  EXPECT_GT(inside, 200);
}

TEST_F(Repair, HoldingLocationsAreInTheObjectsAxes) {
  cairn.parts[1].frame.rotation = upright(90);
  cairn.holding_locations = {{3, 1, {{0, 1, 0}, upright(90)}}, {1, 0xFFFFFFFF, {{0, 1, 0}}}};
  const DataFiles files = files_of(records());
  const std::vector<HoldingLocation> locations = *files.holding_locations(cairn_id);
  ASSERT_THAT(locations, SizeIs(2));
  EXPECT_EQ(locations[0].key, 1U);
  EXPECT_TRUE(near(locations[0].origin, {0, 1, 0}));
  EXPECT_TRUE(near(locations[1].origin, {5, 0, 0}));
  EXPECT_NEAR(heading_of(locations[1].rotation), 180, 0.001);
  EXPECT_THAT(*files.holding_locations(rock_id), IsEmpty());
}

}  // namespace
}  // namespace cellstep::dat::writer

// Rooms and shells that share their polygons, stored planes, and what is inside a solid.
#include <gmock/gmock.h>

#include "sandbox.hpp"
#include "support/shared_scenes.hpp"

namespace cellstep {
namespace {

using testing::HasSubstr;

/// Two turned rooms in a row, the second with a ramp.
LandblockDef turned_rooms() {
  LandblockDef def{.id = scenes::home};
  def.cells = {scenes::box_room(first_room, {}, {8, 8, 6}, {{Side::east, first_room + 1}}),
               scenes::box_room(first_room + 1, {8, 0, 0}, {16, 8, 6}, {{Side::west, first_room}})};
  scenes::add_polygon(def.cells[1], {{10, 0, 0}, {16, 0, 2}, {16, 8, 2}, {10, 8, 0}});
  for (CellDef& cell : def.cells) {
    cell.origin = {50, 60, -30};
    cell.rotation = upright(270);  // its +X points north
  }
  return def;
}

TEST(RoomShapes, GiveTheWalkAndTheSightOfACellsOwnPolygons) {
  Sandbox own;
  Sandbox sharing;
  LandblockDef def = turned_rooms();
  own.publish(def);
  for (CellDef& cell : def.cells) cell = scenes::with_shape(cell);
  sharing.publish(def);
  for (Sandbox* box : {&own, &sharing}) {
    box->spawn(1, {first_room, {49.9F, 62, -30}, upright(345)});  // pushed out of the wall
    box->order(1, HoldMotions{Motion::run});
  }
  for (int tick = 0; tick < 80; ++tick) {
    own.run();
    sharing.run();
    ASSERT_EQ(sharing[1].pose.cell, own[1].pose.cell);
    const Vec3 gap = offset_between(own[1].pose.position(), sharing[1].pose.position());
    ASSERT_LT(std::abs(gap.x) + std::abs(gap.y) + std::abs(gap.z), 0.001F) << "tick " << tick;
  }
  EXPECT_EQ(sharing[1].pose.cell, first_room + 1);
  EXPECT_GT(sharing[1].pose.origin.z, -28.5F);
  const auto cast = *sharing.world.cast_sphere({first_room, {46, 62, -29}}, {0, 20, 0}, 0);
  EXPECT_NEAR(cast.distance, 11, 0.001F);
  EXPECT_LT(cast.normal.y, -0.3F);
}

TEST(RoomShapes, TheStoredPlanesAreTheVolume) {
  const auto presence_at = [](float x, std::vector<Plane> volume) {
    Sandbox box;
    box.publish(
        {.id = scenes::home, .cells = {scenes::with_shape(scenes::box_room(), std::move(volume))}});
    box.spawn(1, {first_room, {x, 5, 0}}, {.kind = Kind::corpse});
    return box[1].presence;
  };
  EXPECT_EQ(presence_at(8, {}), Presence::resident);
  EXPECT_EQ(presence_at(8, scenes::box_planes({}, {6, 10, 8})), Presence::lost);
  const std::vector<Plane> open{{{1, 0, 0}, 0}};
  EXPECT_EQ(presence_at(17, open), Presence::resident);
  EXPECT_EQ(presence_at(19, open), Presence::lost) << "an open volume ends 8 m past the vertices";
}

TEST(RoomShapes, ALandblockGivesBackADefinitionThatBuildsItAgain) {
  LandblockDef def = turned_rooms();
  def.cells[1].visible = {{first_room}};
  def.cells[1].rotation = {3, 0, 0, 4};
  def.cells[1] = scenes::with_shape(def.cells[1]);
  def.statics = {{scenes::shared(scenes::ball(1)), {0xA9B40000, {30, 2, 0}, {1, 2, 3, 4}}}};
  def.restrictions = {{first_room, 7}};
  const Landblock first = *Landblock::build(def);
  const CellDef& cell = first.def().cells.at(1);
  EXPECT_EQ(&cell.shape.def(), &def.cells[1].shape.def());
  EXPECT_EQ(cell.visible, def.cells[1].visible);
  EXPECT_EQ(cell.portals.at(0).polygon, def.cells[1].portals[0].polygon);
  EXPECT_EQ(first.def().statics.at(0).pose.cell, 0xA9B40009U);

  Sandbox a;
  Sandbox b;
  const std::uint64_t bare = a.world.hash();
  a.publish(def);
  b.publish(first.def());
  EXPECT_EQ(a.world.hash(), b.world.hash());
  EXPECT_NE(a.world.hash(), bare);
  EXPECT_EQ(b.world.geometry(scenes::home)->restrictions.at(0).object, 7U);
}

/// A house from (-4, -4) to (4, 4) without a floor, with a door to the east and a window to the
/// west.
MeshDef shell_with_holes() {
  MeshDef shell = scenes::solid_box({-4, -4, 0}, {4, 4, 3});
  for (const Side side : {Side::east, Side::west, Side::floor}) {
    shell.polygons.erase(shell.polygons.begin() + static_cast<int>(side));
  }
  for (const float x : {-4.0F, 4.0F}) {
    for (const float south : {-4.0F, 1.0F}) {
      const auto first = static_cast<std::uint32_t>(shell.vertices.size());
      shell.vertices.insert(shell.vertices.end(),
                            {{x, south, 0}, {x, south + 3, 0}, {x, south + 3, 3}, {x, south, 3}});
      shell.polygons.push_back(x > 0 ? Face{first, first + 1, first + 2, first + 3}
                                     : Face{first + 3, first + 2, first + 1, first});
    }
  }
  return shell;
}

TEST(InsideASolid, HolesInAShellLetNobodyBePlacedInIt) {
  for (const bool has_tree : {false, true}) {
    MeshDef shell = shell_with_holes();
    if (has_tree) shell.bsp = scenes::solid_box_bsp({-4, -4, 0}, {4, 4, 3});
    Sandbox box;
    box.publish({.id = scenes::home,
                 .buildings = {{.cell = first_cell,
                                .shape = scenes::shared({.mesh = shell}),
                                .origin = {12, 12, 20},
                                .rotation = upright(180)}}});
    box.spawn(1, at(-9, -9));
    for (int x = -5; x <= 5; ++x) {
      for (int y = -5; y <= 5; ++y) {
        if (std::max(std::abs(x), std::abs(y)) == 4) continue;
        const Outcome tried =
            box.order(1, SetPosition{at(static_cast<float>(x), static_cast<float>(y)), {}});
        EXPECT_EQ(tried.placement->error == PlacementError::ok, std::abs(x) > 4 || std::abs(y) > 4)
            << x << ", " << y << (has_tree ? " with a tree" : "");
      }
    }
  }
}

TEST(InsideASolid, AStoredTreeDecidesInARoomToo) {
  Sandbox box;
  box.publish({.id = scenes::home,
               .cells = {scenes::with_shape(scenes::box_room(), {},
                                            scenes::solid_box_bsp({5, 0, 0}, {10, 10, 8}))}});
  box.spawn(1, {first_room, {2, 5, 0}});
  EXPECT_EQ(box.order(1, SetPosition{{first_room, {3, 5, 0}}, {}}).placement->error,
            PlacementError::ok);
  EXPECT_NE(box.order(1, SetPosition{{first_room, {7, 5, 0}}, {}}).placement->error,
            PlacementError::ok);
}

TEST(SharedShapes, BadOnesAreRefusedByTheirPlace) {
  MeshDef mesh = scenes::solid_box({}, {1, 1, 1});
  mesh.bsp = {{{}, 1, BspNode::solid}, {{}, BspNode::empty, 0}};
  EXPECT_EQ(SharedShape::build({.mesh = mesh}).error().message,
            "mesh: bsp[1]: child 0 is neither a leaf nor a later node");
  mesh.bsp = {{{{NAN, 0, 0}, 0}}};
  EXPECT_THAT(RoomShape::build({mesh}).error().message, HasSubstr("bsp[0]: normal.x"));
  mesh.bsp = {};
  EXPECT_THAT(RoomShape::build({mesh, {Plane{}}}).error().message,
              HasSubstr("volume[0]: the normal"));
  EXPECT_THAT(RoomShape::build({}).error().message, HasSubstr("no volume"));

  CellDef both = scenes::box_room();
  both.shape = *RoomShape::build({mesh});
  EXPECT_THAT(Landblock::build({.id = scenes::home, .cells = {both}}).error().message,
              HasSubstr("cell 0xA9B40100: a cell with a shape has no vertices"));
  const BuildingDef moved{.cell = first_cell, .shell = mesh, .origin = {1, 0, 0}};
  EXPECT_THAT(Landblock::build({.id = scenes::home, .buildings = {moved}}).error().message,
              HasSubstr("only a building with a shape has an origin"));
}

}  // namespace
}  // namespace cellstep

// Statics, room shapes, placed buildings and restrictions in scenario files.
#include <gmock/gmock.h>

#include "scenes.hpp"
#include "scratch_folder.hpp"

namespace cellstep::formats {
namespace {

using testing::HasSubstr;

std::string full_sample() { return contents_of(CELLSTEP_SOURCE "/tests/formats/every_key.json"); }

/// Object 1 walks north, at a post that is 3 m from it.
std::string walk_at_post() {
  return replaced(
      meadow_with(R"("statics": [{"shape": "post", "cell": "0xA9B40000", "origin": [10, 13, 20],)"
                  R"( "heading": 33.3, "scale": 2}], "commands": [)"
                  R"({"tick": 1, "object": 1, "do": "motion", "forward": "run"}])"),
      R"("shapes": {)", R"("shapes": {"post": {"cylinders": [{"radius": 0.5, "height": 2}]}, )");
}

TEST(SharedGeometry, AStaticBlocksAtItsScaleAndIsNoObject) {
  Stage stage(scenario_from(walk_at_post()));
  stage.play_to(40);
  EXPECT_NEAR(stage.object(1).pose.origin.y, 11.45, 0.1);
  EXPECT_EQ(stage.world.object_count(), 2U);
}

TEST(SharedGeometry, ReadsBackWithTheSameHashAndStaysShared) {
  for (const std::string& text :
       {full_sample(), walk_at_post(),
        replaced(walk_at_post(), R"("shape": "human")", R"("shape": "post")"),
        replaced(walk_at_post(), R"("post": {)", R"("shape-1": {}, "post": {)")}) {
    Stage first(scenario_from(text));
    Stage second(scenario_from(text_of(first.scenario)));
    EXPECT_EQ(first.world.hash(), second.world.hash());
    EXPECT_EQ(text_of(first.scenario), text_of(second.scenario));
  }
  const Scenario scenario = must(scenario_from(full_sample()));
  const LandblockDef& def = scenario.find_landblock(0xA9B4)->def();
  EXPECT_EQ(&def.cells.at(1).shape.def(), &def.cells.at(2).shape.def());
  EXPECT_EQ(&def.buildings.at(1).shape.def(), &def.statics.at(1).shape.def());
}

TEST(SharedGeometry, TheWorldDefinesAShapeUnlessOnlyGeometryNamesIt) {
  const auto shapes_in = [](const std::string& text) {
    return must(scenario_from(text)).shapes.size();
  };
  EXPECT_EQ(shapes_in(walk_at_post()), 1U);
  EXPECT_EQ(shapes_in(replaced(walk_at_post(), R"("shape": "human")", R"("shape": "post")")), 2U);
  EXPECT_EQ(shapes_in(replaced(walk_at_post(), R"("post": {)", R"("spare": {}, "post": {)")), 2U);
}

TEST(SharedGeometry, PublishingOneCellLeavesStaticsAndRestrictions) {
  Stage stage(scenario_from(
      replaced(full_sample(), R"("commands":[)",
               R"("commands":[{"tick":1,"do":"publish_cell","cell":"0xA9B40101"},)")));
  stage.play_to(1);
  const LandblockDef def = stage.world.geometry(0xA9B4).value();
  EXPECT_EQ(def.statics.size(), 2U);
  EXPECT_EQ(def.restrictions.size(), 1U);
}

TEST(SharedGeometry, NamesThePlaceAndTheCause) {
  const std::vector<std::array<std::string, 3>> faults{
      {R"("shape":"shape-2")", R"("shape":"shap-2")",
       R"(statics[0].shape: unknown shape "shap-2"; did you mean "shape-2"?)"},
      {R"("shape":"shape-2",)", "", R"(statics[0]: missing key "shape" or "setup")"},
      {R"("scale":1.5)", R"("scale":0)", "statics[0]: landblock 0xA9B4: "},
      {R"("scale":1.5)", R"("scale":101)", "statics[0]: landblock 0xA9B4: "},
      {R"("scale":1.5)", R"("id":7)", R"(statics[0].id: unknown key "id")"},
      {"[5,30,20]", "[500,30,20]", "statics[0]: landblock 0xA9B4: "},
      {R"(101","origin":[42)", R"(041","origin":[42)", "statics[1]: landblock 0xA9B4: "},
      {R"(101","origin":[42)", R"(1F1","origin":[42)",
       "statics[1]: the scenario has no indoor cell 0xA9B401F1"},
      {R"("radius":0.5,"height":8)", R"("radius":-1,"height":8)", "shapes.shape-2: "},
      {R"("shape":"room-1")", R"("shape":"room1")",
       R"(cells[2]: unknown room shape "room1"; did you mean "room-1"?)"},
      {R"(,"shape":"room-1")", "", R"(cells[2]: missing key "shape" or "vertices")"},
      {R"("shape":"room-1")", R"("shape":"room-1","vertices":[])", "not both"},
      {R"("shape":"room-1")", R"("shape":"room-1","polygons":[])", "not both"},
      {R"("room_shapes":{)", R"("room_shapes":{"a":{},)", R"(room_shapes.a: missing key "walls")"},
      {"[0,0,-1,4]", "[0,0,-2,4]", "room_shapes.room-1: "},
      {"[0,0,-1,4]", "[0,0,-1]", "room_shapes.room-1.volume[1]: expected 4 numbers, not 3"},
      {R"("shape":"shape-1"})", R"("shape":"shape-1","shell":{"vertices":[],"polygons":[]}})",
       R"(buildings[1]: give "shell" or a shape, not both)"},
      {R"(,"shape":"shape-1"})", "}", R"(buildings[1]: a frame needs a "shape")"},
      {R"("back":1)", R"("back":0)", "shapes.shape-1: "},
      {R"("back":1)", R"("back":2)", "shapes.shape-1: "},
      {R"("back":1)", R"("back":-1)", "bsp[0].back: expected a whole number from 0"},
      {R"("back":1)", R"("back":"Solid")", R"(bsp[0].back: expected "empty", "solid" or)"},
      {R"(,"object":"0x7A9B4001")", "", R"(restrictions[0]: missing key "object")"}};
  for (const auto& [old_text, new_text, message] : faults) {
    const Result<Scenario> read = scenario_from(replaced(full_sample(), old_text, new_text));
    EXPECT_THAT(read ? "accepted" : read.error().message, HasSubstr(message)) << new_text;
  }
}

}  // namespace
}  // namespace cellstep::formats

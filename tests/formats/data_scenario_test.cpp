// Scenarios that take geometry and shapes from data files.
#include <gmock/gmock.h>

#include "scenes.hpp"
#include "scratch_folder.hpp"

namespace cellstep::formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Result<Scenario> beside_made_up_world(const std::string& text) {
  Input input = Input::of_text("s.json", text);
  return read_scenario(input, [](const std::string& folder) {
    return DataFiles::open(CELLSTEP_SOURCE "/tests/dat/" + folder);
  });
}

Result<Scenario> in_made_up_world(const std::string& keys) {
  return beside_made_up_world(R"({"ticks": 5, "dat": "made-up-world", )" + keys + "}");
}

std::vector<LandblockId> loaded_for(const std::string& keys) {
  const Scenario scenario = must(in_made_up_world(keys));
  std::vector<LandblockId> ids;
  ids.reserve(scenario.landblocks.size());
  for (const Landblock& landblock : scenario.landblocks) ids.push_back(landblock.id());
  return ids;
}

std::string human_at(const std::string& position) {
  return R"("objects": [{"id": 1, "setup": "0x02000001", )" + position + "}]";
}

TEST(DataScenario, TheManualsExampleRuns) {
  const std::string manual = contents_of(CELLSTEP_SOURCE "/docs/scenario-format.md");
  const std::size_t example = manual.find("```json", manual.find("## Data files")) + 7;
  Stage stage(beside_made_up_world(manual.substr(example, manual.find("```", example) - example)));
  stage.play_to(stage.scenario.ticks);
  EXPECT_EQ(stage.object(1).pose.cell, 0x8C61001BU);
  EXPECT_NEAR(stage.object(1).pose.origin.z, 388, 0.01);
}

TEST(DataScenario, LoadsTheLandblocksAroundEveryPosition) {
  const auto island =
      ElementsAre(0x8B60, 0x8B61, 0x8B62, 0x8C60, 0x8C61, 0x8C62, 0x8D60, 0x8D61, 0x8D62);
  const std::string town = R"("cell": "0x8C610000", "origin": [9, 9, 390])";
  EXPECT_THAT(loaded_for(human_at(town)), island);
  EXPECT_THAT(loaded_for(human_at(R"("cell": "0x8A620000", "origin": [400, -9, 390])")), island);
  for (const char* const command :
       {R"("spawn", "setup": 33554433)", R"("enter_world")", R"("set_position")",
        R"("report_position", "sequence": 1)", R"("client_move")", R"("move_to_position")",
        R"("constrain_to", "start": 1, "max": 2)", R"("interpolate_to")"}) {
    EXPECT_THAT(loaded_for(R"("commands": [{"tick": 1, "object": 1, )" + town + R"(, "do": )" +
                           command + "}]"),
                island)
        << command;
  }
}

TEST(DataScenario, AChildAndANewShapeMayBeModels) {
  Stage stage(
      in_made_up_world(human_at(R"("cell": "0x8C610000", "origin": [82, 66, 388.005])") + R"(,
      "shapes": {"ball": {"radius": 0.25}}, "commands": [
      {"tick": 1, "object": 2, "do": "spawn", "setup": "0x02000001", "kind": "item", "parent": 1,
       "cell": 0, "origin": [0, 0, 1]},
      {"tick": 1, "object": 1, "do": "set_shape", "shape": "ball"},
      {"tick": 2, "object": 1, "do": "set_shape", "setup": "0x02000001"}])"));
  const ShapeId human = stage.object(1).shape;
  stage.play_to(1);
  EXPECT_EQ(stage.object(1).radius, 0.25F);
  EXPECT_EQ(stage.object(2).parent, 1U);
  EXPECT_EQ(stage.object(2).shape, human);
  EXPECT_EQ(stage.object(2).pose.cell, stage.object(1).pose.cell);
  stage.play_to(2);
  EXPECT_EQ(stage.object(1).shape, human);
  EXPECT_THAT(loaded_for(R"("commands": [{"tick": 1, "object": 2, "do": "spawn", "parent": 1,
      "setup": "0x02000001", "cell": "0x8C610001", "origin": [0, 0, 1]}])"),
              ElementsAre());
}

TEST(DataScenario, LoadsALandblockThatIsNamedWithoutItsNeighbours) {
  EXPECT_THAT(loaded_for(R"("seed": 1)"), ElementsAre());
  for (const char* const keys :
       {R"("unpublished": {"landblocks": ["0x8C61"]})",
        R"("unpublished": {"cells": ["0x8C610100"]})",
        R"("commands": [{"tick": 1, "do": "publish_landblock", "landblock": "0x8C61"}])",
        R"("commands": [{"tick": 1, "do": "withdraw_cell", "cell": "0x8C610100"}])",
        R"("restrictions": [{"cell": "0x8C610001", "object": 1}])"}) {
    EXPECT_THAT(loaded_for(keys), ElementsAre(0x8C61)) << keys;
  }
}

TEST(DataScenario, AnObjectOutsideTheFilesWaitsAsLost) {
  Stage stage(in_made_up_world(human_at(R"("cell": "0xFEFE0000", "origin": [191, 191, 0])")));
  EXPECT_EQ(stage.object(1).presence, Presence::lost);
}

TEST(DataScenario, StatedGeometryReplacesItsLikeAndStaticsAreAdded) {
  const Scenario plain = must(in_made_up_world(R"("unpublished": {"landblocks": ["0x8C61"]})"));
  const LandblockDef& before = plain.landblocks.at(0).def();
  const Scenario changed = must(in_made_up_world(
      R"("terrain": [{"landblock": "0x8C61", "height": 7}, {"landblock": "0x1111", "height": 1}],)"
      R"("cells": [{"id": "0x8C610100", "vertices": [[0,0,0], [9,0,0], [0,9,0], [0,0,9]]}],)"
      R"("buildings": [{"cell": )" +
      std::to_string(before.buildings.at(0).cell) +
      "}],"
      R"("restrictions": [{"object": 5, "cell": )" +
      std::to_string(before.restrictions.at(0).cell) +
      "}],"
      R"("statics": [{"setup": "0x02000001", "cell": "0x8C610001", "origin": [1, 2, 7]}])"));
  ASSERT_EQ(changed.landblocks.size(), 2U);
  const LandblockDef& after = changed.landblocks[1].def();
  EXPECT_EQ(after.terrain.value().heights[40], 7);
  EXPECT_EQ(after.cells.size(), before.cells.size());
  EXPECT_EQ(changed.find_cell(0x8C610100)->vertices.size(), 4U);
  ASSERT_EQ(after.buildings.size(), 1U);
  EXPECT_FALSE(after.buildings[0].shape);
  ASSERT_EQ(after.restrictions.size(), before.restrictions.size());
  EXPECT_EQ(after.restrictions.back().object, 5U);
  ASSERT_EQ(after.statics.size(), before.statics.size() + 1);
  EXPECT_EQ(after.statics.back().pose.origin, (Vec3{1, 2, 7}));
  EXPECT_TRUE(changed.shapes.empty());
}

TEST(DataScenario, IsWrittenWithAllThatItTookFromTheFiles) {
  Stage first(in_made_up_world(R"("shapes": {"0x02000001": {"radius": 7}}, )" +
                               human_at(R"("cell": "0x8C610000", "origin": [9, 9, 390])")));
  ASSERT_EQ(first.scenario.shapes.size(), 2U);
  EXPECT_EQ(first.scenario.shapes[1].def.spheres.size(), 2U);
  EXPECT_EQ(first.scenario.objects.at(0).def.shape, ShapeId{1});
  const Stage second(scenario_from(text_of(first.scenario)));
  EXPECT_EQ(first.world.hash(), second.world.hash());
}

TEST(DataScenario, NamesThePlaceAndTheCause) {
  const auto complaint = [](const Result<Scenario>& read) {
    return read ? "accepted" : read.error().message;
  };
  const std::string human = human_at(R"("cell": "0x8C610000", "origin": [9, 9, 390])");
  const std::vector<std::array<std::string, 3>> faults{
      {"0x02000001", "0x0200FFFF", "s.json:1: objects[0].setup: "},
      {"0x02000001", "0x05000001", "s.json:1: objects[0].setup: "},
      {"0x02000001", "human", "objects[0].setup: expected a whole number"},
      {R"("id": 1)", R"("id": 1, "shape": "a")", R"(give "shape" or "setup", not both)"},
      {R"("setup": "0x02000001", )", "", R"(objects[0]: missing key "shape" or "setup")"},
      {R"("id": 1)", R"("id": 1, "scale": 100)", "s.json:1: objects[0]: "},
      {"}]", R"(}], "unpublished": {"landblocks": [1]})", "the scenario has no landblock 0x0001"},
      {"}]", R"(}], "unpublished": {"landblocks": [65535]})", "has no landblock 0xFFFF"},
      {"}]", R"(}], "unpublished": {"cells": ["0x8C610200"]})", "has no indoor cell 0x8C610200"},
      {"}]", R"(}], "buildings": [{"cell": "0x8C610001"}, {"cell": "0x8C610001"}])",
       "buildings[1]: "}};
  for (const auto& [old_text, new_text, message] : faults) {
    EXPECT_THAT(complaint(in_made_up_world(replaced(human, old_text, new_text))),
                HasSubstr(message));
  }
  const std::vector<std::array<std::string, 2>> without_files{
      {human, R"(objects[0].setup: a "setup" is a model of the data files, so it needs "dat")"},
      {R"("dat": ".")", "dat: this scenario may not open data files"},
      {R"("dat": "")", "dat: expected the name of a folder"},
      {R"("dat": "a\u0000b")", "dat: expected the name of a folder"},
      {R"("dat": 7)", "dat: expected a string"}};
  for (const auto& [keys, message] : without_files) {
    EXPECT_THAT(complaint(scenario_from(R"({"ticks": 1, )" + keys + "}")), HasSubstr(message));
  }
}

}  // namespace
}  // namespace cellstep::formats

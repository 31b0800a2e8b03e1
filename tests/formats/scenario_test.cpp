#include <gmock/gmock.h>

#include <set>

#include "cellstep/limits.hpp"
#include "scenes.hpp"
#include "scratch_folder.hpp"

namespace cellstep::formats {
namespace {

using testing::HasSubstr;

std::string every_key() { return contents_of(CELLSTEP_SOURCE "/tests/formats/every_key.json"); }

template <class Action>
Action action_from(const std::string& keys) {
  const Scenario scenario =
      must(scenario_from(meadow_doing(R"({"tick": 1, "object": 1, )" + keys + "}")));
  return std::get<Action>(std::get<Command>(scenario.script[0].command).action);
}

std::string complaint(const std::string& text) {
  const Result<Scenario> result = scenario_from(text);
  return result ? "accepted" : result.error().message;
}

TEST(Scenario, WritesBackEveryKeyAsItWasRead) {
  EXPECT_EQ(text_of(must(scenario_from(every_key()))), every_key());
}

// The commands to objects need no entry: `Messages` takes them from the random worlds.
TEST(Scenario, HasEveryCommandOfTheHost) {
  const Scenario scenario = must(scenario_from(every_key()));
  std::set<std::size_t> kinds;
  for (std::size_t n = 0; n < scenario.script.size(); ++n) {
    const auto command = scenario.script[n].command;
    if (const auto* host = std::get_if<HostCommand>(&command)) kinds.insert(host->index());
  }
  EXPECT_EQ(kinds.size(), std::variant_size_v<HostCommand>);
}

TEST(Scenario, PlaysEveryCommand) {
  Stage stage(scenario_from(every_key()));
  stage.play_to(stage.scenario.ticks);
  EXPECT_EQ(stage.player.totals().skipped, 0U);
  EXPECT_EQ(stage.object(1).user_value, 5U);
}

TEST(Scenario, ManualNamesEveryCommandAndKeyAndItsExampleRuns) {
  const std::string manual = contents_of(CELLSTEP_SOURCE "/docs/scenario-format.md");
  const std::string sample = every_key();
  for (std::size_t end = sample.find("\":"); end != std::string::npos;
       end = sample.find("\":", end + 1)) {
    const std::size_t begin = sample.rfind('"', end - 1) + 1;
    std::string word = sample.substr(begin, end - begin);
    if (word == "do") word = sample.substr(end + 3, sample.find('"', end + 3) - end - 3);
    if (word == "door" || word == "human" || word.find('-') != std::string::npos) continue;
    EXPECT_NE(manual.find('`' + word + '`'), std::string::npos) << word;
  }

  const std::size_t example = manual.find("```json") + 7;
  Stage stage(scenario_from(manual.substr(example, manual.find("```", example) - example)));
  stage.play_to(stage.scenario.ticks);
  EXPECT_EQ(stage.player.totals().moves_done, 1U);
}

TEST(Scenario, AnInitialObjectMayBeAMissileInFlight) {
  const std::string arrow = R"("objects": [{"id": 3, "shape": "human", "kind": "missile",
      "cell": "0xA9B40001", "origin": [5, 5, 25], "velocity": [0, 9, 0], "missile_target": 2},
      {"id": 4, "shape": "human", "cell": "0xA9B40001", "origin": [20, 20, 20]},
      {"id": 5, "shape": "human", "cell": "0xA9B40001", "origin": [20, 20, 20], "slide": false}, )";
  const Stage stage(scenario_from(replaced(meadow_doing(""), R"("objects": [)", arrow)));
  EXPECT_EQ(stage.object(3).physics_velocity, (Vec3{0, 9, 0}));
  EXPECT_EQ(stage.object(3).missile_target, 2U);
  ASSERT_EQ(stage.left_out.size(), 1U);
  EXPECT_EQ(stage.left_out[0].id, 5U);
}

TEST(Scenario, ReadsShorthands) {
  const auto run = action_from<HoldMotions>(R"("do": "motion", "forward": "run", "turn": "left")");
  EXPECT_TRUE(run.forward == Motion::forward && run.run_key && run.turn == Motion::turn_left);
  EXPECT_FALSE(action_from<HoldMotions>(R"("do": "motion", "forward": "walk")").run_key);

  const std::string place = R"("cell": 2847145985, "origin": [1, 2, 3], "heading": 90, )";
  const auto put = action_from<SetPosition>(place + R"("do": "set_position", "slide": false)");
  EXPECT_EQ(put.flags, PlacementFlags{PlacementFlag::teleport});
  EXPECT_EQ(put.pose, (Pose{0xA9B40001, {1, 2, 3}, upright(90)}));

  const auto spawn = action_from<Spawn>(
      place +
      R"("do": "spawn", "shape": "human", "kind": "static", "ethereal": true, "gravity": false)");
  EXPECT_EQ(spawn.def.kind, Kind::scenery);
  EXPECT_EQ(spawn.def.with, Flags{Flag::ethereal});
  EXPECT_EQ(spawn.def.without, Flags{Flag::gravity});
}

TEST(Scenario, TakesKeysInAnyOrder) {
  const std::string shapes = R"("shapes": {"b": {"radius": 2}, "a": {"radius": 1}})";
  const std::string rest =
      R"("commands": [{"shape": "b", "origin": [0, 0, 0], "cell": 1, "do": "spawn", "object": 2, "tick": 1}],)"
      R"("objects": [{"origin": [0, 0, 0], "cell": 1, "shape": "a", "id": 1}], "ticks": 1)";
  const Scenario late = must(scenario_from("{" + rest + "," + shapes + "}"));
  EXPECT_EQ(text_of(late), text_of(must(scenario_from("{" + shapes + "," + rest + "}"))));
  EXPECT_THAT(text_of(late), HasSubstr(R"("id":1,"shape":"a")"));
  EXPECT_THAT(text_of(late), HasSubstr(R"("do":"spawn","shape":"b")"));
}

TEST(Scenario, ReadsFilesAsPeopleSaveThem) {
  const std::string clean = meadow_doing("");
  std::string utf16 = "\xFF\xFE";
  for (const char letter : clean) utf16 += {letter, '\0'};
  for (const std::string& variant :
       {"\xEF\xBB\xBF" + clean, utf16, replaced(clean, "\n", "\r\n"),
        "// a note\n" + clean + " // end", replaced(clean, "40", "/* a note */ 4e1"),
        replaced(clean, "[]", "[],"), replaced(clean, "20]", "20,]"),
        replaced(clean, "0xA9B40001", "0Xa9b40001"),
        replaced(clean, R"("id": 1)", R"("id": "1")")}) {
    EXPECT_EQ(text_of(must(scenario_from(variant))), text_of(must(scenario_from(clean))))
        << variant;
  }
}

TEST(Scenario, NamesThePlaceAndTheCause) {
  const std::string clean =
      meadow_doing(R"({"tick": 1, "object": 1, "do": "stick_to", "target": 2})");
  const std::string deep = std::string(100, '[') + std::string(100, ']');
  const std::string long_text = '"' + std::string(2 * limits::max_text_bytes, 'a') + '"';
  const std::vector<std::array<std::string, 3>> faults{
      {"stick_to", "stik_to",
       R"(s.json:2: commands[0].do: unknown command "stik_to"; did you mean "stick_to"?)"},
      {"target", "Taget",
       R"(s.json:2: commands[0].Taget: unknown key "Taget"; did you mean "target"?)"},
      {R"("shape": "human")", R"("shape": "humen")",
       R"(objects[0].shape: unknown shape "humen"; did you mean "human"?)"},
      {"commands", "comands", R"(did you mean "commands"?)"},
      {R"("do")", R"("Do")", R"(did you mean "do"?)"},
      {R"(, "target": 2)", "", R"(s.json:2: commands[0]: missing key "target")"},
      {R"("target": 2)", R"("target": 2, "target": 2)",
       "commands[0].target: this key is given twice"},
      {R"("ticks": 40)", R"("ticks": 40, "objects": [])", "objects: this key is given twice"},
      {R"("id": 2)", R"("id": "0x1")",
       "s.json:1: objects[1]: duplicate id 1: objects[0] has it too"},
      {R"("id": 2)", R"("id": 0)", "objects[1]: id 0"},
      {R"("id": 2)", R"("id": 4294967296)",
       "objects[1].id: expected a whole number from 0 to 4294967295"},
      {R"("id": 2)", R"("id": -1)", "not -1"},
      {R"("id": 2)", R"("id": 2, "kind": "monster")", R"(expected one of "creature")"},
      {R"("id": 2)", R"("id": 2, "scale": 0)", "s.json:1: objects[1]: "},
      {R"("id": 2)", R"("id": 2, "heading": 1e9)",
       "objects[1].heading: 1000000000 is beyond the limit"},
      {R"("id": 2)", R"("id": 2, "heading": 1, "rotation": [1, 0, 0, 0])", "not both"},
      {"[30, 10, 20]", "[30, 10]", "objects[1].origin: expected 3 numbers, not 2"},
      {"[30, 10, 20]", "[30, 1e39, 20]", "objects[1].origin[1]: 1e39 is out of range"},
      {"[30, 10, 20]", "[30, NaN, 20]", "s.json:1: not JSON"},
      {"[30, 10, 20]", R"([30, "10", 20])", R"(expected a number, not the string "10")"},
      {R"("tick": 1)", R"("tick": 0)", "commands[0].tick: expected a whole number from 1"},
      {R"("tick": 1)", R"("tick": 1, "every": 1.5)", "commands[0].every"},
      {R"("ticks": 40)", R"("ticks": 100000001)",
       "ticks: expected a whole number from 0 to 100000000"},
      {R"("ticks": 40)", R"("ticks": 40, "tick_rate": 0)", "tick_rate: expected 5 to 1000"},
      {R"("ticks": 40)", R"("ticks": 40, "version": 2)",
       "version: this release reads only version 1"},
      {R"("ticks": 40)", R"("ticks": 40, "cells": {})", "cells: expected an array, not an object"},
      {R"("ticks": 40)", R"("about": )" + deep, "nesting is over the limit"},
      {R"("ticks": 40)", R"("about": )" + long_text, "over the limit of 65536 bytes"},
      {R"("ticks": 40)", "\"about\": \"caf\xE9\"", "not UTF-8"},
      {R"(, "height": 20)", "", R"(terrain[0]: missing key "height" or "heights")"},
      {"20}]", R"(20}, {"landblock": 43444, "height": 0}])",
       "terrain[1]: landblock 0xA9B4 already has terrain"},
      {R"("height": 20)", R"("height": 20, "wet": [81])", "terrain[0].wet[0]"},
      {R"("radius": 0.5})", R"("radius": -1})", "s.json:1: shapes.human: "},
      {R"("human": {)", R"("human": {}, "human": {)", "defined twice"},
      {R"("object": 1, "do": "stick_to", "target": 2)", R"("do": "publish_cell", "cell": 256)",
       "s.json:2: commands[0]: the scenario has no indoor cell 0x00000100"},
      {R"("object": 1, "do": "stick_to", "target": 2)", R"("do": "advance", "elapsed": -1)",
       "commands[0]: elapsed"},
      {"\n", std::string("\n\0", 2), "s.json:2: holds a NUL byte"},
  };
  for (const auto& [old_text, new_text, message] : faults) {
    EXPECT_THAT(complaint(replaced(clean, old_text, new_text)), HasSubstr(message));
  }
  EXPECT_EQ(complaint(" "), "s.json:1: the file is empty");
  EXPECT_EQ(complaint("[]"), "s.json:1: expected an object, not an array");
}

TEST(Scenario, BlamesTheBrokenCell) {
  EXPECT_THAT(complaint(replaced(every_key(), "[[0,1,2,3]]", "[[0,1,2,99]]")),
              HasSubstr("s.json:6: cells[0]: "));
  EXPECT_THAT(complaint(replaced(every_key(), R"("id":"0xA9B40100")", R"("id":"0x01430100")")),
              HasSubstr("s.json:7: cells[1]: duplicate id"));
}

TEST(Scenario, RefusesEveryTruncation) {
  const std::string text = meadow_doing(R"(/* a note */ {"tick": 1, "object": 1, "do": "wake"})");
  for (std::size_t size = 0; size < text.size(); ++size) {
    EXPECT_THAT(complaint(text.substr(0, size)), testing::StartsWith("s.json:"));
  }
}

}  // namespace
}  // namespace cellstep::formats

// Animations and motion tables in scenario files and traces.
#include <gmock/gmock.h>

#include "formats/report/trace.hpp"
#include "formats/scenario/animation_pool.hpp"
#include "scenes.hpp"
#include "scratch_folder.hpp"

namespace cellstep::formats {
namespace {

using testing::HasSubstr;

constexpr std::uint32_t lunging_table = 0x0900'0201;

/// The manual's example of animation.
std::string lunge_text() {
  const std::string manual = contents_of(CELLSTEP_SOURCE "/docs/scenario-format.md");
  const std::size_t begin = manual.find("```json\n", manual.find("## Animations and")) + 8;
  return manual.substr(begin, manual.find("```", begin) - begin);
}

template <class Action>
Action scripted(const Scenario& scenario, std::size_t index) {
  return std::get<Action>(std::get<Command>(scenario.script[index].command).action);
}

TEST(AnimatedScenario, TracesTheExampleOfTheManual) {
  Stage stage(scenario_from(lunge_text()));
  TextOutput trace;
  while (stage.world.tick() < stage.scenario.ticks) {
    must(stage.player.play_tick());
    must(write_trace_tick(stage.world, trace));
  }
  for (const char* part :
       {R"("animation_hook","hook":"attack","animation":"0x03000202","frame":1,"radius":1.5})",
        R"("motion_done","motion":"0x1000005B","finished":true})",
        R"("style":"0x8000003D","substate":"0x41000003","animation":"0x03000202","pending":true,)",
        R"("animation":"0x03000201","pending":false,"ethereal":false})"}) {
    EXPECT_THAT(trace.text(), HasSubstr(part));
  }
}

TEST(AnimatedScenario, GivesAShapesTableToObjectsThatNameNoneAndAreNotStatic) {
  const std::string ball = R"("shape": "ball", "cell": 1, "origin": [0, 0, 0])";
  for (const auto& [keys, table] :
       std::vector<std::pair<std::string, std::uint32_t>>{{"", lunging_table},
                                                          {R"("kind": "item", )", lunging_table},
                                                          {R"("kind": "static", )", 0},
                                                          {R"("motion_table": 0, )", 0}}) {
    const std::string spawn = R"({"tick": 1, "object": 2, "do": "spawn", )" + (keys + ball) + "},";
    const Scenario scenario =
        must(scenario_from(replaced(replaced(lunge_text(), R"("id": 1, )", R"("id": 1, )" + keys),
                                    R"("commands": [)", R"("commands": [)" + spawn)));
    EXPECT_EQ(scenario.objects[0].motion_table, table) << keys;
    EXPECT_EQ(scripted<Spawn>(scenario, 0).motion_table, table) << keys;
  }
}

TEST(AnimatedScenario, TakesUsesTablesAndAnimationsInAnyOrder) {
  const std::string rest = R"("default_style": 1, "styles": [{"style": 1, "default": 2}], "cycles":
      [{"style": 1, "motion": 2, "clips": [{"animation": 7}, {"animation": 9}, {"animation": 5}]}]})";
  const Scenario scenario = must(scenario_from(
      R"({"objects": [{"motion_table": 4, "id": 1, "shape": "a", "cell": 1, "origin": [0, 0, 0]}],
          "shapes": {"a": {"motion_table": 3}}, "ticks": 1, "motion_tables": [{"id": 4, )" +
      rest + R"(, {"id": 3, )" + rest + R"(], "animations":
          [{"id": 7, "frames": 1}, {"id": 6, "frames": 1}, {"id": 5, "frames": 1}]})"));
  EXPECT_EQ(scenario.objects[0].motion_table, 4U);
  ASSERT_EQ(scenario.motion_tables.size(), 2U);
  EXPECT_EQ(scenario.motion_tables[0].id(), 3U);
  EXPECT_THAT(scenario.motion_tables[0].def().animations,
              testing::ElementsAre(testing::Field(&AnimationDef::id, 5U),
                                   testing::Field(&AnimationDef::id, 7U)));
}

TEST(AnimatedScenario, StopsAMotionByItsNameOrItsId) {
  const std::string stop = R"({"tick": 1, "object": 1, "do": "stop_motion", "motion": )";
  const Scenario scenario = must(scenario_from(
      meadow_doing(stop + R"("back"},)" + stop + "7}," + stop + R"("0x45000005", "key": "run"})")));
  EXPECT_EQ(scripted<StopMotion>(scenario, 0).motion, Motion::back);
  EXPECT_EQ(scripted<EndMotion>(scenario, 1).motion, 7U);
  EXPECT_EQ(scripted<EndMotion>(scenario, 2).key, HoldKey::run);
}

TEST(AnimatedScenario, NamesThePlaceAndTheCause) {
  const std::vector<std::array<std::string, 3>> faults{
      {"0x09000201", "0x09000202",
       "s.json:4: shapes.ball.motion_table: the scenario has no motion table 0x09000202"},
      {R"("id": 1,)", R"("id": 1, "motion_table": 5,)", "s.json:17: objects[0].motion_table: the"},
      {R"("do_motion", "motion")", R"("set_motion_table", "motion_table")",
       "s.json:18: commands[0].motion_table: the scenario has no motion table 0x1000005B"},
      {R"("id": 1,)", R"("id": 1, "kind": "static", "motion_table": "0x09000201",)",
       "objects[0]: a static object cannot have a motion table"},
      {"0x03000202", "0x03000201", "s.json:7: animations[1]: duplicate id 0x03000201"},
      {R"("motion_tables": [)",
       R"("motion_tables": [{"id": "0x9000201", "default_style": 1, "styles": [], "cycles": []},)",
       "s.json:11: motion_tables[1]: duplicate id 0x09000201"},
      {R"("frames": 4)", R"("frames": 0)",
       "s.json:6: animations[0]: animation 0x03000201: it has no frames"},
      {R"("frames": 3)", R"("frames": 2)", "it has 2 frames, but 3 position frames"},
      {R"("frame": 1)", R"("frame": 3)", "animations[1]: animation 0x03000202: hooks[0]"},
      {"[0, 0.2, 0]", "[0, 0.2, 0, 1]", "position_frames[1]: expected 3 or 7 numbers, not 4"},
      {R"("attack")", R"("atack")", R"(hooks[0].hook: unknown value "atack")"},
      {R"("rate": 24)", R"("low": 0.5)", "links[0].clips[0].low: expected a whole number"},
      {R"("rate": 24)", R"("high": -3e9)", "links[0].clips[0].high: expected a whole number"},
      {R"("to")", R"("motion")", R"(links[0].motion: unknown key "motion")"},
      {R"([{"style": "0x8000003D", "motion")", R"([{"motion")",
       R"(cycles[0]: missing key "style")"},
      {"0x03000201", "0x03000209", "s.json:11: motion_tables[0]: motion table 0x09000201: its"},
      {"do_motion", "end_motion", R"(unknown command "end_motion")"},
  };
  for (const auto& [old_text, new_text, message] : faults) {
    const Result<Scenario> result = scenario_from(replaced(lunge_text(), old_text, new_text));
    EXPECT_THAT(result ? "accepted" : result.error().message, HasSubstr(message));
  }
}

TEST(AnimatedScenario, RefusesToWriteATableThatWouldReadBackAsAnother) {
  const Scenario clean = must(scenario_from(lunge_text()));
  const auto can_write = [&](const MotionTableDef& second) {
    Scenario scenario = clean;
    scenario.motion_tables.push_back(must(MotionTable::build(second)));
    TextOutput output;
    return static_cast<bool>(write_scenario(scenario, output));
  };
  MotionTableDef def = clean.motion_tables[0].def();
  ++def.id;
  def.animations.push_back({.id = 1});
  EXPECT_FALSE(can_write(def));
  def = in_file_form(def);
  EXPECT_TRUE(can_write(def));
  ++def.animations[0].frames;
  EXPECT_FALSE(can_write(def));
}

}  // namespace
}  // namespace cellstep::formats

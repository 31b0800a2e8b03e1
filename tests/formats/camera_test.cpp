#include <gmock/gmock.h>

#include "formats/report/trace.hpp"
#include "scenes.hpp"

namespace cellstep::formats {
namespace {

std::string trace_with_camera(const Stage& stage) {
  TextOutput trace;
  must(write_trace_tick(stage.world, trace, &stage.player.camera()));
  return trace.text();
}

TEST(ScriptedCamera, FollowsItsCommandsAndIsTracedWithTheSightings) {
  Stage stage(scenario_from(meadow_doing(R"(
      {"tick": 2, "do": "set_camera", "offset": [0, -4, 0], "translation_stiffness": 1},
      {"tick": 2, "do": "focus_camera", "player": 1},
      {"tick": 2, "do": "observe", "object": 1},
      {"tick": 3, "do": "focus_camera", "player": 1, "target": 2, "mode": "melee"},
      {"tick": 3, "do": "adjust_camera", "input": "closer", "notches": 2.5})")));
  stage.play_to(1);
  EXPECT_THAT(trace_with_camera(stage), testing::Not(testing::HasSubstr("camera")));
  stage.play_to(2);
  EXPECT_THAT(
      trace_with_camera(stage),
      testing::HasSubstr(
          R"({"tick":2,"object":1,"event":"sighting","other":2,"entered":true})"
          "\n"
          R"({"tick":2,"object":1,"event":"camera","cell":"0xA9B40001","origin":[10,6,21.5],)"
          R"("translucency":0,"tracking":false})"));
  stage.play_to(3);
  EXPECT_TRUE(stage.player.camera().view().tracking);
  EXPECT_NEAR(stage.player.camera().view().eye.origin.x, 8.0025, 0.0002);
}

TEST(ScriptedCamera, ABadCommandIsRefusedWithItsPlace) {
  const Result<Scenario> scenario =
      scenario_from(meadow_doing(R"({"tick": 1, "do": "set_camera", "radius": 0})"));
  ASSERT_FALSE(scenario);
  EXPECT_THAT(scenario.error().message, testing::ContainsRegex("s.json:2.*radius"));
}

}  // namespace
}  // namespace cellstep::formats

// Scenarios from and to text, and a world that plays one.
#pragma once

#include <string>

#include "common/failure.hpp"
#include "formats/scenario/runner.hpp"

namespace cellstep::formats {

inline Result<Scenario> scenario_from(std::string text) {
  return caught([&] {
    Input input = Input::of_text("s.json", std::move(text));
    return must(read_scenario(input));
  });
}

inline std::string text_of(const Scenario& scenario) {
  TextOutput output;
  must(write_scenario(scenario, output));
  return output.text();
}

/// Flat ground and objects 1 and 2 on it, and then `keys` on line 2.
inline std::string meadow_with(const std::string& keys) {
  return R"({"ticks": 40, "terrain": [{"landblock": "0xA9B4", "height": 20}], )"
         R"("shapes": {"human": {"radius": 0.5, "height": 1, "step_up": 0.6, "step_down": 1.5, )"
         R"("spheres": [{"center": [0, 0, 0.5], "radius": 0.5}]}}, "objects": [)"
         R"({"id": 1, "shape": "human", "cell": "0xA9B40001", "origin": [10, 10, 20]}, )"
         R"({"id": 2, "shape": "human", "cell": "0xA9B40000", "origin": [30, 10, 20]}],)"
         "\n" +
         keys + "}";
}

inline std::string meadow_doing(const std::string& commands) {
  return meadow_with(R"("commands": [)" + commands + "]");
}

/// The text with its first `old_text` replaced.
inline std::string replaced(std::string text, std::string_view old_text,
                            std::string_view new_text) {
  return text.replace(text.find(old_text), old_text.size(), new_text);
}

/// A scenario at tick 0.
struct Stage {
  explicit Stage(Result<Scenario> played, EventKinds events = EventKinds::all())
      : scenario(must(std::move(played))),
        world(must(World::create(world_def(scenario, {.threads = 1})))),
        left_out(must(set_up(scenario, world))),
        player(scenario, world, events) {}

  void play_to(std::uint64_t tick) {
    while (world.tick() < tick) must(player.play_tick());
  }
  [[nodiscard]] ObjectState object(ObjectId id) const { return world.object(id).value(); }

  Scenario scenario;
  World world;
  std::vector<LeftOut> left_out;
  ScenarioRunner player;
};

}  // namespace cellstep::formats

#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "common/failure.hpp"
#include "formats/report/trace.hpp"
#include "formats/scenario/runner.hpp"

namespace cellstep::conformance {

/// The scenarios in a folder, sorted, and without their `.json`.
inline std::vector<std::string> scenario_names(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == ".json") names.push_back(entry.path().stem());
  }
  std::sort(names.begin(), names.end());
  return names;
}

inline std::string trace_of(const formats::Scenario& scenario, unsigned threads) {
  World world = must(World::create(formats::world_def(scenario, {.threads = threads})));
  must(formats::set_up(scenario, world));
  formats::ScenarioRunner player(scenario, world, EventKinds::all());
  formats::TextOutput trace;
  must(formats::write_trace_tick(world, trace));
  while (world.tick() < scenario.ticks) {
    must(player.play_tick());
    must(formats::write_trace_tick(world, trace));
  }
  return trace.text();
}

/// The scenario, written and read back.
inline formats::Scenario rewritten(const formats::Scenario& scenario) {
  formats::TextOutput text;
  must(formats::write_scenario(scenario, text));
  formats::Input input = formats::Input::of_text("rewritten", text.text());
  return must(formats::read_scenario(input));
}

}  // namespace cellstep::conformance

#pragma once

#include <bitset>
#include <cstdint>
#include <filesystem>
#include <string>

#include "cellstep/commands.hpp"
#include "formats/scenario/scenario.hpp"

namespace cellstep::test {

/// Plays random scenarios, and checks every promise after every tick.
struct Simulation {
  /// Where a scenario is written while it plays. One that fails or crashes stays there.
  std::filesystem::path folder;

  // What the scenarios so far have reached.
  EventKinds events{};
  std::bitset<std::variant_size_v<Command::Action>> commands_executed{};
  std::uint64_t fast_sweeps = 0;
  std::uint64_t full_sweeps = 0;
  std::uint64_t restores = 0;

  /// Names the seed, the tick, the fault and the scenario's file, or is empty.
  [[nodiscard]] std::string run(std::uint64_t seed);
  /// The same checks on any scenario. Names the tick and the fault, or is empty.
  [[nodiscard]] std::string run(const formats::Scenario& scenario);
};

}  // namespace cellstep::test

// Timing a scenario's ticks as the iterations of a benchmark.
#pragma once

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "common/failure.hpp"
#include "formats/report/measure.hpp"
#include "formats/scenario/runner.hpp"

namespace cellstep::bench {

/// With the warm-up, a row covers ticks 61 to 300.
inline constexpr benchmark::IterationCount measured_ticks = 240;

/// An iteration is a whole tick, commands and events included. The row's label is the final hash,
/// which no thread count may change.
inline formats::TickCost time_ticks(benchmark::State& state, const formats::Scenario& scenario,
                                    World& world) {
  formats::ScenarioRunner runner(scenario, world);
  formats::TickMeter meter(scenario.ticks);
  const auto play_tick = [&] {
    must(runner.play_tick());
    meter.add(runner.tick_ms(), world.stats());
  };
  while (world.tick() < formats::warm_up_ticks) play_tick();
  for ([[maybe_unused]] const auto iteration : state) {
    play_tick();
    state.SetIterationTime(runner.tick_ms() / 1000);
  }
  const formats::TickCost cost = meter.cost();
  state.counters["p50_ms"] = cost.p50_ms;
  state.counters["p99_ms"] = cost.p99_ms;
  state.counters["mean_path_m"] =
      runner.totals().path_m / static_cast<double>(world.object_count());
  state.SetLabel(fmt::format("{:016x}", world.hash()));
  return cost;
}

}  // namespace cellstep::bench

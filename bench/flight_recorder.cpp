// What the flight recorder adds to a tick.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <numeric>

#include "common/failure.hpp"
#include "formats/scenario/runner.hpp"
#include "formats/workloads/workload.hpp"

namespace cellstep {
namespace {

World world_of(const formats::Scenario& scenario) {
  World world = must(World::create(formats::world_def(scenario, {.threads = 2})));
  must(formats::set_up(scenario, world));
  return world;
}

/// Two worlds take turns at the same ticks, one with the recorder and one without. With 0 seconds
/// it makes checkpoints as often as it can, which is five or six times as often as by default.
void compare_ticks(benchmark::State& state, std::string_view workload, double seconds) {
  const formats::Scenario scenario = must(formats::make_workload(workload, 100'000));
  World plain = world_of(scenario);
  World recorded = world_of(scenario);
  formats::ScenarioRunner plain_player(scenario, plain);
  formats::ScenarioRunner recorded_player(scenario, recorded);
  must(recorded.start_flight_recorder({.seconds = seconds}));

  double plain_ms = 0;
  double recorded_ms = 0;
  double longest_hold_ms = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    must(plain_player.play_tick());
    must(recorded_player.play_tick());
    plain_ms += plain_player.tick_ms();
    recorded_ms += recorded_player.tick_ms();
    // The recorder works outside the phases, whose own noise would hide it.
    const auto& phase_ms = recorded.stats().phase_ms;
    const double hold_ms =
        recorded_player.tick_ms() - std::reduce(phase_ms.begin(), phase_ms.end());
    longest_hold_ms = std::max(longest_hold_ms, hold_ms);
    state.SetIterationTime(recorded_player.tick_ms() / 1000);
  }
  const FlightRecorderInfo info = recorded.flight_recorder_info();
  state.counters["ratio"] = recorded_ms / plain_ms;
  state.counters["added_ms"] = (recorded_ms - plain_ms) / static_cast<double>(state.iterations());
  state.counters["longest_hold_ms"] = longest_hold_ms;
  state.counters["history_mb"] = static_cast<double>(info.bytes) / 1e6;
  state.counters["working_mb"] = static_cast<double>(info.working_bytes) / 1e6;
}

void flight_recorder(benchmark::State& state, std::string_view workload, double seconds) {
  const Result<> compared = caught([&] { compare_ticks(state, workload, seconds); });
  if (!compared) state.SkipWithError(compared.error().message.c_str());
}

constexpr auto ms = benchmark::kMillisecond;
BENCHMARK_CAPTURE(flight_recorder, field, "field", 0)->Iterations(900)->UseManualTime()->Unit(ms);
BENCHMARK_CAPTURE(flight_recorder, shard, "shard", 0)->Iterations(900)->UseManualTime()->Unit(ms);
BENCHMARK_CAPTURE(flight_recorder, idle, "idle", 120)->Iterations(9000)->UseManualTime()->Unit(ms);

}  // namespace
}  // namespace cellstep

// What observers add to a tick of `field`. A row covers ticks 901 to 1,140, by when their memories
// are forgetting as fast as they learn. `publish_ms` is the phase in which they look.
#include <benchmark/benchmark.h>

#include "common/failure.hpp"
#include "formats/scenario/runner.hpp"
#include "formats/workloads/workload.hpp"

namespace cellstep {
namespace {

void observe_field(benchmark::State& state) {
  constexpr std::uint32_t objects = 100'000;
  constexpr std::uint64_t warm_up_ticks = 900;
  const auto observers = static_cast<std::uint32_t>(state.range(0));
  const auto threads = static_cast<unsigned>(state.range(1));
  const formats::Scenario scenario = must(formats::make_workload("field", objects));
  World world = must(World::create(formats::world_def(scenario, {.threads = threads})));
  must(formats::set_up(scenario, world));
  for (std::uint32_t n = 0; n < observers; ++n) {
    must(world.apply({1 + n * (objects / observers), Observe{}}));
  }

  formats::ScenarioRunner player(scenario, world);
  while (world.tick() < warm_up_ticks) must(player.play_tick());
  double publish_ms = 0;
  double sightings = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    must(player.play_tick());
    state.SetIterationTime(player.tick_ms() / 1000);
    publish_ms += world.stats().phase_ms[static_cast<std::size_t>(Phase::publish)];
    sightings += static_cast<double>(world.sightings().size());
  }
  state.counters["publish_ms"] = {publish_ms, benchmark::Counter::kAvgIterations};
  state.counters["sightings_per_tick"] = {sightings, benchmark::Counter::kAvgIterations};
}

void visibility(benchmark::State& state) {
  const Result<> played = caught([&] { observe_field(state); });
  if (!played) state.SkipWithError(played.error().message.c_str());
}

BENCHMARK(visibility)
    ->ArgNames({"observers", "threads"})
    ->ArgsProduct({{0, 2000}, {2}})
    ->Iterations(240)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace cellstep

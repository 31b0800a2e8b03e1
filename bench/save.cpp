// The pause for a snapshot of `field` in memory, with its chases under way.
#include <benchmark/benchmark.h>

#include "common/failure.hpp"
#include "formats/scenario/runner.hpp"
#include "formats/workloads/workload.hpp"

namespace cellstep {
namespace {

void save_field(benchmark::State& state) {
  const formats::Scenario scenario = must(formats::make_workload("field", 100'000));
  const auto threads = static_cast<unsigned>(state.range(0));
  World world = must(World::create(formats::world_def(scenario, {.threads = threads})));
  must(formats::set_up(scenario, world));
  formats::ScenarioRunner player(scenario, world);
  while (world.tick() < 200) must(player.play_tick());
  std::size_t bytes = 0;
  for ([[maybe_unused]] const auto iteration : state) bytes = must(world.save()).size();
  state.counters["bytes"] = static_cast<double>(bytes);
}

void save(benchmark::State& state) {
  const Result<> saved = caught([&] { save_field(state); });
  if (!saved) state.SkipWithError(saved.error().message.c_str());
}

BENCHMARK(save)->ArgName("threads")->Arg(2)->Iterations(20)->UseRealTime()->Unit(
    benchmark::kMillisecond);

}  // namespace
}  // namespace cellstep

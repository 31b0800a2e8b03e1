// Each workload by objects and threads.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <set>

#include "common/failure.hpp"
#include "formats/workloads/animate.hpp"
#include "formats/workloads/workload.hpp"
#include "jobs/executor.hpp"
#include "ticks.hpp"

namespace cellstep {
namespace {

/// What a host turns on, besides the workload.
struct Features {
  bool animated = false;
  bool track_changes = false;
};

void play_workload(benchmark::State& state, std::string_view name, Features features) {
  const auto objects = static_cast<std::uint32_t>(state.range(0));
  const auto threads = static_cast<unsigned>(state.range(1));
  formats::Scenario scenario = must(formats::make_workload(name, objects));
  if (features.animated) formats::animate(scenario);
  World world = must(World::create(
      formats::world_def(scenario, {.threads = threads, .track_changes = features.track_changes})));
  must(formats::set_up(scenario, world));
  scenario.objects = std::vector<formats::InitialObject>();

  const formats::TickCost cost = bench::time_ticks(state, scenario, world);
  state.counters["ns_per_object"] = cost.mean_ms * 1e6 / objects;
  state.counters["mail_per_tick"] = cost.mail;
  state.counters["bytes_per_object"] = static_cast<double>(world.bytes()) / objects;
}

void run_workload(benchmark::State& state, std::string_view name, Features features) {
  const Result<> played = caught([&] { play_workload(state, name, features); });
  if (!played) state.SkipWithError(played.error().message.c_str());
}

std::vector<std::int64_t> sizes_of(std::string_view name) {
  if (name == "field") return {1'000, 10'000, 100'000, 1'000'000};
  if (name == "siege") return {1'000, 5'000};
  return {10'000, 100'000};
}

/// 1, 2, 4 and so on, up to what the process may use.
std::vector<std::int64_t> thread_counts() {
  const unsigned available = jobs::default_thread_count();
  std::set<std::int64_t> counts{1, 2, available};
  for (unsigned threads = 4; threads < available; threads *= 2) counts.insert(threads);
  return {counts.begin(), counts.end()};
}

void register_workload(std::string_view name, Features features = {}) {
  const std::string title = fmt::format("{}{}{}", features.animated ? "animated_" : "",
                                        features.track_changes ? "tracked_" : "", name);
  auto* const suite = benchmark::RegisterBenchmark(title.c_str(), run_workload, name, features);
  suite->ArgNames({"objects", "threads"})->Iterations(bench::measured_ticks)->UseManualTime();
  suite->Unit(benchmark::kMillisecond);
  for (const std::int64_t objects : sizes_of(name)) {
    for (const std::int64_t threads : thread_counts()) suite->Args({objects, threads});
  }
  // What it costs to ask for more threads than there are cores.
  if (title == "field" && jobs::default_thread_count() < 16) suite->Args({100'000, 16});
}

[[maybe_unused]] const bool workloads_registered = [] {
  for (const std::string_view name : formats::workload_names) register_workload(name);
  register_workload("field", {.animated = true});
  register_workload("shard", {.animated = true, .track_changes = true});
  return true;
}();

}  // namespace
}  // namespace cellstep

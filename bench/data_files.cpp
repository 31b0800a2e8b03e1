// The reader, and a crowd, on a made-up pair of data files with retail's counts. The pair is
// written to the build folder on first use; remove it there after a change to the writer.
#include <benchmark/benchmark.h>

#include <fstream>

#include "common/failure.hpp"
#include "dat/writer/crowd.hpp"
#include "dat/writer/world.hpp"
#include "ticks.hpp"

namespace cellstep {
namespace {

namespace writer = dat::writer;

std::string written_once(std::string folder, const writer::WorldPlan& plan) {
  if (!std::filesystem::exists(folder)) {
    const std::string draft = folder + ".tmp";
    writer::write_files(draft, [&](const auto& add) { make_world(plan, add); });
    std::filesystem::rename(draft, folder);
  }
  return folder;
}

std::string retail_size_folder() {
  return written_once(CELLSTEP_RETAIL_SIZE_FOLDER, writer::retail_size);
}

/// Retail's catalog, and one dungeon of its greatest size that draws on all of it.
std::string every_shape_folder() {
  constexpr writer::WorldPlan retail = writer::retail_size;
  return written_once(CELLSTEP_RETAIL_SIZE_FOLDER "-every-shape",
                      {.largest_dungeon_cells = retail.largest_dungeon_cells,
                       .cells = retail.largest_dungeon_cells + 60,
                       .environments = retail.environments,
                       .gfx_objs = retail.gfx_objs,
                       .setups = retail.setups,
                       .scenes = retail.scenes,
                       .portal_records = retail.portal_records,
                       .themed_dungeons = false});
}

/// What the whole process has resident, as Linux reports it.
double resident_mb() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmRSS:") {
  }
  double kibibytes = 0;
  status >> kibibytes;
  return kibibytes * 1024 / 1e6;
}

void open_files(benchmark::State& state) {
  const std::string folder = retail_size_folder();
  for ([[maybe_unused]] const auto iteration : state) must(DataFiles::open(folder));
}

/// Unless `cached`, each build first has to read and build the shapes that it uses.
void build_dungeon(benchmark::State& state) {
  const std::string folder = state.range(1) == 0 ? retail_size_folder() : every_shape_folder();
  DataFiles files = must(DataFiles::open(folder));
  state.counters["cells"] =
      static_cast<double>(must(files.landblock(writer::largest_dungeon)).def().cells.size());
  for ([[maybe_unused]] const auto iteration : state) {
    if (state.range(0) == 0) {
      state.PauseTiming();
      files = must(DataFiles::open(folder));
      state.ResumeTiming();
    }
    must(files.landblock(writer::largest_dungeon));
  }
}

/// Run it alone: `resident_mb` includes whatever earlier benchmarks left in the heap.
void publish_everything(benchmark::State& state) {
  const DataFiles files = must(DataFiles::open(retail_size_folder()));
  World world = must(World::create({.threads = 1}));
  for ([[maybe_unused]] const auto iteration : state) {
    for (const LandblockId id : must(files.landblock_ids())) {
      must(world.publish(must(files.landblock(id))));
    }
  }
  state.counters["resident_mb"] = resident_mb();
  state.counters["world_mb"] = static_cast<double>(world.bytes()) / 1e6;
}

void run_crowd(benchmark::State& state) {
  const formats::Scenario scenario =
      writer::make_crowd(must(DataFiles::open(retail_size_folder())), 100'000);
  const auto threads = static_cast<unsigned>(state.range(0));
  World world = must(World::create(formats::world_def(scenario, {.threads = threads})));
  state.counters["left_out"] = static_cast<double>(must(formats::set_up(scenario, world)).size());
  bench::time_ticks(state, scenario, world);
}

benchmark::internal::Benchmark* add_benchmark(const char* name, void (*run)(benchmark::State&)) {
  const auto guarded = [run](benchmark::State& state) {
    const Result<> outcome = caught([&] { run(state); });
    if (!outcome) state.SkipWithError(outcome.error().message.c_str());
  };
  return benchmark::RegisterBenchmark(name, guarded)->Unit(benchmark::kMillisecond);
}

[[maybe_unused]] const bool data_files_registered = [] {
  add_benchmark("dat_open", open_files);
  add_benchmark("dat_dungeon", build_dungeon)
      ->ArgNames({"cached", "every_shape"})
      ->ArgsProduct({{0, 1}, {0, 1}});
  add_benchmark("dat_everything", publish_everything)->Iterations(1);
  add_benchmark("dat_crowd", run_crowd)
      ->ArgName("threads")
      ->Arg(1)
      ->Arg(2)
      ->Iterations(bench::measured_ticks)
      ->UseManualTime();
  return true;
}();

}  // namespace
}  // namespace cellstep

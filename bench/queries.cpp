// One query for each creature, by single calls and as one batch. A line of sight goes 20 m from the
// creature's eyes, and a search has a radius of 18 m about them. `query` is the time of each.
#include <benchmark/benchmark.h>

#include <cmath>

#include "common/failure.hpp"
#include "formats/scenario/runner.hpp"
#include "formats/workloads/workload.hpp"

namespace cellstep {
namespace {

struct Questions {
  Questions(const char* workload, std::uint32_t objects, unsigned threads)
      : scenario(must(formats::make_workload(workload, objects))),
        world(must(World::create(formats::world_def(scenario, {.threads = threads})))) {
    constexpr float eye_height = 1.5F;
    must(formats::set_up(scenario, world));
    formats::ScenarioRunner runner(scenario, world);
    while (world.tick() < 90) must(runner.play_tick());
    for (const ObjectId id : world.object_ids()) {
      Position eye = world.object(id)->pose.position();
      eye.origin.z += eye_height;
      Position mark = eye;
      mark.origin.x += 20 * std::cos(static_cast<float>(id));
      mark.origin.y += 20 * std::sin(static_cast<float>(id));
      const Result<Ground> ground = world.ground_under(mark);
      if (ground && ground->found) mark.origin.z = ground->height + eye_height;
      lines.push_back({eye, mark, id});
      searches.push_back({eye, 18, id});
    }
  }

  void single_lines() const {
    for (const SightQuery& line : lines) {
      must(world.line_of_sight(line.from, line.to, {.ignore = {&line.from_object, 1}}));
    }
  }
  void single_searches() const {
    for (const RadiusQuery& search : searches) {
      must(world.objects_within(search.center, search.radius,
                                {.ignore = {&search.center_object, 1}}));
    }
  }
  void batched_lines() { must(world.line_of_sight_batch(lines, clear)); }
  void batched_searches() { must(world.objects_within_batch(searches, lists)); }

  formats::Scenario scenario;
  World world;
  std::vector<SightQuery> lines;
  std::vector<RadiusQuery> searches;
  std::vector<std::uint8_t> clear;
  NearbyLists lists;
};

template <class Ask>
void queries(benchmark::State& state, const char* workload, std::uint32_t objects, Ask ask) {
  const Result<> asked = caught([&] {
    Questions questions(workload, objects, static_cast<unsigned>(state.range(0)));
    (questions.*ask)();  // sizes the buffers
    for ([[maybe_unused]] const auto iteration : state) (questions.*ask)();
    state.counters["query"] = {
        static_cast<double>(questions.lines.size()),
        benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
  });
  if (!asked) state.SkipWithError(asked.error().message.c_str());
}

void on_one_thread(benchmark::internal::Benchmark* row) {
  row->ArgName("threads")->Arg(1)->Iterations(5)->UseRealTime()->Unit(benchmark::kMillisecond);
}

#define CELLSTEP_QUERY_ROWS(workload, objects, kind)                        \
  BENCHMARK_CAPTURE(queries, workload##_single_##kind, #workload, objects,  \
                    &Questions::single_##kind)                              \
      ->Apply(on_one_thread);                                               \
  BENCHMARK_CAPTURE(queries, workload##_batched_##kind, #workload, objects, \
                    &Questions::batched_##kind)                             \
      ->Apply(on_one_thread)                                                \
      ->Arg(2)

CELLSTEP_QUERY_ROWS(field, 100'000, lines);
CELLSTEP_QUERY_ROWS(field, 100'000, searches);
CELLSTEP_QUERY_ROWS(dungeon, 10'000, lines);
CELLSTEP_QUERY_ROWS(dungeon, 10'000, searches);

}  // namespace
}  // namespace cellstep

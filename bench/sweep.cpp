// One human's general sweep of one running step, without the commit. A tick spares most walkers
// this, by a fast path; those that meet something pay it.
#include "collision/sweep.hpp"

#include <benchmark/benchmark.h>

#include "common/failure.hpp"
#include "core/tick/access.hpp"
#include "formats/workloads/builtin_assets.hpp"

namespace cellstep {
namespace {

enum class Setting : std::uint8_t { open_ground, into_a_creature, room };

void sweep_in(benchmark::State& state, Setting setting) {
  constexpr CellId outdoors = 0xA9B40001;
  constexpr CellId indoors = 0xA9B40100;
  const MeshDef box = formats::box_mesh({0, 0, 0}, {20, 20, 4}, formats::Facing::in);
  World world = must(World::create({.threads = 1}));
  must(world.publish(
      must(Landblock::build({0xA9B4, TerrainDef{}, {{indoors, box.vertices, box.polygons}}}))));
  const ShapeId human = must(world.define_shape(formats::human_shape()));
  const CellId cell = setting == Setting::room ? indoors : outdoors;
  must(world.apply({1, Spawn{{human, {cell, {10, 10, 0.005F}}}}}));
  if (setting == Setting::into_a_creature) {
    must(world.apply({2, Spawn{{human, {cell, {11, 10.2F, 0.005F}}}}}));
  }

  detail::Scene& scene = detail::Access::engine(world).scene;
  const physics::Object& mover = *scene.find(1);
  std::vector<const physics::Body*> nearby;
  scene.gather(mover.position(), 4, nearby);
  Pose wanted = mover.pose;
  wanted.origin.x += 4.0F / 30;
  for ([[maybe_unused]] const auto iteration : state) {
    physics::Transition t(scene.geometry, mover);
    benchmark::DoNotOptimize(physics::sweep(t, wanted, nearby, mover.extent(), scene.scratch));
  }
  state.counters["passes"] = {static_cast<double>(scene.scratch.passes),
                              benchmark::Counter::kAvgIterations};
}

BENCHMARK_CAPTURE(sweep_in, open_ground, Setting::open_ground);
BENCHMARK_CAPTURE(sweep_in, into_a_creature, Setting::into_a_creature);
BENCHMARK_CAPTURE(sweep_in, room, Setting::room);

}  // namespace
}  // namespace cellstep

#include "cliff_world.hpp"

#include <fmt/format.h>

#include <ctime>

#include "common/failure.hpp"
#include "formats/workloads/builtin_assets.hpp"
#include "formats/workloads/hills.hpp"

namespace cellstep::bench {
namespace {

constexpr std::uint32_t middle_landblock = 0xA9B4;

void run_cliff(benchmark::State& state, Cliff cliff) {
  for ([[maybe_unused]] const auto iteration : state) {
    const Result<> played = caught([&] {
      CliffWorld scene;
      cliff(scene, static_cast<std::uint32_t>(state.range(0)));
      scene.report(state);
    });
    if (!played) return state.SkipWithError(played.error().message.c_str());
  }
}

}  // namespace

CliffWorld::CliffWorld()
    : world(must(World::create({.threads = 1, .track_changes = true}))),
      human(must(world.define_shape(formats::human_shape()))) {
  constexpr std::uint32_t corner = middle_landblock - 0x0404;
  for (std::uint32_t n = 0; n < 81; ++n) {
    must(world.publish(flat_landblock(corner + (n / 9 << 8U) + n % 9)));
  }
}

Pose CliffWorld::at(float x, float y, float z) { return {middle_landblock << 16U, {x, y, z}}; }

Landblock CliffWorld::flat_landblock(std::uint32_t id) {
  return must(Landblock::build({.id = static_cast<LandblockId>(id), .terrain = TerrainDef{}}));
}

float CliffWorld::between(float least, float most) {
  return (least + most) / 2 + static_cast<float>(random.within((most - least) / 2));
}

ShapeId CliffWorld::define_ball(float radius) {
  return must(world.define_shape(
      {.radius = radius, .height = 2 * radius, .spheres = {{{0, 0, radius}, radius}}}));
}

void CliffWorld::apply(ObjectId id, const Command::Action& action) {
  must(world.apply({id, action}));
}

void CliffWorld::apply_to_first(std::uint32_t count, const Command::Action& action) {
  for (ObjectId id = 1; id <= count; ++id) apply(id, action);
}

void CliffWorld::spawn(ObjectId id, Pose pose, Kind kind, ShapeId shape) {
  pose.rotation = upright(between(0, 360));
  apply(id, Spawn{{.shape = shape, .pose = pose, .kind = kind}});
  if (!world.object(id)) {
    throw Failure(ErrorCode::invalid_argument, fmt::format("object {} found no place", id));
  }
}

void CliffWorld::spawn_players(std::uint32_t count, float gap, float x, float y) {
  const std::uint32_t side = formats::side_of_square(count);
  const auto offset = [&](std::uint32_t place) {
    return (static_cast<float>(place) - static_cast<float>(side) / 2) * gap;
  };
  for (std::uint32_t n = 0; n < count; ++n) {
    spawn(n + 1, at(x + offset(n % side), y + offset(n / side)), Kind::player, human);
  }
}

void CliffWorld::walk_in_circles(std::uint32_t count) {
  apply_to_first(count, HoldMotions{.forward = Motion::forward, .turn = Motion::turn_left});
}

void CliffWorld::warm_up(std::uint32_t ticks) {
  for (std::uint32_t tick = 0; tick < ticks; ++tick) must(world.step());
}

void CliffWorld::measure(const std::string& stage, std::uint32_t ticks, const Commands& commands) {
  for (std::uint32_t tick = 0; tick < ticks; ++tick) {
    // This is CPU time, since the worst wall time would often be another program's doing.
    const std::clock_t start = std::clock();
    if (commands) commands(tick);
    must(world.step());
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    total_s_ += seconds;
    ++ticks_;
    if (seconds <= worst_s_) continue;
    worst_s_ = seconds;
    worst_stage_ = stage;
    worst_output_ = world.events().size() + world.sightings().size() + world.changes().size();
  }
}

void CliffWorld::report(benchmark::State& state) const {
  state.SetIterationTime(worst_s_);
  state.SetLabel(worst_stage_);
  state.counters["mean_ms"] = 1000 * total_s_ / ticks_;
  state.counters["output"] = static_cast<double>(worst_output_);
  state.counters["world_mb"] = static_cast<double>(world.bytes()) / 1e6;
}

void register_cliff(const std::string& name, Cliff cliff,
                    std::initializer_list<std::int64_t> sizes) {
  auto* const suite = benchmark::RegisterBenchmark(("cliff/" + name).c_str(), run_cliff, cliff);
  suite->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond);
  for (const std::int64_t size : sizes) suite->Arg(size);
}

}  // namespace cellstep::bench

// The calls that change a world.
#include "cellstep/world.hpp"

#include "cellstep/limits.hpp"
#include "core/commands/apply.hpp"
#include "core/commands/streaming.hpp"
#include "core/storage/recorder.hpp"
#include "core/tick/access.hpp"

namespace cellstep {

using detail::guarded;
using detail::Recorder;

namespace {

void run_tick(detail::Engine& engine, std::optional<double> elapsed) {
  engine.tick(elapsed);
  tell_recorders(engine,
                 [&](Recorder& recorder) { recorder.tick(elapsed, engine.output.applied); });
}

/// A failed world turns the call down, and is in no state to be read.
template <class Tell>
void record_call(detail::Engine& engine, const Tell& tell) {
  if (!engine.failed) tell_recorders(engine, tell);
}

}  // namespace

Result<World> detail::Access::make_world(const WorldDef& def, const Tuning& tuning) {
  return guarded([&]() -> Result<World> {
    using physics::check_range;
    if (physics::Fault fault = physics::first_fault(
            [&] {
              return check_range("tick_rate", def.tick_rate, limits::min_tick_rate,
                                 limits::max_tick_rate);
            },
            [&] {
              return check_range("rules", static_cast<int>(def.rules), 0,
                                 static_cast<int>(Rules::shard));
            },
            [&] { return check_range("lanes", def.lanes, 1, limits::max_lanes); },
            [&] {
              return check_range("lane_capacity", def.lane_capacity, 1, limits::max_lane_capacity);
            })) {
      return *fault;
    }
    const Result<ThreadPool> pool = def.pool ? *def.pool : ThreadPool::create(def.threads);
    if (!pool) return pool.error();
    return World(std::make_unique<Engine>(def, executor(*pool), tuning));
  });
}

Result<World> World::create(const WorldDef& def) { return detail::Access::make_world(def, {}); }

World::World(std::unique_ptr<detail::Engine> engine) : engine_(std::move(engine)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<> World::publish(const Landblock& landblock) {
  record_call(*engine_,
              [&](Recorder& recorder) { recorder.publish(*detail::Access::built(landblock)); });
  return guarded(*engine_, [&] {
    detail::publish(engine_->scene, detail::Access::built(landblock));
    return Result<>();
  });
}

Result<> World::withdraw_landblock(LandblockId id) {
  record_call(*engine_, [&](Recorder& recorder) { recorder.withdraw_landblock(id); });
  return guarded(*engine_, [&] { return detail::withdraw_landblock(engine_->scene, id); });
}

Result<> World::withdraw_cell(CellId id) {
  record_call(*engine_, [&](Recorder& recorder) { recorder.withdraw_cell(id); });
  return guarded(*engine_, [&] { return detail::withdraw_cell(engine_->scene, id); });
}

Result<ShapeId> World::define_shape(const ShapeDef& def) {
  record_call(*engine_, [&](Recorder& recorder) { recorder.define_shape(def); });
  return guarded(*engine_, [&] { return detail::define_shape(engine_->scene, def); });
}

Result<> World::define_motion_table(const MotionTable& table) {
  record_call(*engine_, [&](Recorder& recorder) { recorder.define_motion_table(table.def()); });
  return guarded(*engine_, [&] {
    return detail::define_motion_table(engine_->scene, detail::Access::built(table));
  });
}

Result<Outcome> World::apply(const Command& command) {
  record_call(*engine_, [&](Recorder& recorder) { recorder.apply(command); });
  return guarded(*engine_, [&] {
    ++engine_->runner.stats.commands;
    return detail::apply(engine_->scene, command);
  });
}

Result<> World::apply_all(std::span<const Command> commands) {
  record_call(*engine_, [&](Recorder& recorder) { recorder.apply_all(commands); });
  return guarded(*engine_, [&] {
    engine_->runner.in_phase(Phase::commands, [&] { engine_->apply(commands); });
    return Result<>();
  });
}

Submitted World::submit(const Command& command) {
  return submit(jobs::this_thread_lane(), command);
}

Submitted World::submit(std::uint32_t lane, const Command& command) {
  jobs::Lanes<Command>& lanes = engine_->lanes;
  return lanes.try_push(lane % lanes.size(), command) ? Submitted::queued : Submitted::full;
}

Result<> World::step() {
  return guarded(*engine_, [&] {
    run_tick(*engine_, std::nullopt);
    return Result<>();
  });
}

Result<> World::advance(double elapsed) {
  return guarded(*engine_, [&]() -> Result<> {
    if (physics::Fault fault = physics::check_range("elapsed", elapsed, 0, limits::max_duration)) {
      return *fault;
    }
    run_tick(*engine_, elapsed);
    return {};
  });
}

void World::select_events(EventKinds kinds) {
  record_call(*engine_, [&](Recorder& recorder) { recorder.select_events(kinds); });
  engine_->scene.outbox.wanted = kinds;
}

}  // namespace cellstep

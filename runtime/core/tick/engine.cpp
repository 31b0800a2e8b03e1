// The tick, from top to bottom. docs/architecture.md draws it.
#include "core/tick/engine.hpp"

#include "core/commands/streaming.hpp"
#include "core/commands/upkeep.hpp"
#include "core/tick/phases.hpp"
#include "step/quantum_clock.hpp"

namespace cellstep::detail {

void Engine::tick(std::optional<double> elapsed) {
  crew.in_phase(Phase::commands, [&] { take_commands(); });
  if (elapsed > physics::longest_gap) forget_cruises(scene);
  for (const physics::Clock& clock : scene.clock.next_tick(elapsed)) step(clock);
  crew.in_phase(Phase::publish, [&] { publish(); });
  crew.close_books(bulletin.stats, bulletin.timings);
}

void Engine::take_commands() {
  bulletin.applied.clear();
  lanes.drain([&](const Command& command) { bulletin.applied.push_back(command); });
  apply(bulletin.applied);
  place_arrivals(scene);  // unless the first command already has
}

void Engine::apply(std::span<const Command> commands) {
  crew.stats.commands += commands.size();
  run_commands(scene, crew, commands, tuning.objects_per_job);
}

void Engine::step(const physics::Clock& clock) {
  crew.clock = clock;
  crew.in_phase(Phase::steer, [&] {
    apply_viewer_gate(scene);
    plan.make(scene.index.batches, crew, tuning.objects_per_job);
    steer_all(scene, plan, crew);
  });
  crew.in_phase(Phase::sweep, [&] {
    sweep_all(scene, plan, crew);
    drain_mail(scene, crew);
  });
  crew.in_phase(Phase::watch, [&] {
    watch_all(scene, crew);
    drain_mail(scene, crew);
  });
  crew.in_phase(Phase::manage, [&] {
    manage_all(scene, crew);
    drain_mail(scene, crew);
    finish_step(scene, crew);
  });
}

void Engine::publish() {
  run_timers(scene, scene.clock.time());
  find_sightings(scene, crew);
  bulletin.gather_events(scene, crew);
  if (track_changes) bulletin.gather_changes(scene, crew);
  crew.stats.batches = static_cast<std::uint32_t>(plan.shares().size());
}

Engine::Engine(const WorldDef& def, const std::shared_ptr<jobs::Executor>& executor,
               const Tuning& how)
    : tuning(how),
      track_changes(def.track_changes),
      scene(how.largest_batch),
      crew(scene, executor, std::min(executor->worker_count() * how.jobs_per_thread, 512U),
           def.profile),
      lanes(def.lanes, def.lane_capacity) {
  scene.clock.rate = def.tick_rate;
  scene.dice.state = def.seed;
  scene.outbox.wanted = def.events;
}

std::size_t Engine::bytes() const {
  return sizeof *this + scene.bytes() + crew.bytes() + plan.bytes() + bulletin.bytes() +
         lanes.bytes();
}

}  // namespace cellstep::detail

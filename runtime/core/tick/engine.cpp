// The tick, from top to bottom. docs/architecture.md draws it.
#include "core/tick/engine.hpp"

#include "core/commands/streaming.hpp"
#include "core/commands/upkeep.hpp"
#include "core/tick/phases.hpp"
#include "core/tick/validation.hpp"
#include "step/quantum_clock.hpp"

namespace cellstep::detail {

void Engine::tick(std::optional<double> elapsed) {
  runner.in_phase(Phase::commands, [&] { take_commands(); });
  if (elapsed > physics::longest_gap) invalidate_caches(scene);
  for (const physics::Clock& clock : scene.clock.next_tick(elapsed)) step(clock);
  runner.in_phase(Phase::publish, [&] { publish(); });
  runner.collect_stats(output.stats, output.timings);
}

void Engine::take_commands() {
  output.applied.clear();
  lanes.drain([&](const Command& command) { output.applied.push_back(command); });
  apply(output.applied);
  place_arrivals(scene);  // unless the first command already has
}

void Engine::apply(std::span<const Command> commands) {
  runner.stats.commands += commands.size();
  run_commands(scene, runner, commands, tuning.objects_per_job);
}

void Engine::step(const physics::Clock& clock) {
  runner.clock = clock;
  runner.clock.mends_short_steps = scene.version > 1;
  runner.in_phase(Phase::steer, [&] {
    apply_viewer_gate(scene);
    if (validates) abort_if_any(find_stale_cache(scene, clock));
    plan.make(scene.index.batches, runner, tuning.objects_per_job, tuning.max_in_cache);
    steer_all(scene, plan, runner);
    drain_mail(scene, runner);
  });
  runner.in_phase(Phase::sweep, [&] {
    sweep_all(scene, plan, runner, tuning.objects_per_job);
    drain_mail(scene, runner);
  });
  runner.in_phase(Phase::watch, [&] {
    watch_all(scene, runner);
    drain_mail(scene, runner);
  });
  runner.in_phase(Phase::manage, [&] {
    if (validates) abort_if_any(find_skipped_work(scene, clock));
    manage_all(scene, runner);
    drain_mail(scene, runner);
    finish_step(scene, runner);
  });
}

void Engine::publish() {
  check_footings(scene);
  run_timers(scene, scene.clock.time());
  find_sightings(scene, runner);
  if (validates) abort_if_any(find_stale_view(scene));
  output.gather_events(scene, runner);
  if (track_changes) output.change_list.gather(scene, runner);
  runner.stats.batches = static_cast<std::uint32_t>(plan.shares().size());
}

Engine::Engine(const WorldDef& def, const std::shared_ptr<jobs::Executor>& executor,
               const Tuning& how)
    : tuning(how),
      track_changes(def.track_changes),
      scene(how.largest_batch),
      runner(scene, executor, std::min(executor->worker_count() * how.jobs_per_thread, 512U),
             def.profile),
      lanes(def.lanes, def.lane_capacity) {
  scene.rules = def.rules;
  scene.clock.rate = def.tick_rate;
  scene.random.state = def.seed;
  scene.outbox.wanted = def.events;
}

std::size_t Engine::bytes() const {
  return sizeof *this + scene.bytes() + runner.bytes() + plan.bytes() + output.bytes() +
         lanes.bytes();
}

}  // namespace cellstep::detail

#include "support/simulation.hpp"

#include <hwy/targets.h>

#include "common/failure.hpp"
#include "support/invariants.hpp"
#include "support/lockstep.hpp"
#include "support/random_world.hpp"

namespace cellstep::test {
namespace {

Rig random_rig(Chance& chance) {
  const unsigned threads = chance.among({2U, 3U, 8U});
  const detail::Tuning tuning{.largest_batch = chance.among({2U, 5U, 16U}),
                              .objects_per_job = 1,
                              .max_in_cache = chance.among({1U, 8192U})};
  if (chance.one_in(4))
    return {std::to_string(threads) + " threads", jobs::make_thread_executor(threads), tuning};
  const std::uint32_t word = chance.word();
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  const std::int64_t target = targets[word % targets.size()];
  return {std::string("shuffled jobs on ") + hwy::TargetName(target),
          make_shuffling_executor(threads, word), tuning, target};
}

void note_reach(Simulation& reach, const World& world, std::span<const Command> commands) {
  for (const Event& event : world.events()) reach.events.set(event.kind());
  for (const Command& command : commands) {
    if (world.object(command.object) || std::holds_alternative<Despawn>(command.action))
      reach.commands_executed.set(command.action.index());
  }
  reach.fast_sweeps += world.stats().swept - world.stats().swept_fully;
  reach.full_sweeps += world.stats().swept_fully;
}

std::string play(const formats::Scenario& scenario, Simulation& reach) {
  Chance chance(~scenario.seed);
  Lockstep lockstep(scenario, {{"1 thread", jobs::make_thread_executor(1)}, random_rig(chance)},
                    {.track_changes = true, .lanes = 1, .lane_capacity = 1});
  const World& world = lockstep.runners[0].world;
  Auditor auditor(world);
  formats::Schedule schedule(scenario.script);
  while (world.tick() < scenario.ticks) {
    if (std::string fault = lockstep.play_tick(); !fault.empty()) return fault;
    const std::vector<Command>& commands = schedule.at(world.tick()).commands;
    std::string fault = broken_invariant(world);
    if (fault.empty()) fault = auditor.audit(commands);
    if (!fault.empty()) return "tick " + std::to_string(world.tick()) + ", " + fault;
    note_reach(reach, world, commands);
    if (chance.one_in(70)) {
      lockstep.restore(lockstep.runners[1], random_rig(chance));
      ++reach.restores;
    }
  }
  return {};
}

}  // namespace

std::string Simulation::run(const formats::Scenario& scenario) { return play(scenario, *this); }

std::string Simulation::run(std::uint64_t seed) {
  const formats::Scenario scenario = random_scenario(seed);
  const std::filesystem::path path = folder / ("seed-" + std::to_string(seed) + ".json");
  formats::FileOutput file(path);
  must(formats::write_scenario(scenario, file));
  file.commit();

  const Result<std::string> played = caught([&] { return play(scenario, *this); });
  const std::string fault = played ? *played : played.error().message;
  if (!fault.empty())
    return "seed " + std::to_string(seed) + ", " + fault + "; the scenario is " + path.string();
  std::filesystem::remove(path);
  return {};
}

}  // namespace cellstep::test

#include <algorithm>

#include "core/commands/apply.hpp"
#include "core/commands/prefetching.hpp"
#include "core/tick/phases.hpp"
#include "jobs/sort_by_id.hpp"

namespace cellstep::detail {
namespace {

/// Runs the first local command of each of a job's objects, and leaves the others in `chosen`.
void run_job_commands(Scene& scene, std::span<const Command> commands, Job& job) {
  constexpr std::size_t lead = 3;
  jobs::Vector<JobData::LocalCommand>& local_commands = job.data.local_commands;
  jobs::sort_by_id(local_commands, job.data.spare_commands,
                   [](const auto& a, const auto& b) { return a.index < b.index; });
  jobs::pipeline(
      local_commands.size(), lead,
      [&](std::size_t n) {
        physics::prefetch(&commands[local_commands[n].index], sizeof(Command));
      },
      [&](std::size_t n) { prefetch_entries(scene, commands[local_commands[n].index]); },
      [&](std::size_t n) { prefetch_objects(scene, commands[local_commands[n].index]); },
      [&](std::size_t n) { prefetch_parts(scene, commands[local_commands[n].index]); },
      [&](std::size_t n) {
        const auto [id, index] = local_commands[n];
        const bool is_first = n == 0 || local_commands[n - 1].id != id;
        if (!is_first || !try_local_command(scene, commands[index], job.context)) {
          job.data.chosen.push_back(index);
        }
      });
  local_commands.clear();
}

/// Runs the commands from `first` on, which are all local commands. An object's goes to the job
/// that will take its mail, and find it in the cache.
void run_local_commands(Scene& scene, JobRunner& runner, std::span<const Command> commands,
                        std::size_t first) {
  for (auto index = static_cast<std::uint32_t>(first); index < commands.size(); ++index) {
    const ObjectId id = commands[index].object;
    runner.job_data[runner.router.partition_of(id)].local_commands.push_back({id, index});
  }
  runner.clock = scene.context_at(scene.clock.command_time()).clock;
  runner.next_moment();
  runner.fork(runner.router.partitions, [&](Job& job) { run_job_commands(scene, commands, job); });
  drain_mail(scene, runner);
  for (JobData& data : runner.job_data) {
    const jobs::Vector<std::uint32_t>& left = data.chosen;
    with_prefetching(
        scene, left.size(), [&](std::size_t n) -> const Command& { return commands[left[n]]; },
        [&](std::size_t n) { apply_in_batch(scene, commands[left[n]], left[n]); });
    data.chosen.clear();
  }
}

}  // namespace

void run_commands(Scene& scene, JobRunner& runner, std::span<const Command> commands,
                  std::size_t min_to_share) {
  std::size_t done = 0;
  // Lost objects whose cell has arrived are placed by the first command that passes its checks.
  for (; done < commands.size() && scene.waiters.next_arrival(); ++done) {
    apply_in_batch(scene, commands[done], done);
  }
  for (std::size_t first = done, last = done; first < commands.size(); first = ++last) {
    while (last < commands.size() && is_local_command(commands[last])) ++last;
    if (last - first < min_to_share) continue;
    apply_all(scene, commands.first(first), done);
    run_local_commands(scene, runner, commands.first(last), first);
    done = last;
  }
  apply_all(scene, commands, done);
}

}  // namespace cellstep::detail

#include <algorithm>

#include "core/commands/apply.hpp"
#include "core/commands/look_ahead.hpp"
#include "core/tick/phases.hpp"
#include "jobs/sort_by_id.hpp"

namespace cellstep::detail {
namespace {

/// Runs the first errand of each of a desk's objects, and leaves the others in `chosen`.
void run_desk_errands(Scene& scene, std::span<const Command> commands, Job& job) {
  constexpr std::size_t lead = 3;
  jobs::Vector<Desk::Errand>& errands = job.desk.errands;
  jobs::sort_by_id(errands, job.desk.spare_errands,
                   [](const auto& a, const auto& b) { return a.index < b.index; });
  jobs::pipeline(
      errands.size(), lead,
      [&](std::size_t n) { jobs::prefetch(&commands[errands[n].index], sizeof(Command)); },
      [&](std::size_t n) { prefetch_entries(scene, commands[errands[n].index]); },
      [&](std::size_t n) { prefetch_objects(scene, commands[errands[n].index]); },
      [&](std::size_t n) { prefetch_parts(scene, commands[errands[n].index]); },
      [&](std::size_t n) {
        const auto [id, index] = errands[n];
        const bool is_first = n == 0 || errands[n - 1].id != id;
        if (!is_first || !try_errand(scene, commands[index], job.context)) {
          job.desk.chosen.push_back(index);
        }
      });
  errands.clear();
}

/// Runs the commands from `first` on, which are all errands. An object's goes to the job that will
/// take its mail, and find it in the cache.
void run_errands(Scene& scene, Crew& crew, std::span<const Command> commands, std::size_t first) {
  for (auto index = static_cast<std::uint32_t>(first); index < commands.size(); ++index) {
    const ObjectId id = commands[index].object;
    crew.desks[crew.office.partition_of(id)].errands.push_back({id, index});
  }
  crew.clock = scene.context_at(scene.clock.command_time()).clock;
  crew.next_moment();
  crew.fork(crew.office.partitions, [&](Job& job) { run_desk_errands(scene, commands, job); });
  drain_mail(scene, crew);
  for (Desk& desk : crew.desks) {
    const jobs::Vector<std::uint32_t>& left = desk.chosen;
    with_look_ahead(
        scene, left.size(), [&](std::size_t n) -> const Command& { return commands[left[n]]; },
        [&](std::size_t n) { apply_in_batch(scene, commands[left[n]], left[n]); });
    desk.chosen.clear();
  }
}

}  // namespace

void run_commands(Scene& scene, Crew& crew, std::span<const Command> commands,
                  std::size_t fewest_to_share) {
  std::size_t done = 0;
  // Lost objects whose cell has arrived are placed by the first command that is admitted.
  for (; done < commands.size() && scene.agenda.next_arrival(); ++done) {
    apply_in_batch(scene, commands[done], done);
  }
  for (std::size_t first = done, last = done; first < commands.size(); first = ++last) {
    while (last < commands.size() && is_errand(commands[last])) ++last;
    if (last - first < fewest_to_share) continue;
    apply_all(scene, commands.first(first), done);
    run_errands(scene, crew, commands.first(last), first);
    done = last;
  }
  apply_all(scene, commands, done);
}

}  // namespace cellstep::detail

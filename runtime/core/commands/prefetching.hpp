#pragma once

#include "cellstep/commands.hpp"
#include "core/state/scene.hpp"
#include "jobs/pipeline.hpp"

namespace cellstep::detail {

// What a command will touch, in the order in which it can be found. None of it changes a result.
void prefetch_entries(const Scene& scene, const Command& command);
void prefetch_objects(const Scene& scene, const Command& command);
void prefetch_parts(const Scene& scene, const Command& command);
void prefetch_surroundings(const Scene& scene, const Command& command);

/// Calls `run(n)` for each number below `count`. Commands reach all over memory, so meanwhile it
/// fetches what the coming `command_at(n)` will touch.
template <class CommandAt, class Run>
void with_prefetching(const Scene& scene, std::size_t count, CommandAt command_at, Run run,
                      bool claims_are_judged = false) {
  constexpr std::size_t lead = 2;
  jobs::pipeline(
      count, lead, [&](std::size_t n) { prefetch_entries(scene, command_at(n)); },
      [&](std::size_t n) { prefetch_objects(scene, command_at(n)); },
      [&](std::size_t n) { prefetch_parts(scene, command_at(n)); },
      [&](std::size_t n) {
        if (claims_are_judged && std::holds_alternative<ClientMove>(command_at(n).action)) return;
        prefetch_surroundings(scene, command_at(n));
      },
      run);
}

}  // namespace cellstep::detail

#include "motion/manage_run.hpp"

#include <array>
#include <span>

#include "motion/step.hpp"

namespace cellstep::physics {

// Objects do not affect each other here, so they are grouped by what their move is doing. That
// makes the branches predictable, and so lets the square roots of several objects overlap.
CELLSTEP_FLATTEN std::size_t manage_run(const ObjectRun& run, Managed* notable,
                                        const Context& context) {
  constexpr std::size_t plans = 8;  // the subsets of the three nodes
  std::array<std::array<std::uint8_t, longest_managed_run>, plans> groups;
  std::array<std::size_t, plans> sizes{};
  for (std::size_t index = 0; index < run.size; ++index) {
    const Agent* agent = run[index].agent;
    const std::size_t plan = agent != nullptr ? agent->move.nodes.bits() % plans : 0;
    groups[plan][sizes[plan]++] = static_cast<std::uint8_t>(index);
  }
  constexpr std::size_t lag = 16;  // from fetching an object to reading where its agent is
  std::size_t turn = 0;
  std::size_t count = 0;
  for (std::size_t plan = 0; plan < plans; ++plan) {
    for (const std::uint8_t index : std::span(groups[plan]).first(sizes[plan])) {
      run.upcoming.fetch_object(turn);
      if (turn >= lag) run.upcoming.fetch_agent(turn - lag, sizeof(Agent));
      ++turn;
      Object& object = run[index];
      const bool blips = object.is(State::awake) && manage(object, context);
      const bool idle = is_idle(object);
      if (idle || object.extras) notable[count++] = {index, blips, idle};
    }
  }
  run.upcoming.fetch_objects_from(turn);
  run.upcoming.fetch_agents_from(turn - std::min(turn, lag), sizeof(Agent));
  return count;
}

}  // namespace cellstep::physics

// Plays one scenario on the oracle and on worlds that are run in different ways, tick by tick.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "core/tick/access.hpp"
#include "formats/scenario/runner.hpp"
#include "support/oracle.hpp"

namespace cellstep::test {

/// A way to run a world. No result may depend on it.
struct Rig {
  std::string name;
  std::shared_ptr<jobs::Executor> executor;
  detail::Tuning tuning{};
  std::int64_t vector_target = 0;  ///< of Highway; 0 is the best that the machine has
};

/// Cuts even a small scene into many batches and jobs.
inline constexpr detail::Tuning fine_grained{.largest_batch = 8, .objects_per_job = 2};

/// Runs the jobs of a fork on the calling thread, in a random order and as random workers.
std::shared_ptr<jobs::Executor> make_shuffling_executor(unsigned workers, std::uint64_t seed);

/// A world at a scenario's tick 0.
World make_world(const formats::Scenario& scenario, const Rig& rig, const WorldDef& def = {});

class Lockstep {
 public:
  struct Runner {
    Rig rig;
    World world;
    std::optional<formats::ScenarioRunner> player{};
    std::uint32_t max_threads = 0;  ///< that took part in one tick
  };

  /// The scenario must outlive it.
  Lockstep(const formats::Scenario& scenario, const std::vector<Rig>& rigs,
           const WorldDef& def = {});

  /// Says how a world's state or events now differ from the oracle's, or is empty.
  [[nodiscard]] std::string play_tick();
  /// The same for each tick up to `last`, or up to the first difference.
  [[nodiscard]] std::string play_until(std::uint64_t last);
  /// Saves a runner's world, and goes on with what that restores to, on another rig's threads.
  void restore(Runner& runner, const Rig& rig);

  Oracle oracle;
  std::deque<Runner> runners;

 private:
  const formats::Scenario& scenario_;
};

}  // namespace cellstep::test

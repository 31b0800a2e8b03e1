#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "cellstep/world.hpp"
#include "core/tick/job_runner.hpp"
#include "core/tick/plan.hpp"
#include "core/tick/tick_output.hpp"
#include "jobs/lanes.hpp"

namespace cellstep::detail {

class Recorder;

/// How work is cut up. No result depends on it, which tests check by varying it.
struct Tuning {
  std::uint32_t largest_batch = jobs::batch_capacity;
  std::uint32_t objects_per_job = 96;  ///< the fewest that are worth a job
  std::uint32_t jobs_per_thread = 16;
  /// With more busy objects than this for each thread, the sweep takes the batches in reverse.
  std::uint32_t max_in_cache = 8'192;
};

/// A scene, and all that it takes to tick it. `World` is a guarded front to this.
struct Engine {
  Engine(const WorldDef& def, const std::shared_ptr<jobs::Executor>& executor, const Tuning& how);

  /// One tick: of the fixed length, or of `elapsed` seconds by the quantum clock.
  void tick(std::optional<double> elapsed);
  /// A batch of commands, at the start of a tick or ahead of it.
  void apply(std::span<const Command> commands);

  [[nodiscard]] std::size_t bytes() const;

  Tuning tuning;
  bool track_changes;
  bool failed = false;
  Scene scene;
  JobRunner runner;
  Plan plan;
  TickOutput output;
  jobs::Lanes<Command> lanes;
  /// For `World` to call. They are last, because one reads the rest as it ends. A shared pointer
  /// can destroy them without knowing their type.
  std::shared_ptr<Recorder> recorder;
  std::shared_ptr<Recorder> flight_recorder;
  mutable std::mutex flight_recorder_mutex;  ///< held to set that, and by other threads to copy it

 private:
  void take_commands();
  void step(const physics::Clock& clock);
  void publish();
};

}  // namespace cellstep::detail

// Plays a scenario on a world:
//
//     World world = must(World::create(world_def(scenario)));
//     must(set_up(scenario, world));
//     ScenarioRunner player(scenario, world);
//     while (world.tick() < scenario.ticks) must(player.play_tick());
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cellstep/world.hpp"
#include "formats/scenario/scenario.hpp"
#include "formats/scenario/scripted_camera.hpp"

namespace cellstep::formats {

/// `def`, with the scenario's tick rate and seed.
[[nodiscard]] WorldDef world_def(const Scenario& scenario, WorldDef def = {});

/// An initial object that could not be placed.
struct LeftOut {
  ObjectId id = 0;
  std::string reason{};
};

/// Gives an empty world the scenario's geometry, shapes and objects: its state at tick 0. This
/// raises no events, and leaves none selected. Afterwards `Scenario::objects` may be freed.
[[nodiscard]] Result<std::vector<LeftOut>> set_up(const Scenario& scenario, World& world);

/// Sums over the ticks that a player has run.
struct Totals {
  std::uint64_t target_updates = 0;
  std::uint64_t moves_done = 0;
  std::uint64_t skipped = 0;  ///< commands for an object that did not exist
  std::uint64_t failed = 0;   ///< commands that the world turned down for any other error
  double path_m = 0;
};

class ScenarioRunner {
 public:
  /// Goes on from whichever tick the world has reached. It selects `events`, and the kinds that its
  /// totals need. The scenario and the world must outlive it.
  ScenarioRunner(const Scenario& scenario, World& world, EventKinds events = {});

  /// Applies the next tick's commands in file order, runs the tick, and counts its events.
  Result<> play_tick();

  /// The wall time of the last tick, commands and events included, but not their look-up.
  [[nodiscard]] double tick_ms() const { return tick_ms_; }
  [[nodiscard]] const Totals& totals() const { return totals_; }
  [[nodiscard]] const ScriptedCamera& camera() const { return camera_; }

 private:
  Result<> apply(const DueCommands& due);
  Result<> perform(const PublishLandblock& command);
  Result<> perform(const WithdrawLandblock& command);
  Result<> perform(const PublishCell& command);
  Result<> perform(const WithdrawCell& command);
  Result<> perform(const Advance& command);
  Result<> perform(const CameraCommand auto& command) { return camera_.perform(command); }
  void count_events();

  const Scenario* scenario_;
  World* world_;
  Schedule schedule_;
  std::map<CellId, Landblock> lone_cells_;  ///< built for `PublishCell`
  std::optional<double> elapsed_;           ///< this tick's `Advance`
  double tick_ms_ = 0;
  Totals totals_;
  ScriptedCamera camera_;
};

}  // namespace cellstep::formats

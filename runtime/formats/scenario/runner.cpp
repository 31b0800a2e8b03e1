#include "formats/scenario/runner.hpp"

#include <fmt/format.h>

#include <chrono>

#include "common/failure.hpp"
#include "formats/text/names.hpp"

namespace cellstep::formats {
namespace {

Error missing_geometry(std::uint32_t id) {
  return {ErrorCode::invalid_argument, fmt::format("the scenario has no geometry 0x{:04X}", id)};
}

/// Why a spawn left its object out, if it did.
std::optional<std::string> spawn_fault(const Result<Outcome>& outcome) {
  if (!outcome) {
    if (outcome.error().code == ErrorCode::out_of_memory) throw Failure(outcome.error());
    return outcome.error().message;
  }
  if (!outcome->placement || outcome->placement->error == PlacementError::ok) return std::nullopt;
  return std::string(name_of(outcome->placement->error));
}

}  // namespace

WorldDef world_def(const Scenario& scenario, WorldDef def) {
  def.tick_rate = scenario.tick_rate;
  def.seed = scenario.seed;
  def.rules = scenario.rules;
  return def;
}

Result<std::vector<LeftOut>> set_up(const Scenario& scenario, World& world) {
  return caught([&] {
    world.select_events({});
    for (const Landblock& landblock : scenario.landblocks) must(world.publish(landblock));
    for (const CellId id : scenario.unpublished.cells) must(world.withdraw_cell(id));
    for (const LandblockId id : scenario.unpublished.landblocks) must(world.withdraw_landblock(id));
    for (const NamedShape& shape : scenario.shapes) must(world.define_shape(shape.def));
    for (const MotionTable& table : scenario.motion_tables) must(world.define_motion_table(table));

    std::vector<LeftOut> left_out;
    for (const InitialObject& object : scenario.objects) {
      if (auto fault = spawn_fault(world.apply({object.id, object.spawn()}))) {
        left_out.push_back({object.id, std::move(*fault)});
      }
    }
    return left_out;
  });
}

ScenarioRunner::ScenarioRunner(const Scenario& scenario, World& world, EventKinds events)
    : scenario_(&scenario), world_(&world), schedule_(scenario.script) {
  world.select_events(events | EventKinds{EventKind::target_update, EventKind::move_done,
                                          EventKind::command_failed});
}

Result<> ScenarioRunner::play_tick() {
  const DueCommands& due = schedule_.at(world_->tick() + 1);
  const auto start = std::chrono::steady_clock::now();
  elapsed_.reset();
  if (Result<> applied = apply(due); !applied) return applied;
  if (Result<> ran = elapsed_ ? world_->advance(*elapsed_) : world_->step(); !ran) return ran;
  count_events();
  tick_ms_ =
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  return camera_.update(*world_, elapsed_.value_or(1 / scenario_->tick_rate));
}

Result<> ScenarioRunner::apply(const DueCommands& due) {
  std::size_t done = 0;
  const auto apply_up_to = [&](std::size_t end) {
    const std::span batch = std::span(due.commands).subspan(done, end - done);
    done = end;
    return batch.empty() ? Result<>() : world_->apply_all(batch);
  };
  for (const auto& [after, command] : due.host) {
    Result<> result = apply_up_to(after);
    if (result) result = std::visit([this](const auto& held) { return perform(held); }, command);
    if (!result) return result;
  }
  return apply_up_to(due.commands.size());
}

Result<> ScenarioRunner::perform(const PublishLandblock& command) {
  const Landblock* const landblock = scenario_->find_landblock(command.landblock);
  if (landblock == nullptr) return missing_geometry(command.landblock);
  return world_->publish(*landblock);
}

Result<> ScenarioRunner::perform(const WithdrawLandblock& command) {
  return world_->withdraw_landblock(command.landblock);
}

Result<> ScenarioRunner::perform(const PublishCell& command) {
  auto built = lone_cells_.find(command.cell);
  if (built == lone_cells_.end()) {
    const CellDef* const cell = scenario_->find_cell(command.cell);
    if (cell == nullptr) return missing_geometry(command.cell);
    Result<Landblock> alone = Landblock::build({.id = landblock_of(cell->id), .cells = {*cell}});
    if (!alone) return alone.error();
    built = lone_cells_.emplace(command.cell, *std::move(alone)).first;
  }
  return world_->publish(built->second);
}

Result<> ScenarioRunner::perform(const WithdrawCell& command) {
  return world_->withdraw_cell(command.cell);
}

Result<> ScenarioRunner::perform(const Advance& command) {
  elapsed_ = command.elapsed;
  return {};
}

void ScenarioRunner::count_events() {
  for (const Event& event : world_->events()) {
    if (event.kind() == EventKind::target_update) ++totals_.target_updates;
    if (event.kind() == EventKind::move_done) ++totals_.moves_done;
    if (const auto* failure = event.as<CommandFailed>()) {
      ++(failure->code == ErrorCode::unknown_object ? totals_.skipped : totals_.failed);
    }
  }
  totals_.path_m += world_->stats().path_m;
}

}  // namespace cellstep::formats

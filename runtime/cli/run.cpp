// `cellstep run`.
#include <fmt/format.h>

#include <chrono>
#include <cstdio>
#include <filesystem>

#include "cellstep/storage.hpp"
#include "common/failure.hpp"
#include "common/process.hpp"
#include "console.hpp"
#include "formats/report/trace.hpp"
#include "run_report.hpp"
#include "scenario_label.hpp"
#include "source.hpp"
#include "subcommands.hpp"

namespace cellstep::cli {
namespace {

/// The files that a run writes as it goes.
class RunFiles {
 public:
  explicit RunFiles(const RunOptions& options) {
    if (options.trace) trace_.emplace(*options.trace);
    if (options.profile) timeline_.emplace(profile_.emplace(*options.profile));
  }

  void add_tick(const World& world, const formats::ScenarioRunner& player) {
    if (trace_) must(formats::write_trace_tick(world, *trace_, &player.camera()));
    if (timeline_) timeline_->add_tick(world.tick(), world.timings());
  }

  void commit() {
    if (timeline_) timeline_->finish();
    if (trace_) trace_->commit();
    if (profile_) profile_->commit();
  }

 private:
  std::optional<formats::FileOutput> trace_;
  std::optional<formats::FileOutput> profile_;
  std::optional<formats::TimelineWriter> timeline_;
};

void check_run_outputs(const RunOptions& options) {
  std::vector<std::string> outputs;
  if (options.trace) outputs.push_back(*options.trace);
  if (options.profile) outputs.push_back(*options.profile);
  if (options.json) outputs.emplace_back("-");
  if (options.record) outputs.push_back(*options.record);
  if (options.flight_recorder) outputs.push_back(*options.flight_recorder);
  if (options.restore) check_outputs_apart({*options.restore}, outputs);  // but for the next save
  if (options.save) outputs.push_back(*options.save);
  check_outputs_apart({options.file.value_or("-")}, outputs);

  // A file that cannot be written should not cost a whole run to find out.
  for (const auto& written_last : {options.save, options.flight_recorder}) {
    std::error_code absent;
    if (written_last && !std::filesystem::is_other(*written_last, absent)) {
      const formats::FileOutput trial(*written_last);
    }
  }
}

formats::Scenario scenario_for(const RunOptions& options) {
  formats::Scenario scenario = load_source(options);
  scenario.ticks = options.ticks.value_or(scenario.ticks);
  return scenario;
}

World restore_for(const formats::Scenario& scenario, const std::string& path, const WorldDef& def) {
  World world = must_read(World::restore(path, def));
  if (world.tick() > scenario.ticks) {
    throw Failure(ErrorCode::invalid_argument,
                  fmt::format("{}: it is of tick {}, but the run ends at tick {}; see --ticks",
                              path, world.tick(), scenario.ticks));
  }
  return world;
}

/// Brings the world to tick 0, and returns how many objects were left out.
std::size_t populate(const formats::Scenario& scenario, World& world) {
  const std::vector<formats::LeftOut> left_out = must(formats::set_up(scenario, world));
  for (const auto& [id, reason] : left_out) {
    note(fmt::format("object {} (0x{:08X}) cannot be placed, and is left out: {}", id, id, reason));
  }
  return left_out.size();
}

void begin_recordings(const formats::Scenario& scenario, World& world, const RunOptions& options) {
  if (options.flight_recorder) must(world.start_flight_recorder());
  if (options.record) must(world.record(*options.record));
  std::vector<std::string> names;
  names.reserve(scenario.shapes.size());
  for (const formats::NamedShape& shape : scenario.shapes) names.push_back(shape.name);
  record_shape_names(world, names);
}

void play(const formats::Scenario& scenario, World& world, const RunOptions& options,
          std::string_view label, RunReport& report) {
  defer_signals();
  RunFiles files(options);
  formats::ScenarioRunner player(scenario, world, options.trace ? EventKinds::all() : EventKinds{});
  formats::TickMeter meter(scenario.ticks - world.tick());
  ProgressBar progress(scenario.ticks);
  if (options.profile) report.projection.emplace();

  begin_recordings(scenario, world, options);
  files.add_tick(world, player);
  const Result<> played = caught([&] {
    while (world.tick() < scenario.ticks) {
      must(player.play_tick());
      if (options.record && !world.recording()) must(world.stop_recording());
      const bool measured = meter.add(player.tick_ms(), world.stats());
      if (measured && report.projection)
        report.projection->add_tick(world.timings(), player.tick_ms());
      files.add_tick(world, player);
      progress.show(world.tick());
      stop_if_signalled();
    }
  });
  // The last ticks are of most use after a run that failed or was stopped.
  const Result<> written =
      options.flight_recorder ? world.write_flight_recording(*options.flight_recorder) : Result<>();
  must(played);
  must(written);
  must(world.stop_flight_recorder());
  must(world.stop_recording());
  if (options.save) must(save_with_label(world, *options.save, label));
  files.commit();
  report.cost = meter.cost();
  report.totals = player.totals();
}

}  // namespace

void execute(const RunOptions& options) {
  check_run_outputs(options);
  const auto start = std::chrono::steady_clock::now();
  formats::Scenario scenario = scenario_for(options);
  const ThreadPool pool = must(ThreadPool::create(options.threads.value_or(0)));
  const WorldDef def = formats::world_def(scenario, {.pool = pool,
                                                     .track_changes = options.track_changes,
                                                     .profile = options.profile.has_value()});
  World world =
      options.restore ? restore_for(scenario, *options.restore, def) : must(World::create(def));

  RunReport report{.tick_rate = scenario.tick_rate, .threads = pool.threads()};
  if (!options.restore) report.left_out = populate(scenario, world);
  report.load_s = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  const std::string label = options.save || options.restore ? label_of(scenario) : "";
  if (options.restore) warn_if_saved_from_another(*options.restore, label);
  scenario.objects = std::vector<formats::InitialObject>();
  play(scenario, world, options, label, report);

  report.objects = world.object_count();
  report.census = formats::take_census(world);
  report.ticks = world.tick();
  report.hash = world.hash();
  report.world_bytes = world.bytes();
  report.peak_bytes = peak_resident_bytes();
  if (options.trace == "-" || options.profile == "-") {
    std::fputs(as_summary(report).c_str(), stderr);
  } else {
    print(options.json ? as_json(report) : as_summary(report));
  }
}

}  // namespace cellstep::cli

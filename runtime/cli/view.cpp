// `cellstep view`.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <functional>

#include "cellstep/storage.hpp"
#include "common/failure.hpp"
#include "console.hpp"
#include "formats/scenario/runner.hpp"
#include "place.hpp"
#include "source.hpp"
#include "subcommands.hpp"
#include "viewer/page.hpp"

namespace cellstep::cli {
namespace {

/// A run to look at.
struct TickSource {
  viewer::Caption caption;
  const World& world;
  std::function<bool()> step;                    ///< answers false if there is no further tick
  std::function<void(viewer::Page&)> remark;     ///< on how the run went
  std::function<viewer::PhaseTimes()> phase_ms;  ///< of the last tick
  std::function<std::vector<formats::NamedShape>()> shapes;
};

/// Snapshots and recordings both begin with these letters, and no scenario can.
bool is_stored(const std::string& path) {
  std::error_code error;
  if (path == "-" || !std::filesystem::is_regular_file(path, error)) return false;
  std::string start(4, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start == "CELL";
}

void wind_to_first_tick(const TickSource& source, const ViewOptions& options) {
  const std::uint64_t first = options.from.value_or(0);
  if (options.ticks && *options.ticks < std::max(first, source.world.tick())) {
    throw Failure(ErrorCode::invalid_argument,
                  fmt::format("--ticks: tick {} comes before the page's first, {}", *options.ticks,
                              std::max(first, source.world.tick())));
  }
  ProgressBar progress(first);
  while (source.world.tick() < first) {
    if (!source.step()) {
      throw Failure(ErrorCode::invalid_argument,
                    fmt::format("--from: the run ends at tick {}, before tick {}",
                                source.world.tick(), first));
    }
    progress.show(source.world.tick());
    stop_if_signalled();
  }
}

void gather_ticks(const TickSource& source, const ViewOptions& options, viewer::Page& page) {
  const World& world = source.world;
  const std::uint64_t first = world.tick();
  const std::uint64_t last = options.ticks ? *options.ticks : first + viewer::default_ticks;
  ProgressBar progress(last);
  bool has_room = page.add_tick(world, source.phase_ms());
  std::uint64_t reached = first;
  // One step beyond the page tells whether the run goes on.
  while (source.step()) {
    if (!has_room || reached == last) {
      page.remark(fmt::format("Ticks after {} are cut{}.", reached,
                              reached == last ? "" : ", because the page is full"));
      return;
    }
    has_room = page.add_tick(world, source.phase_ms());
    progress.show(reached = world.tick());
    stop_if_signalled();
  }
}

void write_page(const TickSource& source, const ViewOptions& options) {
  defer_signals();
  formats::FileOutput output(options.output.value());
  viewer::Page page(source.caption, {options.around, options.landblock, options.radius});
  const std::uint64_t start = source.world.tick();
  wind_to_first_tick(source, options);
  if (source.world.tick() > start) {
    page.remark(fmt::format("Ticks before {} are cut.", source.world.tick()));
  } else if (options.from && *options.from < start) {
    page.remark(fmt::format("The recording begins at tick {}.", start));
  }
  gather_ticks(source, options, page);
  source.remark(page);
  page.write(source.shapes(), output);
  stop_if_signalled();
  output.commit();
  for (const std::string& remark : page.remarks()) note(remark);
}

std::vector<formats::NamedShape> shapes_of(const Replay& replay) {
  std::vector<formats::NamedShape> shapes;
  for (auto& [name, def] : replay.shapes()) shapes.push_back({std::move(name), std::move(def)});
  return shapes;
}

void view_recording(const std::string& title, const ViewOptions& options) {
  if (options.animated || options.rules) {
    throw Failure(ErrorCode::invalid_argument,
                  fmt::format("{}: a recording plays as it was made",
                              options.animated ? "--animated" : "--rules"));
  }
  Replay replay =
      must_read(Replay::open(options.file.value(), {.threads = options.threads.value_or(0)}));
  replay.select_events(EventKinds::all());
  const std::uint64_t start = replay.world().tick();
  bool lacks_times = false;
  const auto phase_ms = [&] {
    viewer::PhaseTimes times = replay.world().stats().phase_ms;
    if (const auto recorded = replay.recorded_phase_ms()) {
      std::ranges::copy(*recorded, times.begin());
    } else if (replay.world().tick() > start) {
      lacks_times = true;
    }
    return times;
  };
  std::string damage;
  const auto step = [&] {
    const Result<bool> stepped = replay.step();
    if (stepped || stepped.error().code != ErrorCode::bad_file) return must_read(stepped);
    damage = stepped.error().message;  // the ticks before it are still worth a look
    return false;
  };
  const auto remark = [&](viewer::Page& page) {
    if (!damage.empty()) page.remark(damage);
    if (const auto tick = replay.first_difference()) {
      page.remark(fmt::format("From tick {}{}, this replay differs from the recording.", *tick,
                              replay.is_sampled() ? " or earlier" : ""));
    }
    if (replay.cut_short()) page.remark("The recording is cut short.");
    if (lacks_times) page.remark("The recording has no tick times, so these are the replay's.");
    const auto is_unnamed = [](const RecordedShape& shape) { return shape.name.empty(); };
    const std::vector<RecordedShape> shapes = replay.shapes();
    if (!shapes.empty() && std::ranges::all_of(shapes, is_unnamed)) {
      page.remark("The recording has no names for its shapes.");
    }
  };
  const auto shapes = [&] { return shapes_of(replay); };
  write_page({{title}, replay.world(), step, remark, phase_ms, shapes}, options);
}

void view_scenario(const std::string& title, const formats::Scenario& scenario,
                   ViewOptions options) {
  // The map follows the objects, so without any it needs a place to show.
  const bool is_bare = scenario.objects.empty() && scenario.script.size() == 0;
  if (is_bare && !options.landblock && !scenario.landblocks.empty()) {
    options.landblock = scenario.landblocks.front().id();
  }
  World world =
      must(World::create(formats::world_def(scenario, {.threads = options.threads.value_or(0)})));
  const std::size_t left_out = must(formats::set_up(scenario, world)).size();
  formats::ScenarioRunner player(scenario, world, EventKinds::all());

  const auto step = [&] {
    if (world.tick() >= options.ticks.value_or(0) && world.tick() >= scenario.ticks) return false;
    must(player.play_tick());
    return true;
  };
  const auto remark = [&](viewer::Page& page) {
    if (left_out > 0) page.remark(fmt::format("Objects that could not be placed: {}.", left_out));
  };
  const auto phase_ms = [&] { return world.stats().phase_ms; };
  const auto shapes = [&] { return scenario.shapes; };
  write_page({{title, scenario.about}, world, step, remark, phase_ms, shapes}, options);
}

}  // namespace

void execute(const ViewOptions& options) {
  if (options.dat) {
    const LandblockId id = options.landblock.value();
    const DataFiles files = open_data_files(*options.dat, options.output.value());
    return view_scenario(fmt::format("0x{:04X}", id), scenario_of_place(files, id), options);
  }
  const std::string path = options.file.value_or("-");
  check_outputs_apart({path}, {options.output.value()});
  const std::string title =
      options.workload.value_or(std::filesystem::path(path).filename().string());
  if (is_stored(path)) {
    view_recording(title, options);
  } else {
    view_scenario(title, load_source(options), options);
  }
}

}  // namespace cellstep::cli

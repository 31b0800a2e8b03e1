// Every flag. This is the one file that includes CLI11.
#include <CLI/CLI.hpp>
#include <limits>

#include "cellstep/limits.hpp"
#include "cellstep/world.hpp"
#include "common/failure.hpp"
#include "formats/text/text.hpp"
#include "formats/workloads/workload.hpp"
#include "subcommands.hpp"

namespace cellstep::cli {
namespace {

constexpr LandblockId last_landblock = 0xFEFE;

CLI::Option* add_text(CLI::App& app, const std::string& name, std::optional<std::string>& target,
                      const std::string& kind, const std::string& help) {
  const auto store = [&target, name](const std::string& text) {
    if (text.empty()) throw CLI::ValidationError(name, "is empty");
    target = text;
  };
  return app.add_option_function<std::string>(name, store, help)->type_name(kind);
}

/// CLI11's own conversion would take 010 for 8.
template <class Whole>
CLI::Option* add_whole(CLI::App& app, const std::string& name, std::optional<Whole>& target,
                       std::uint64_t least, std::uint64_t most, const std::string& help) {
  const auto store = [&target, name, least, most](const std::string& text) {
    const std::optional<std::uint64_t> value = formats::parse_whole(text);
    if (!value || *value < least || *value > most) {
      throw CLI::ValidationError(name, "expected a whole number from " + std::to_string(least) +
                                           " to " + std::to_string(most) + ", not " +
                                           formats::in_quotes(text));
    }
    target = static_cast<Whole>(*value);
  };
  return app.add_option_function<std::string>(name, store, help)->type_name("N");
}

/// Snapshots and recordings are binary, and are replaced by renaming, so `-` names no stream.
std::string refuse_dash(const std::string& path) {
  return path == "-" ? "needs the name of a file, not -" : "";
}

void add_threads(CLI::App& app, std::optional<std::uint32_t>& threads) {
  add_whole(app, "--threads", threads, 0, limits::max_threads,
            "How many threads (0: as many as the process may use)");
}

void add_rules(CLI::App& app, std::optional<Rules>& rules) {
  const auto store = [&rules](const std::string& text) {
    if (text != "retail" && text != "shard") {
      throw CLI::ValidationError("--rules",
                                 "expected retail or shard, not " + formats::in_quotes(text));
    }
    rules = text == "shard" ? Rules::shard : Rules::retail;
  };
  app.add_option_function<std::string>("--rules", store,
                                       "retail or shard, in place of the scenario's")
      ->type_name("NAME");
}

void add_source(CLI::App& app, SourceOptions& options, const std::string& file_help) {
  std::string workloads;
  for (const std::string_view name : formats::workload_names) {
    workloads += (workloads.empty() ? "A built-in scene: " : ", ") + std::string(name);
  }
  auto* file = add_text(app, "FILE", options.file, "", file_help);
  auto* workload = add_text(app, "--workload", options.workload, "NAME", workloads)->excludes(file);
  add_whole(app, "--objects", options.objects, 1, limits::max_workload_objects,
            "How many objects the workload has (100000)")
      ->needs(workload);
  add_whole(app, "--seed", options.seed, 0, std::numeric_limits<std::uint64_t>::max(),
            "Which variant of the workload (1)")
      ->needs(workload);
  app.add_flag("--animated", options.animated,
               "Give the built-in motion table to each creature and player that has none");
  add_rules(app, options.rules);
}

void require_source(const SourceOptions& options) {
  if (!options.file && !options.workload) throw CLI::RequiredError("a FILE or a --workload");
}

void add_run(CLI::App& app, RunOptions& options, Subcommand& chosen) {
  CLI::App& run = *app.add_subcommand("run", "Run a scenario file or a built-in workload");
  add_source(run, options, "A scenario, or - for standard input");
  add_threads(run, options.threads);
  add_whole(run, "--ticks", options.ticks, 0, limits::max_ticks,
            "Stop after this tick, in place of the scenario's last");
  add_text(run, "--trace", options.trace, "OUT",
           "Write every tick's events and states as JSON Lines");
  add_text(run, "--profile", options.profile, "OUT",
           "Write phases and jobs as a Chrome trace, and project the speed-up on more cores");
  add_text(run, "--save", options.save, "SNAP", "Write a snapshot after the last tick")
      ->check(refuse_dash);
  add_text(run, "--restore", options.restore, "SNAP", "Go on from a snapshot of this scenario")
      ->check(refuse_dash)
      ->excludes("--rules");
  add_text(run, "--record", options.record, "LOG", "Write a recording, for cellstep replay")
      ->check(refuse_dash);
  add_text(run, "--flight-recorder", options.flight_recorder, "LOG",
           "Keep the last minutes at little cost, and write them as a recording at the end")
      ->check(refuse_dash);
  run.add_flag("--track-changes", options.track_changes,
               "List the objects that change in each tick, as a server would, to time that too");
  run.add_flag("--json", options.json, "Print the summary as one JSON object");
  run.callback([&] {
    require_source(options);
    chosen = options;
  });
}

void add_stored_input(CLI::App& app, const std::string& name, std::string& path,
                      const std::string& help) {
  app.add_option(name, path, help)->type_name("")->required()->check(refuse_dash);
}

void add_replay(CLI::App& app, ReplayOptions& options, Subcommand& chosen) {
  CLI::App& command =
      *app.add_subcommand("replay", "Repeat a recording, and name the first tick that differs");
  add_stored_input(command, "LOG", options.file, "A recording");
  add_threads(command, options.threads);
  command.add_flag("--json", options.json, "Print the result as one JSON object");
  command.callback([&] { chosen = options; });
}

void add_diff(CLI::App& app, DiffOptions& options, Subcommand& chosen) {
  CLI::App& command =
      *app.add_subcommand("diff", "Name the objects and fields in which two snapshots differ");
  add_stored_input(command, "A", options.a, "A snapshot");
  add_stored_input(command, "B", options.b, "Another");
  add_whole(command, "--most", options.most, 1, std::numeric_limits<std::uint32_t>::max(),
            "How many differences to print (100)");
  command.callback([&] { chosen = options; });
}

void add_view(CLI::App& app, ViewOptions& options, Subcommand& chosen) {
  CLI::App& view = *app.add_subcommand("view", "Write a run as one web page, with a map");
  add_source(view, options, "A scenario or a recording");
  add_threads(view, options.threads);
  add_text(view, "-o,--output", options.output, "PAGE",
           "The HTML file to write, or - for standard output")
      ->required();
  add_whole(view, "--from", options.from, 0, limits::max_ticks, "The first tick to keep");
  add_whole(view, "--ticks", options.ticks, 0, limits::max_ticks,
            "The last tick to keep (at most 900 after the first)");
  auto* around =
      add_whole(view, "--around", options.around, 1, std::numeric_limits<ObjectId>::max(),
                "Keep the region about this object");
  auto* landblock =
      add_whole(view, "--landblock", options.landblock, 0, last_landblock,
                "Keep the region about this landblock (in a big run, the most crowded)")
          ->excludes(around);
  add_text(view, "--dat", options.dat, "FOLDER",
           "Draw a landblock of these data files, in place of a run")
      ->needs(landblock)
      ->excludes("FILE", "--workload", "--animated", "--rules");
  add_whole(view, "--radius", options.radius, 1, static_cast<std::uint64_t>(limits::max_distance),
            "Metres from the region's centre to each side (what holds 1000 objects)");
  view.callback([&] {
    if (!options.dat) require_source(options);
    chosen = options;
  });
}

void add_scenario_output(CLI::App& app, std::optional<std::string>& path) {
  add_text(app, "-o,--output", path, "SCENARIO", "The file to write, or - for standard output")
      ->required();
}

void add_export(CLI::App& app, ExportOptions& options, Subcommand& chosen) {
  CLI::App& command = *app.add_subcommand("export", "Write a built-in workload as a scenario file");
  add_source(command, options, "A scenario to write again, or - for standard input");
  add_scenario_output(command, options.output);
  command.callback([&] {
    require_source(options);
    chosen = options;
  });
}

void add_import(CLI::App& app, ImportOptions& options, Subcommand& chosen) {
  CLI::App& command = *app.add_subcommand("import", "Turn ACE or GDLE spawn data into a scenario");
  command
      .add_option(
          "FILE", options.files,
          "SQL, CSV or a GDLE spawn map, plain or .gz, or a folder of them; applied in order")
      ->type_name("")
      ->required();
  add_scenario_output(command, options.output);
  add_text(command, "--dat", options.dat, "FOLDER",
           "Put the spawns in the geometry of these data files, in place of stand-ins");
  command.callback([&] { chosen = options; });
}

void add_data_folder(CLI::App& app, std::string& folder) {
  app.add_option("FOLDER", folder, "Where client_portal.dat and client_cell_1.dat are")
      ->type_name("")
      ->required();
}

void add_dat_check(CLI::App& dat, DatCheckOptions& options, Subcommand& chosen) {
  CLI::App& check =
      *dat.add_subcommand("check", "Read every record, and list what was repaired or left out");
  add_data_folder(check, options.folder);
  check.add_flag("--json", options.json, "Print the report as one JSON object");
  check.callback([&] { chosen = options; });
}

void add_dat_export(CLI::App& dat, DatExportOptions& options, Subcommand& chosen) {
  CLI::App& command =
      *dat.add_subcommand("export", "Write a landblock as a scenario that needs no data files");
  add_data_folder(command, options.folder);
  add_whole(command, "--landblock", options.landblock, 0, last_landblock,
            "Which one, such as 0xA9B4")
      ->required();
  add_scenario_output(command, options.output);
  command.callback([&] { chosen = options; });
}

/// Names the first word that the parser had no use for, and what may have been meant.
std::string stray_word(const CLI::App& app) {
  const CLI::App* scope = &app;
  while (!scope->get_subcommands().empty()) scope = scope->get_subcommands().front();
  const std::string word = app.remaining(true).front();
  const bool is_flag = word.starts_with('-');
  if (!is_flag && scope->get_subcommands({}).empty())
    return "unexpected argument " + formats::in_quotes(word);
  std::vector<std::string> names;
  if (is_flag) {
    for (const CLI::Option* option : scope->get_options()) {
      if (option->nonpositional()) names.push_back(option->get_name());
    }
  } else {
    for (const CLI::App* subcommand : scope->get_subcommands({}))
      names.push_back(subcommand->get_name());
  }
  const std::vector<std::string_view> known(names.begin(), names.end());
  return formats::unknown_word(is_flag ? "option" : "command", word, known);
}

}  // namespace

Subcommand parse_arguments(int argc, const char* const* argv) {
  CLI::App app("Movement and collision for large worlds, the same on any number of threads",
               "cellstep");
  app.set_version_flag("--version", std::string("cellstep ") + version(),
                       "Print the version and exit");
  app.allow_windows_style_options(false);  // or a path that begins with a slash is one there
  app.require_subcommand(1);
  Subcommand chosen;
  RunOptions run;
  add_run(app, run, chosen);
  ReplayOptions replay_options;
  add_replay(app, replay_options, chosen);
  DiffOptions diff_options;
  add_diff(app, diff_options, chosen);
  ViewOptions view_options;
  add_view(app, view_options, chosen);
  ExportOptions export_options;
  add_export(app, export_options, chosen);
  ImportOptions import_options;
  add_import(app, import_options, chosen);
  CLI::App& dat = *app.add_subcommand("dat", "Work with the client's data files");
  dat.require_subcommand(1);
  DatCheckOptions check_options;
  add_dat_check(dat, check_options, chosen);
  DatExportOptions dat_export_options;
  add_dat_export(dat, dat_export_options, chosen);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text, text);
    return PrintOptions{text.str()};
  } catch (const CLI::ParseError& error) {
    const std::string cause = app.remaining(true).empty() ? error.what() : stray_word(app);
    throw Failure(ErrorCode::invalid_argument, cause + " (see cellstep --help)");
  }
  return chosen;
}

}  // namespace cellstep::cli

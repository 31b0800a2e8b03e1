// `cellstep dat check`.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "cellstep/data_files.hpp"
#include "common/failure.hpp"
#include "console.hpp"
#include "formats/text/json_writer.hpp"
#include "subcommands.hpp"

namespace cellstep::cli {
namespace {

struct CountRow {
  std::string_view key;
  std::string_view label;
  std::uint32_t DataCounts::*count;
  std::uint32_t retail;  ///< at the end of retail, or 0 if nobody has published it
};

// docs/rules/data-files.md, section 10, has the sources.
constexpr std::array<CountRow, 19> count_rows{{
    {"portal_iteration", "portal file iteration", &DataCounts::portal_iteration, 2072},
    {"cell_iteration", "cell file iteration", &DataCounts::cell_iteration, 982},
    {"portal_records", "portal file records", &DataCounts::portal_records, 79'694},
    {"cell_records", "cell file records", &DataCounts::cell_records, 805'348},
    {"gfx_objs", "GfxObjs", &DataCounts::gfx_objs, 15'318},
    {"setups", "Setups", &DataCounts::setups, 5'935},
    {"environments", "Environments", &DataCounts::environments, 772},
    {"scenes", "Scenes", &DataCounts::scenes, 179},
    {"animations", "animations", &DataCounts::animations, 0},
    {"motion_tables", "motion tables", &DataCounts::motion_tables, 436},
    {"landblocks", "landblocks", &DataCounts::landblocks, 65'025},
    {"landblock_infos", "landblock infos", &DataCounts::landblock_infos, 5'346},
    {"cells", "indoor cells", &DataCounts::cells, 734'976},
    {"portals", "portals", &DataCounts::portals, 1'867'699},
    {"buildings", "buildings", &DataCounts::buildings, 6'979},
    {"doorways", "doorways", &DataCounts::doorways, 16'937},
    {"outdoor_statics", "outdoor statics", &DataCounts::outdoor_statics, 42'942},
    {"indoor_statics", "indoor statics", &DataCounts::indoor_statics, 0},
    {"scenery", "pieces of scenery", &DataCounts::scenery, 0},
}};

struct ProblemRow {
  std::string_view key;
  std::string_view label;
};

/// In the order of `DataProblemKind`.
constexpr std::array<ProblemRow, 4> problem_rows{{{"repaired", "repaired"},
                                                  {"dropped", "dropped"},
                                                  {"over_limit", "over a limit"},
                                                  {"damaged", "damaged"}}};

struct CheckReport {
  DataCounts counts;
  std::vector<DataProblem> problems;

  [[nodiscard]] std::uint64_t total(std::size_t kind) const {
    return std::ranges::count(problems, static_cast<DataProblemKind>(kind), &DataProblem::kind);
  }
};

const ProblemRow& row_of(const DataProblem& problem) {
  return problem_rows.at(static_cast<std::size_t>(problem.kind));
}

/// The problems come first, so that the table stays on the screen however many there are.
std::string check_as_text(const CheckReport& report) {
  std::string text;
  for (const DataProblem& problem : report.problems) {
    text += fmt::format("{}: {}\n", row_of(problem).label, problem.message);
  }
  if (!text.empty()) text += '\n';
  text += fmt::format("{:22}{:>10}{:>10}\n", "", "found", "retail");
  for (const CountRow& row : count_rows) {
    text += fmt::format("{:22}{:>10}{:>10}\n", row.label, report.counts.*row.count,
                        row.retail != 0 ? std::to_string(row.retail) : "unknown");
  }
  text += '\n';
  for (std::size_t kind = 0; kind < problem_rows.size(); ++kind) {
    text += fmt::format("{:22}{:>10}\n", problem_rows.at(kind).label, report.total(kind));
  }
  return text;
}

std::string check_as_json(const CheckReport& report) {
  formats::JsonWriter json;
  json.open('{').key("found").open('{');
  for (const CountRow& row : count_rows) json.key(row.key).whole(report.counts.*row.count);
  json.close('}').key("retail").open('{');
  for (const CountRow& row : count_rows) {
    if (row.retail != 0) json.key(row.key).whole(row.retail);
  }
  json.close('}');
  for (std::size_t kind = 0; kind < problem_rows.size(); ++kind) {
    json.key(problem_rows.at(kind).key).whole(report.total(kind));
  }
  json.key("problems").open('[');
  for (const DataProblem& problem : report.problems) {
    json.open('{').key("kind").string(row_of(problem).key);
    json.key("file").string(problem.file == DataFile::portal ? "portal" : "cell");
    json.key("record").hex(problem.record, 8).key("message").string(problem.message).close('}');
  }
  formats::TextOutput output;
  json.close(']').close('}').end_line().flush(output);
  return output.text();
}

DataCounts check_with_progress(const DataFiles& files) {
  std::optional<ProgressBar> bar;
  return must_read(files.check([&](std::uint32_t done, std::uint32_t total) {
    if (!bar) bar.emplace(total, "record");
    bar->show(done);
  }));
}

}  // namespace

void execute(const DatCheckOptions& options) {
  const DataFiles files = must_read(DataFiles::open(options.folder));
  const CheckReport report{check_with_progress(files), must(files.problems())};
  print(options.json ? check_as_json(report) : check_as_text(report));
  const auto damaged =
      std::ranges::find(report.problems, DataProblemKind::damaged, &DataProblem::kind);
  if (damaged != report.problems.end()) {
    throw Failure(ErrorCode::bad_file, damaged->message);
  }
}

}  // namespace cellstep::cli

// What the command line can ask for: docs/command-line.md. Each `execute` throws `Failure`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "cellstep/object.hpp"

namespace cellstep::cli {

inline constexpr int exit_failure = 1;
inline constexpr int exit_bad_input = 2;
inline constexpr int exit_differs = 3;

/// What to run, and on how many threads.
struct SourceOptions {
  std::optional<std::string> file{};
  std::optional<std::string> workload{};
  std::optional<std::uint32_t> objects{};
  std::optional<std::uint64_t> seed{};
  std::optional<std::uint32_t> threads{};
  std::optional<Rules> rules{};
  bool animated = false;
};

struct RunOptions : SourceOptions {
  std::optional<std::uint32_t> ticks{};
  std::optional<std::string> trace{};
  std::optional<std::string> profile{};
  std::optional<std::string> save{};
  std::optional<std::string> restore{};
  std::optional<std::string> record{};
  std::optional<std::string> flight_recorder{};
  bool track_changes = false;
  bool json = false;
};
void execute(const RunOptions& options);

struct ReplayOptions {
  std::string file{};
  std::optional<std::uint32_t> threads{};
  bool json = false;
};
/// Returns the exit code, as does the next.
[[nodiscard]] int execute(const ReplayOptions& options);

struct DiffOptions {
  std::string a{};
  std::string b{};
  std::optional<std::uint32_t> most{};
};
[[nodiscard]] int execute(const DiffOptions& options);

struct ViewOptions : SourceOptions {
  std::optional<std::string> dat{};
  std::optional<std::string> output{};
  std::optional<std::uint32_t> from{};
  std::optional<std::uint32_t> ticks{};
  std::optional<std::uint32_t> around{};
  std::optional<std::uint16_t> landblock{};
  std::optional<std::uint32_t> radius{};
};
void execute(const ViewOptions& options);

struct ExportOptions : SourceOptions {
  std::optional<std::string> output{};
};
void execute(const ExportOptions& options);

struct ImportOptions {
  std::vector<std::string> files{};
  std::optional<std::string> dat{};
  std::optional<std::string> output{};
};
void execute(const ImportOptions& options);

struct DatCheckOptions {
  std::string folder{};
  bool json = false;
};
void execute(const DatCheckOptions& options);

struct DatExportOptions {
  std::string folder{};
  std::optional<std::uint16_t> landblock{};
  std::optional<std::string> output{};
};
void execute(const DatExportOptions& options);

/// `--help` or `--version`.
struct PrintOptions {
  std::string text{};
};
void execute(const PrintOptions& options);

using Subcommand = std::variant<PrintOptions, RunOptions, ReplayOptions, DiffOptions, ViewOptions,
                                ExportOptions, ImportOptions, DatCheckOptions, DatExportOptions>;

/// Throws `Failure` on a command line that makes no sense.
[[nodiscard]] Subcommand parse_arguments(int argc, const char* const* argv);

}  // namespace cellstep::cli

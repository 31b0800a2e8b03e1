// From real spawn data to a scenario: docs/command-line.md.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "formats/scenario/scenario.hpp"

namespace cellstep::formats {

/// One row of ACE's `landblock_instance`.
struct SpawnRow {
  ObjectId guid = 0;
  Kind kind = Kind::creature;
  Pose pose{};
  friend bool operator==(const SpawnRow&, const SpawnRow&) = default;
};

struct SpawnFiles {
  /// In the order in which they apply.
  std::vector<std::string> paths;
  /// What was skipped in folders.
  std::vector<std::string> remarks;
};

/// The arguments, with each folder replaced by the spawn files below it: depth first, and by the
/// bytes of their names.
[[nodiscard]] Result<SpawnFiles> list_spawn_files(const std::vector<std::string>& arguments);

/// Such as `.sql`: in lower case, and without any `.gz` after it.
[[nodiscard]] std::string spawn_file_extension(std::string_view name);

struct ImportedRows {
  std::vector<SpawnRow> rows;
  /// What the user should know of how the files were read.
  std::vector<std::string> remarks;
};

struct ImportState;

/// Applies files to one table, in order, so that a later one can delete or replace earlier rows.
class Importer {
 public:
  Importer();
  Importer(const Importer&) = delete;
  Importer& operator=(const Importer&) = delete;
  ~Importer();

  /// Applies a file of SQL, CSV or GDLE's JSON, told apart by its name or else by how it begins. An
  /// error names the line and the cause. It leaves the table half changed, so every later call
  /// returns it too.
  Result<> read(Input& input);

  /// The rows that are left, or an error that names the first bad one.
  [[nodiscard]] Result<ImportedRows> finish() &&;

 private:
  std::unique_ptr<ImportState> state_;
  Result<> status_;
};

/// One object for each row, on stand-in terrain and in stand-in rooms, with a scripted load. Its
/// `about` says how much was made up.
[[nodiscard]] Result<Scenario> scenario_around(const std::vector<SpawnRow>& rows);

struct ImportedScene {
  Scenario scenario{};
  std::vector<std::string> remarks{};  ///< on the spawns whose landblock or cell the files lack
};

/// The same objects and load, for the geometry of the data files. The scenario holds none of it, so
/// it must be written with `dat`.
[[nodiscard]] Result<ImportedScene> scenario_in(const DataFiles& files,
                                                const std::vector<SpawnRow>& rows);

}  // namespace cellstep::formats

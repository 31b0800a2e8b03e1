// From real spawn data to a scenario: docs/command-line.md.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "formats/scenario.hpp"

namespace cellstep::formats {

/// One row of ACE's `landblock_instance`.
struct SpawnRow {
  ObjectId guid = 0;
  Kind kind = Kind::creature;
  Pose pose{};
  friend bool operator==(const SpawnRow&, const SpawnRow&) = default;
};

/// Gathers the rows of any number of files.
class Importer {
 public:
  /// Adds a file of SQL or CSV, told apart by its name or else by how it begins. An error names
  /// the line and the cause, and adds nothing.
  Result<> read(Input& input);

  [[nodiscard]] const std::vector<SpawnRow>& rows() const { return rows_; }
  /// What the user should know of how the files were read.
  [[nodiscard]] const std::vector<std::string>& remarks() const { return remarks_; }

 private:
  struct Source {
    std::uint32_t file = 0;
    std::uint32_t line = 0;
  };

  void add(const SpawnRow& row, const Input& input, std::uint32_t line);

  std::vector<SpawnRow> rows_;
  std::vector<std::string> files_;
  std::unordered_map<ObjectId, Source> sources_;
  std::vector<std::string> remarks_;
};

/// One object for each row, on stand-in terrain and in stand-in rooms, with a scripted load. Its
/// `about` says how much was made up.
[[nodiscard]] Result<Scenario> scenario_around(const std::vector<SpawnRow>& rows);

}  // namespace cellstep::formats

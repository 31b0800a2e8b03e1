// The readers of spawn files, and the state that they share. They throw `Failure`.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "formats/import/import_log.hpp"
#include "formats/import/spawn_table.hpp"
#include "formats/text/input.hpp"

namespace cellstep::formats {

/// What SQL files have defined, which lasts from one file to the next.
struct SqlCatalog {
  /// A trigger, view or function through which a statement could change the rows.
  struct IndirectWriter {
    /// The trigger's table, or the view. It is empty for a function.
    std::string table;
    SourceLine source;
  };

  /// The columns of the CREATE TABLE, if there was one.
  std::vector<std::string> columns;
  /// Whether an ALTER TABLE has made their order unknown.
  bool columns_altered = false;
  /// The databases that rows went into, as far as the files name them.
  std::set<std::string> databases;
  /// By type and name, such as `view spawns`.
  std::map<std::string, IndirectWriter> indirect_writers;
};

struct ImportState {
  ImportLog log;
  SpawnTable table{log};
  SqlCatalog catalog;
};

// Each returns whether the file had any row of the table, or any statement on its rows.
bool read_spawn_sql(Input& input, ImportState& state);
bool read_spawn_csv(Input& input, ImportState& state);
bool read_spawn_map(Input& input, ImportState& state);

}  // namespace cellstep::formats

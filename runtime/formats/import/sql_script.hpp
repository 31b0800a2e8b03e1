// The statements of an SQL file, applied to `landblock_instance` as MySQL would apply them.
// Everything throws `Failure`.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "formats/import/spawn_columns.hpp"
#include "formats/import/spawn_readers.hpp"
#include "formats/import/sql_lexer.hpp"

namespace cellstep::formats {

inline constexpr std::string_view instance_table = "landblock_instance";
/// The most columns of a table, and the most tables of a statement.
inline constexpr std::size_t max_sql_columns = 256;

/// In lower case, without quotes.
struct SqlName {
  /// The database of a table, or the table of a column. It may be empty.
  std::string qualifier;
  std::string name;
};

/// One file, which is one connection to the database.
struct SqlScript {
  SqlScript(Input& input, ImportState& shared) : sql(input), state(shared) {}

  /// Reads `name`, `a.name` or `a.b.name`.
  SqlName read_name();
  /// Reads the table that a statement writes to. Fails if a trigger or view could pass that on.
  SqlName read_target();
  void check_target(const std::string& table) const;
  /// Reads the tokens of a value, spaced out so that nothing but a signed number reads as one.
  std::string read_value();

  /// Moves on by one token of no interest. Fails if it begins a statement that could change rows,
  /// so that a lost semicolon hides none.
  void skip_token();
  void skip_statement();
  /// Skips to the end of the statement, or to the `,` or `)` that ends an item of a list.
  /// `see` is called at each token outside parentheses.
  void skip_item(const std::function<void()>& see = {});

  /// Notes that the statement adds rows to this table, which is ours.
  void begin_insert(const SqlName& table);
  /// The same for one that removes or alters rows.
  void begin_change(const SqlName& table);
  /// Fails unless the statement ends here.
  void expect_end(std::string_view wanted = R"(";")");
  /// Erases every row for this statement, and says so.
  void truncate();
  /// Throws `FILE:LINE: cannot apply WHAT; ...`, with the statement's first line.
  [[noreturn]] void refuse(std::string_view what) const;

  SqlLexer sql;
  ImportState& state;
  /// Where the current statement began.
  SourceLine source;
  /// From USE.
  std::string database;
  bool touched_rows = false;
  bool in_transaction = false;
  bool has_uncommitted_changes = false;
};

/// `column = value` in UPDATE, or in ON DUPLICATE KEY UPDATE.
struct SqlAssignment {
  SpawnColumns::Column column;
  /// Holds the value in that column. Without it, the value is that of the row being inserted.
  std::optional<TableRow> constant;
};
std::vector<SqlAssignment> read_sql_assignments(SqlScript& script, bool on_duplicate_key);
void apply_sql_assignments(const std::vector<SqlAssignment>& assignments, SpawnTable& table,
                           SpawnTable::Slot slot, const TableRow& inserted);

/// Reads what follows WHERE.
RowCondition read_sql_condition(SqlScript& script);

// Each starts after the statement's first word, and may leave an end of no interest unread.
void read_sql_insert(SqlScript& script, bool is_replace);
void read_sql_delete(SqlScript& script);
void read_sql_update(SqlScript& script);
void read_sql_create(SqlScript& script);
void read_sql_alter(SqlScript& script);
void read_sql_drop(SqlScript& script);

/// Passes over the rest of a CREATE or ALTER of anything but a table: a routine, a trigger, an
/// event, a view and so on.
void skip_sql_definition(SqlScript& script);

}  // namespace cellstep::formats

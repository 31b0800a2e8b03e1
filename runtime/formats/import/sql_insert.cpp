// INSERT and REPLACE.
#include <fmt/format.h>

#include "cellstep/limits.hpp"
#include "formats/import/sql_script.hpp"
#include "formats/text/text.hpp"

namespace cellstep::formats {
namespace {

std::vector<std::string> read_sql_values(SqlScript& script) {
  SqlLexer& sql = script.sql;
  sql.expect("(");
  std::vector<std::string> values;
  do {
    if (values.size() == max_sql_columns) {
      sql.fail(fmt::format("a row has over {} values", max_sql_columns));
    }
    values.push_back(script.read_value());
  } while (sql.accept(","));
  sql.expect(")");
  return values;
}

SpawnColumns checked_sql_columns(SqlScript& script, const std::vector<std::string>& names) {
  SpawnColumns columns(names);
  if (const auto fault = columns.fault()) script.sql.fail(*fault);
  for (const std::string& name : columns.strangers()) {
    script.state.log.remark("ignored the column " + in_quotes(name));
  }
  return columns;
}

bool is_landblock_of(const std::string& landblock, const std::string& cell) {
  if (landblock == "null" || landblock == "default") return true;
  const std::optional<std::uint64_t> id = parse_whole(cell);
  return id && parse_whole(landblock) == *id >> 16U;
}

/// The columns of an INSERT that lists none: those of the CREATE TABLE, or else ACE's. Some dumps
/// leave out `landblock`, which the database works out from the cell.
std::vector<std::string> implied_sql_columns(const ImportState& state,
                                             const std::vector<std::string>& row,
                                             SourceLine source) {
  std::vector<std::string> names = state.catalog.columns;
  if (names.empty()) {
    names = {"guid",     "landblock",     "weenie_class_id", "obj_cell_id", "origin_x",
             "origin_y", "origin_z",      "angles_w",        "angles_x",    "angles_y",
             "angles_z", "is_link_child", "last_modified"};
    if (row.size() == names.size() && !is_landblock_of(row[1], row[3])) names.clear();
  }
  if (row.size() + 1 == names.size()) std::erase(names, "landblock");
  if (row.size() != names.size() || state.catalog.columns_altered) {
    state.log.fail(source, fmt::format("cannot tell the columns of these {} values; list them, as "
                                       "mysqldump --complete-insert does",
                                       row.size()));
  }
  return names;
}

std::vector<TableRow> read_sql_rows(SqlScript& script) {
  SqlLexer& sql = script.sql;
  const ImportLog& log = script.state.log;
  std::optional<SpawnColumns> columns;
  if (sql.is("(")) columns = checked_sql_columns(script, read_sql_values(script));
  if (sql.is_any({"select", "table", "with", "set", "partition"})) {
    script.refuse(fmt::format("an INSERT with {} in place of VALUES", in_quotes(sql.text())));
  }
  if (!sql.accept("value")) sql.expect("values");
  std::vector<TableRow> rows;
  do {
    const SourceLine source = log.at(sql.line());
    const std::vector<std::string> values = read_sql_values(script);
    if (!columns) {
      columns = checked_sql_columns(script, implied_sql_columns(script.state, values, source));
    }
    if (values.size() != columns->width()) {
      log.fail(source, fmt::format("the row has {} values for {} columns", values.size(),
                                   columns->width()));
    }
    if (rows.size() == limits::max_objects) {
      log.fail(source, fmt::format("over the limit of {} objects", limits::max_objects));
    }
    rows.push_back(columns->read(values, log, source));
  } while (sql.accept(","));
  return rows;
}

}  // namespace

void read_sql_insert(SqlScript& script, bool is_replace) {
  SqlLexer& sql = script.sql;
  bool ignores = false;
  while (sql.is_any({"low_priority", "high_priority", "delayed", "ignore", "into"})) {
    ignores = ignores || sql.is("ignore");
    sql.advance();
  }
  const SqlName target = script.read_target();
  if (target.name != instance_table) return;
  is_replace ? script.begin_change(target) : script.begin_insert(target);

  // What a duplicate key means is only known after the last row.
  std::vector<TableRow> rows = read_sql_rows(script);
  std::optional<std::vector<SqlAssignment>> on_duplicate;
  if (sql.is("as")) script.refuse("an INSERT with a row alias");
  if (!is_replace && sql.accept("on")) {
    for (const char* word : {"duplicate", "key", "update"}) sql.expect(word);
    script.begin_change(target);
    on_duplicate = read_sql_assignments(script, true);
  }
  script.expect_end(R"("," or ";")");

  SpawnTable& table = script.state.table;
  ImportLog& log = script.state.log;
  for (TableRow& row : rows) {
    if (row.spawn.guid == 0) table.generate_guid(row);
    const std::optional<SpawnTable::Slot> old = table.find(row.spawn.guid);
    if (old && is_replace) {
      table.update(*old, row);
      log.count_rows("replaced", row.source);
    } else if (old && on_duplicate) {
      apply_sql_assignments(*on_duplicate, table, *old, row);
      log.count_rows("updated", row.source);
    } else if (old && ignores) {
      log.count_rows("left out by INSERT IGNORE, for a guid in use", row.source);
    } else {
      table.insert(row);
    }
  }
}

}  // namespace cellstep::formats

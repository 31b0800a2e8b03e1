// DELETE and UPDATE.
#include <fmt/format.h>

#include <set>

#include "formats/import/sql_script.hpp"
#include "formats/text/text.hpp"

namespace cellstep::formats {
namespace {

using SqlNames = std::set<std::string>;

/// Skips the table references of a join, up to the word `last`, and returns the names that they
/// give our table: its own, and its aliases. `first` has been read already.
SqlNames read_sql_join(SqlScript& script, const std::string& first, std::string_view last) {
  SqlLexer& sql = script.sql;
  SqlNames ours;
  bool follows_ours = first == instance_table;
  for (std::size_t depth = 0; !sql.ends_statement() && (depth > 0 || !sql.is(last));
       script.skip_token()) {
    if (follows_ours) ours.emplace(instance_table);
    if (follows_ours && sql.is_name()) ours.insert(lowered(sql.text()));
    if (sql.is_name()) script.check_target(lowered(sql.text()));
    if (sql.is("(")) ++depth;
    if (sql.is(")") && depth > 0) --depth;
    if (ours.size() > max_sql_columns) script.refuse("a join of so many tables");
    follows_ours = sql.names(instance_table) || (follows_ours && sql.is("as"));
  }
  if (follows_ours) ours.emplace(instance_table);
  return ours;
}

/// Reads `[WHERE condition] [LIMIT count]` to the end of the statement, and finds the rows.
std::vector<SpawnTable::Slot> read_sql_selection(SqlScript& script) {
  SqlLexer& sql = script.sql;
  const RowCondition condition = sql.accept("where") ? read_sql_condition(script) : RowCondition{};
  if (sql.is("order")) script.refuse("ORDER BY");
  std::optional<std::uint64_t> limit;
  if (sql.accept("limit")) {
    limit = parse_whole(sql.text());
    if (!limit) sql.unexpected("a number of rows");
    sql.advance();
  }
  script.expect_end(R"(";" before another statement)");
  std::vector<SpawnTable::Slot> slots = script.state.table.select(condition, script.source);
  if (limit && slots.size() > *limit) {
    script.refuse(fmt::format("LIMIT {}, which picks among {} rows", *limit, slots.size()));
  }
  return slots;
}

bool at_end_of_sql_value(const SqlLexer& sql) {
  return sql.ends_statement() || sql.is_any({",", "where", "order", "limit"});
}

/// Reads a value that is one token, or a sign and one token.
std::string read_sql_constant(SqlScript& script, const std::string& column) {
  SqlLexer& sql = script.sql;
  std::string value = sql.accept("-") ? "-" : "";
  if (value.empty()) sql.accept("+");
  value += sql.text();
  const bool is_constant = sql.type() == SqlLexer::Type::quoted || sql.is_number();
  if (is_constant) sql.advance();
  if (is_constant && at_end_of_sql_value(sql)) return value;
  script.refuse(fmt::format("a value for {} that is not a plain number", in_quotes(column)));
}

/// Skips the value of a column that is not imported.
void skip_sql_expression(SqlScript& script) {
  SqlLexer& sql = script.sql;
  for (std::size_t depth = 0; !sql.ends_statement(); script.skip_token()) {
    if (depth == 0 && sql.is_any({",", ")", "where", "order", "limit"})) return;
    if (sql.is("(")) ++depth;
    if (sql.is(")")) --depth;
  }
}

}  // namespace

std::vector<SqlAssignment> read_sql_assignments(SqlScript& script, bool on_duplicate_key) {
  SqlLexer& sql = script.sql;
  std::vector<SqlAssignment> assignments;
  do {
    const std::string name = script.read_name().name;
    sql.expect("=");
    if (name == "last_modified" || name == "is_link_child") {
      skip_sql_expression(script);
      continue;
    }
    const std::optional<SpawnColumns::Column> column = SpawnColumns::named(name);
    if (!column) script.refuse("a change of the column " + in_quotes(name));
    if (assignments.size() == max_sql_columns) script.refuse("so many assignments");
    if (on_duplicate_key && (sql.accept("values") || sql.accept("value"))) {
      sql.expect("(");
      if (script.read_name().name != name) script.refuse("VALUES() of another column");
      sql.expect(")");
      assignments.push_back({*column, std::nullopt});
    } else if (sql.type() != SqlLexer::Type::quoted && sql.names(name)) {
      // `guid = guid` is the usual way to say that nothing changes.
      sql.advance();
      if (!at_end_of_sql_value(sql)) {
        script.refuse(fmt::format("a value for {} that is not a plain number", in_quotes(name)));
      }
    } else {
      if (column == SpawnColumns::guid) script.refuse("a change of guid");
      TableRow constant{.spawn = {}, .source = script.state.log.at(sql.line())};
      SpawnColumns::parse(*column, read_sql_constant(script, name), constant, script.state.log);
      assignments.push_back({*column, constant});
    }
  } while (sql.accept(","));
  return assignments;
}

void apply_sql_assignments(const std::vector<SqlAssignment>& assignments, SpawnTable& table,
                           SpawnTable::Slot slot, const TableRow& inserted) {
  TableRow row = table[slot];
  for (const auto& [column, constant] : assignments) {
    const TableRow from = constant.value_or(inserted);
    SpawnColumns::copy(column, from, row);
    row.source = from.source;
  }
  table.update(slot, row);
}

void read_sql_delete(SqlScript& script) {
  SqlLexer& sql = script.sql;
  while (sql.is_any({"low_priority", "quick", "ignore"})) sql.advance();
  const bool names_targets_first = !sql.accept("from");
  SqlName table;
  SqlNames targets;
  do {
    table = script.read_target();
    targets.insert(table.name == "*" ? table.qualifier : table.name);
  } while (targets.size() <= max_sql_columns && sql.accept(","));

  if (names_targets_first || targets.size() > 1 || sql.is("using")) {
    SqlNames ours = read_sql_join(script, {}, "where");
    ours.emplace(instance_table);
    for (const std::string& name : ours) {
      if (targets.contains(name)) script.refuse("a DELETE with a join");
    }
    return;
  }
  if (table.name != instance_table) return;
  if (sql.is_any({"as", "partition"})) script.refuse("a DELETE with " + in_quotes(sql.text()));
  script.begin_change(table);
  const std::vector<SpawnTable::Slot> slots = read_sql_selection(script);
  for (const SpawnTable::Slot slot : slots) script.state.table.erase(slot);
  script.state.log.count_rows("deleted", script.source, slots.size());
}

void read_sql_update(SqlScript& script) {
  SqlLexer& sql = script.sql;
  while (sql.is_any({"low_priority", "ignore"})) sql.advance();
  const SqlName table = sql.is("(") ? SqlName{} : script.read_target();
  if (table.name != instance_table || !sql.is("set")) {
    const SqlNames ours = read_sql_join(script, table.name, "set");
    if (ours.empty()) return;
    sql.expect("set");
    do {
      const std::string owner = script.read_name().qualifier;
      if (owner.empty() || ours.contains(owner)) script.refuse("an UPDATE with a join or an alias");
      skip_sql_expression(script);
    } while (sql.accept(","));
    return;
  }
  script.begin_change(table);
  sql.expect("set");
  const std::vector<SqlAssignment> assignments = read_sql_assignments(script, false);
  if (assignments.empty()) return;
  const std::vector<SpawnTable::Slot> slots = read_sql_selection(script);
  for (const SpawnTable::Slot slot : slots) {
    apply_sql_assignments(assignments, script.state.table, slot, {});
  }
  script.state.log.count_rows("updated", script.source, slots.size());
  if (slots.empty()) script.state.log.remark("has an UPDATE that matches no row");
}

}  // namespace cellstep::formats

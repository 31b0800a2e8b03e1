#include "formats/import/sql_script.hpp"

#include <fmt/format.h>

#include "cellstep/limits.hpp"
#include "formats/text/text.hpp"

namespace cellstep::formats {

SqlName SqlScript::read_name() {
  SqlName result;
  do {
    const bool is_wildcard = !result.name.empty() && sql.is("*");
    if (!sql.is_name() && !is_wildcard) sql.unexpected("a name");
    result.qualifier = std::exchange(result.name, lowered(sql.text()));
    sql.advance();
  } while (sql.accept("."));
  return result;
}

SqlName SqlScript::read_target() {
  SqlName table = read_name();
  check_target(table.name);
  return table;
}

void SqlScript::check_target(const std::string& table) const {
  for (const auto& [name, writer] : state.catalog.indirect_writers) {
    if (writer.table.empty() || writer.table != table) continue;
    refuse(fmt::format("a statement that may change {} through the {} of {}", instance_table,
                       in_quotes(name), state.log.name_of(writer.source)));
  }
}

std::string SqlScript::read_value() {
  std::string value;
  for (std::size_t depth = 0; depth > 0 || !(sql.is(",") || sql.is(")")); sql.advance()) {
    if (sql.ends_statement()) sql.unexpected("\")\"");
    if (sql.is("(")) ++depth;
    if (sql.is(")")) --depth;
    if (value.size() > limits::max_text_bytes) continue;
    if (!value.empty() && value != "-" && value != "+") value += ' ';
    value += sql.text();
  }
  return value;
}

void SqlScript::skip_token() {
  if (sql.type() != SqlLexer::Type::word && sql.type() != SqlLexer::Type::identifier) {
    return sql.advance();
  }
  const auto& writers = state.catalog.indirect_writers;
  if (!writers.empty() && writers.contains("function " + lowered(sql.text()))) {
    refuse(fmt::format("a call of {}, which may change {}", in_quotes(sql.text()), instance_table));
  }
  const std::uint32_t line = sql.line();
  const std::string word = sql.text();
  bool begins_statement = false;
  if (sql.accept("on") || sql.accept("key")) {
    // ON DELETE and ON UPDATE of a column, and ON DUPLICATE KEY UPDATE.
    if (sql.is_any({"delete", "update"})) sql.advance();
  } else if (sql.accept("for")) {
    begins_statement = sql.accept("update") && !sql.ends_statement() && !sql.is(")");
  } else if (sql.accept("into")) {
    begins_statement = !sql.is_any({"@", "outfile", "dumpfile"});
  } else if (sql.accept("drop")) {
    begins_statement = sql.is_any({"table", "tables", "database", "schema"});
  } else if (sql.is_any({"insert", "replace", "truncate", "delete", "update", "delimiter"})) {
    sql.advance();
    begins_statement = sql.is_name() && !sql.is("partition");
  } else {
    sql.advance();
  }
  if (!begins_statement) return;
  state.log.fail(state.log.at(line),
                 R"(expected ";" before another statement, not )" + in_quotes(word));
}

void SqlScript::skip_statement() {
  while (!sql.ends_statement()) skip_token();
}

void SqlScript::skip_item(const std::function<void()>& see) {
  for (std::size_t depth = 0; !sql.ends_statement(); skip_token()) {
    if (depth == 0 && sql.is_any({",", ")"})) return;
    if (depth == 0 && see) see();
    if (sql.is("(")) ++depth;
    if (sql.is(")")) --depth;
  }
}

void SqlScript::begin_insert(const SqlName& table) {
  const std::string& named = table.qualifier.empty() ? database : table.qualifier;
  if (!named.empty()) state.catalog.databases.insert(named);
  if (state.catalog.databases.size() > 1) state.log.remark("mixes the rows of several databases");
  if (sql.depends_on_version()) {
    state.log.remark("applied a statement in a versioned comment that not every server runs");
  }
  touched_rows = true;
  has_uncommitted_changes = in_transaction;
}

void SqlScript::begin_change(const SqlName& table) {
  if (state.table.size() == 0) state.catalog.databases.clear();
  begin_insert(table);
  if (state.catalog.databases.size() < 2) return;
  state.log.fail(source, fmt::format("{} is in the databases {} and {}; import one at a time",
                                     instance_table, in_quotes(*state.catalog.databases.begin()),
                                     in_quotes(*state.catalog.databases.rbegin())));
}

void SqlScript::expect_end(std::string_view wanted) {
  if (sql.type() == SqlLexer::Type::end) {
    state.log.remark(R"(its last statement has no ";", so it may be cut short)");
  } else if (!sql.is(";")) {
    sql.unexpected(wanted);
  }
}

void SqlScript::truncate() {
  state.log.count_rows("deleted with the whole table", source, state.table.size());
  state.table.truncate();
  state.catalog.databases.clear();
  in_transaction = has_uncommitted_changes = false;
}

void SqlScript::refuse(std::string_view what) const {
  state.log.fail(source, fmt::format("cannot apply {}; run it in a database, and import a dump of "
                                     "the result",
                                     what));
}

}  // namespace cellstep::formats

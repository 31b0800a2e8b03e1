// CREATE, ALTER and DROP, as far as they bear on the table's rows and the order of its columns.
#include <fmt/format.h>

#include "formats/import/sql_script.hpp"
#include "formats/text/text.hpp"

namespace cellstep::formats {
namespace {

/// Skips IF EXISTS or IF NOT EXISTS, and says whether it was there.
bool skip_sql_if_exists(SqlLexer& sql) {
  if (!sql.accept("if")) return false;
  sql.accept("not");
  sql.expect("exists");
  return true;
}

bool at_sql_constraint(const SqlLexer& sql) {
  return sql.is_any({"primary", "key", "unique", "index", "constraint", "foreign", "check",
                     "fulltext", "spatial"});
}

/// Skips the definition of a column, or of a constraint.
void skip_sql_table_element(SqlScript& script) {
  script.skip_item([&] {
    if (script.sql.is_any({"unique", "cascade"})) {
      script.state.log.remark("has a UNIQUE or CASCADE constraint on the table, which is ignored");
    }
    if (script.sql.is_any({"first", "after"})) script.state.catalog.columns_altered = true;
  });
}

/// Reads table options, up to a comma.
void read_sql_table_options(SqlScript& script) {
  SqlLexer& sql = script.sql;
  while (!sql.ends_statement() && !sql.is(",")) {
    if (sql.is_any({"select", "as", "table"})) script.refuse("a table that is filled from another");
    if (sql.accept("auto_increment")) {
      sql.accept("=");
      script.state.table.raise_auto_increment(parse_whole(sql.text()).value_or(0));
    } else {
      script.skip_token();
    }
  }
}

void drop_sql_table(SqlScript& script, const SqlName& table) {
  SqlCatalog& catalog = script.state.catalog;
  std::erase_if(catalog.indirect_writers,
                [&](const auto& writer) { return writer.second.table == table.name; });
  if (table.name != instance_table) return;
  script.begin_change(table);
  script.truncate();
  catalog.columns.clear();
  catalog.columns_altered = false;
}

void drop_sql_database(SqlScript& script) {
  skip_sql_if_exists(script.sql);
  const std::string name = script.read_name().name;
  const std::set<std::string>& ours = script.state.catalog.databases;
  if (ours.contains(name)) {
    drop_sql_table(script, {name, std::string(instance_table)});
  } else if (ours.empty() && script.state.table.size() > 0) {
    script.refuse("the removal of a database, as no USE says which one holds the earlier rows");
  }
}

std::vector<std::string> read_sql_column_definitions(SqlScript& script) {
  SqlLexer& sql = script.sql;
  std::vector<std::string> columns;
  do {
    if (sql.is("select")) script.refuse("a table that is filled from another");
    if (columns.size() == max_sql_columns) {
      sql.fail(fmt::format("the table has over {} columns", max_sql_columns));
    }
    if (!at_sql_constraint(sql)) columns.push_back(script.read_name().name);
    skip_sql_table_element(script);
  } while (sql.accept(","));
  sql.expect(")");
  return columns;
}

/// Whether a column of the current token's type holds these values unchanged.
bool sql_type_fits(const SqlLexer& sql, SpawnColumns::Column column) {
  const bool is_real = column >= SpawnColumns::x && column <= SpawnColumns::qz;
  return is_real ? sql.is_any({"float", "double"}) : sql.is_any({"int", "integer", "bigint"});
}

void read_sql_alteration(SqlScript& script) {
  SqlLexer& sql = script.sql;
  if (sql.is_any({"disable", "enable", "engine", "auto_increment", "default", "character",
                  "charset", "collate", "convert", "comment", "row_format", "algorithm", "lock",
                  "force"})) {
    return read_sql_table_options(script);
  }
  const std::string action = sql.text();
  const std::string what = "an ALTER TABLE with " + in_quotes(action);
  if (!sql.is_any({"add", "drop", "modify", "change", "alter"})) script.refuse(what);
  sql.advance();
  if (sql.is_any({"partition", "("})) script.refuse(what);
  if (!at_sql_constraint(sql)) {
    sql.accept("column");
    skip_sql_if_exists(sql);
    const std::string name = script.read_name().name;
    const std::string new_name = action == "change" ? script.read_name().name : name;
    const bool keeps_column = (action == "modify" || action == "change") && new_name == name;
    for (const std::string& affected : {name, new_name}) {
      const std::optional<SpawnColumns::Column> column = SpawnColumns::named(affected);
      if (column && !(keeps_column && sql_type_fits(sql, *column))) {
        script.refuse("an ALTER TABLE of the column " + in_quotes(affected));
      }
    }
    if (action == "add" || action == "drop") script.state.catalog.columns_altered = true;
  }
  skip_sql_table_element(script);
}

}  // namespace

void read_sql_create(SqlScript& script) {
  SqlLexer& sql = script.sql;
  const bool replaces = sql.accept("or") && sql.accept("replace");
  if (replaces && (sql.accept("database") || sql.accept("schema"))) {
    return drop_sql_database(script);
  }
  const bool is_temporary = sql.accept("temporary");
  if (!sql.accept("table")) return skip_sql_definition(script);
  const bool keeps_old = skip_sql_if_exists(sql);
  const SqlName table = script.read_name();
  if (table.name != instance_table) return;
  if (is_temporary) script.refuse("a temporary table of that name");
  if (replaces) drop_sql_table(script, table);

  SqlCatalog& catalog = script.state.catalog;
  if (keeps_old && !catalog.columns.empty()) {
    for (; !sql.ends_statement(); script.skip_token()) {
      if (sql.is("select")) script.refuse("a table that is filled from another");
    }
    return;
  }
  if (sql.accept("(")) {
    if (sql.is("like")) return;
    catalog.columns = read_sql_column_definitions(script);
    catalog.columns_altered = false;
  }
  do {
    read_sql_table_options(script);
  } while (sql.accept(","));
}

void read_sql_alter(SqlScript& script) {
  SqlLexer& sql = script.sql;
  sql.accept("online");
  const bool ignores = sql.accept("ignore");
  if (!sql.accept("table")) return skip_sql_definition(script);
  skip_sql_if_exists(sql);
  if (script.read_name().name == instance_table) {
    if (ignores) script.refuse("ALTER IGNORE TABLE, which deletes duplicates");
    do {
      read_sql_alteration(script);
    } while (sql.accept(","));
    return;
  }
  // A foreign key may name our table. Otherwise that is a RENAME, or an exchange of partitions.
  while (!sql.ends_statement()) {
    if (sql.accept("references")) {
      script.read_name();
    } else if (sql.type() != SqlLexer::Type::quoted && sql.names(instance_table)) {
      script.refuse("an ALTER TABLE that moves rows to or from the table");
    } else {
      script.skip_token();
    }
  }
}

void read_sql_drop(SqlScript& script) {
  SqlLexer& sql = script.sql;
  if (sql.accept("database") || sql.accept("schema")) return drop_sql_database(script);
  if (sql.is_any({"trigger", "view", "function"})) {
    const std::string type = sql.text();
    sql.advance();
    skip_sql_if_exists(sql);
    do {
      script.state.catalog.indirect_writers.erase(type + " " + script.read_name().name);
    } while (sql.accept(","));
  } else if (sql.accept("table") || sql.accept("tables")) {
    skip_sql_if_exists(sql);
    do {
      drop_sql_table(script, script.read_name());
    } while (sql.accept(","));
  }
}

}  // namespace cellstep::formats

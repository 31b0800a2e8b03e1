// An SQL file, statement by statement. One that is not known to leave the rows alone is refused.
#include "formats/import/sql_script.hpp"
#include "formats/text/text.hpp"

namespace cellstep::formats {
namespace {

void read_sql_truncate(SqlScript& script) {
  script.sql.accept("table");
  const SqlName table = script.read_name();
  if (table.name != instance_table) return;
  script.begin_change(table);
  script.expect_end();
  script.truncate();
}

void read_sql_load(SqlScript& script) {
  SqlLexer& sql = script.sql;
  while (!sql.ends_statement() && !sql.is("into")) sql.advance();
  sql.expect("into");
  if (sql.accept("table") && script.read_target().name == instance_table) {
    script.refuse("LOAD DATA or LOAD XML");
  }
}

void read_sql_rename(SqlScript& script) {
  for (; !script.sql.ends_statement(); script.skip_token()) {
    if (script.sql.names(instance_table)) script.refuse("a RENAME of the table");
  }
}

void read_sql_transaction(SqlScript& script) {
  const bool begins = !script.sql.is("commit");
  script.sql.advance();
  if (script.sql.is("not")) script.refuse("a compound statement");
  script.in_transaction = begins;
  script.has_uncommitted_changes = false;
}

/// Percona's mysqldump writes these in versioned comments, to set options of the server.
void read_sql_prepared(SqlScript& script) {
  if (!script.sql.in_versioned_comment()) script.refuse("a prepared statement");
  script.state.log.remark("passed over a prepared statement in a versioned comment");
  for (; !script.sql.ends_statement(); script.skip_token()) {
    if (lowered(script.sql.text()).find(instance_table) != std::string::npos) {
      script.refuse("a prepared statement");
    }
  }
}

void read_sql_statement(SqlScript& script) {
  SqlLexer& sql = script.sql;
  if (sql.accept("insert")) return read_sql_insert(script, false);
  if (sql.accept("replace")) return read_sql_insert(script, true);
  if (sql.accept("delete")) return read_sql_delete(script);
  if (sql.accept("update")) return read_sql_update(script);
  if (sql.accept("truncate")) return read_sql_truncate(script);
  if (sql.accept("create")) return read_sql_create(script);
  if (sql.accept("alter")) return read_sql_alter(script);
  if (sql.accept("drop")) return read_sql_drop(script);
  if (sql.accept("load")) return read_sql_load(script);
  if (sql.accept("rename")) return read_sql_rename(script);
  if (sql.is("delimiter")) return sql.read_delimiter();
  if (sql.is_any({"begin", "start", "commit"})) return read_sql_transaction(script);
  if (sql.is_any({"prepare", "execute"})) return read_sql_prepared(script);
  if (sql.accept("call")) script.refuse("a CALL, which may change the table");
  if (sql.accept("rollback")) script.refuse("a ROLLBACK");
  if (sql.accept("source")) {
    script.state.log.fail(script.source, "cannot follow SOURCE; give that file as an argument");
  }
  if (sql.accept("use")) {
    script.database = script.read_name().name;
  } else if (sql.is_any({"grant", "revoke"})) {
    // Their privileges are spelled like statements.
    while (!sql.ends_statement() && !sql.is("on")) sql.advance();
  } else if (!sql.is_any({";", "analyze", "check", "checksum", "deallocate", "describe", "flush",
                          "lock", "optimize", "select", "set", "show", "unlock"})) {
    sql.unexpected("an SQL statement");
  }
}

}  // namespace

bool read_spawn_sql(Input& input, ImportState& state) {
  SqlScript script(input, state);
  while (script.sql.type() != SqlLexer::Type::end) {
    script.source = state.log.at(script.sql.line());
    read_sql_statement(script);
    script.skip_statement();
    script.sql.begin_statement();
  }
  if (script.has_uncommitted_changes) {
    state.log.remark("applied a transaction that has no COMMIT, which a database would roll back");
  }
  return script.touched_rows;
}

}  // namespace cellstep::formats

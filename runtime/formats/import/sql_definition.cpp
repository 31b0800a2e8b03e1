// Routines, triggers, events and views. Defining one changes no row, but using it later may.
#include "formats/import/sql_script.hpp"
#include "formats/text/text.hpp"

namespace cellstep::formats {
namespace {

/// Finds the end of a body, whose own statements end in semicolons too.
class SqlBodyScanner {
 public:
  explicit SqlBodyScanner(SqlScript& script) : script_(script), sql_(script.sql) {}

  /// A view has no statements in it, so one there means that a semicolon was lost.
  void skip_query() {
    for (; !sql_.ends_statement(); script_.skip_token()) note_token();
  }

  void skip_body() {
    while (!at_end_of_body()) {
      if (sql_.is("delimiter")) break;
      note_token();
      if (sql_.accept(".")) {
        // A column may be called `end`.
        if (sql_.is_any({"begin", "end"})) sql_.advance();
      } else if (sql_.accept("end")) {
        if (depth_ > 0 && !sql_.is_any({"if", "loop", "while", "repeat", "for"})) --depth_;
        sql_.accept("case");
        if (depth_ == 0 && is_block_ && !has_bare_flow_) return;
      } else {
        if (depth_ == 0 && sql_.is("begin")) is_block_ = true;
        if (sql_.is_any({"begin", "case"})) ++depth_;
        if (depth_ == 0 && sql_.is_any({"then", "loop", "while", "until"})) has_bare_flow_ = true;
        sql_.advance();
      }
    }
    const bool is_open = depth_ > 0 || has_bare_flow_;
    if (sql_.is("delimiter") || (is_open && sql_.type() == SqlLexer::Type::end)) {
      script_.state.log.fail(script_.source, "the body of this definition is never closed");
    }
  }

  [[nodiscard]] bool reads_table() const { return reads_table_; }
  [[nodiscard]] bool may_change_table() const { return calls_ || (reads_table_ && writes_); }

 private:
  [[nodiscard]] bool at_end_of_body() const {
    if (sql_.type() == SqlLexer::Type::end || sql_.type() == SqlLexer::Type::delimiter) return true;
    return sql_.is(";") && depth_ == 0 && !has_bare_flow_;
  }

  void note_token() {
    writes_ = writes_ || sql_.is_any({"insert", "replace", "update", "delete"});
    calls_ = calls_ || sql_.is("call");
    reads_table_ = reads_table_ || sql_.names(instance_table);
    for (const auto& [name, writer] : script_.state.catalog.indirect_writers) {
      if (writer.table.empty()) {
        calls_ = calls_ || sql_.names(std::string_view(name).substr(name.find(' ') + 1));
      } else {
        reads_table_ = reads_table_ || sql_.names(writer.table);
      }
    }
  }

  SqlScript& script_;
  SqlLexer& sql_;
  /// Of BEGIN and CASE.
  std::size_t depth_ = 0;
  bool is_block_ = false;
  /// Whether the body is an IF or a loop without BEGIN, which only the delimiter ends.
  bool has_bare_flow_ = false;
  bool reads_table_ = false;
  bool writes_ = false;
  bool calls_ = false;
};

}  // namespace

void skip_sql_definition(SqlScript& script) {
  SqlLexer& sql = script.sql;
  // Before the type come DEFINER, ALGORITHM and the like.
  for (; !sql.is_any({"procedure", "function", "trigger", "event", "view"}); script.skip_token()) {
    if (sql.ends_statement() || sql.is_any({"database", "schema", "index", "user"})) return;
  }
  const std::string type = sql.text();
  sql.advance();
  while (sql.is_any({"if", "not", "exists"})) sql.advance();
  const std::string name = script.read_name().name;

  std::string table = type == "view" ? name : "";
  bool edits_new_rows = false;
  if (type == "trigger") {
    const bool runs_before = sql.is("before");
    while (!sql.ends_statement() && !sql.is("on")) sql.advance();
    sql.expect("on");
    table = script.read_name().name;
    edits_new_rows = runs_before && table == instance_table;
  }
  SqlBodyScanner body(script);
  type == "view" ? body.skip_query() : body.skip_body();

  // A procedure needs no entry, as every CALL is refused.
  const bool is_writer = type == "view" ? body.reads_table() : body.may_change_table();
  if (type == "procedure" || !(is_writer || edits_new_rows)) return;
  if (type == "event") {
    script.state.log.remark("passed over the event " + in_quotes(name) + ", which may change rows");
  } else {
    script.state.catalog.indirect_writers[type + " " + name] = {table, script.source};
  }
}

}  // namespace cellstep::formats

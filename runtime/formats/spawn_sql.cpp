// The rows that MySQL statements insert into `landblock_instance`, as ACE or mysqldump writes them.
#include <fmt/core.h>

#include <algorithm>

#include "cellstep/limits.hpp"
#include "formats/text.hpp"
#include "spawn_table.hpp"
#include "sql_lexer.hpp"

namespace cellstep::formats {
namespace {

constexpr std::string_view instance_table = "landblock_instance";
constexpr std::size_t most_sql_columns = 256;

/// What may begin a statement that adds no rows.
constexpr std::array<std::string_view, 14> harmless_statements{
    "alter", "analyze", "begin", "commit", "delete",   "delimiter", "drop",
    "lock",  "select",  "set",   "start",  "truncate", "unlock",    "use"};

class SpawnSqlReader {
 public:
  SpawnSqlReader(Input& input, const SpawnSink& sink) : input_(input), sink_(sink), sql_(input) {}

  void read() {
    while (sql_.type() != SqlLexer::Type::end) {
      if (sql_.accept("insert") || sql_.accept("replace")) {
        read_insert();
      } else if (sql_.accept("create")) {
        read_create();
      } else if (sql_.accept("update")) {
        if (read_table_name() == instance_table) {
          input_.fail(sql_.line(), "cannot follow an UPDATE; import a dump of the updated table");
        }
      } else if (!sql_.is(";") &&
                 std::none_of(harmless_statements.begin(), harmless_statements.end(),
                              [&](std::string_view word) { return sql_.is(word); })) {
        sql_.unexpected("an SQL statement");
      }
      skip_statement();
    }
  }

 private:
  /// A lost semicolon must not swallow the rows after it.
  void skip_statement() {
    while (sql_.type() != SqlLexer::Type::end && !sql_.accept(";")) {
      if (sql_.is("insert") || sql_.is("into")) sql_.unexpected(R"(";" before another statement)");
      sql_.advance();
    }
  }

  std::string read_table_name() {
    std::string name;
    do {
      name = lowered(sql_.text());
      sql_.advance();
    } while (sql_.accept("."));
    return name;
  }

  /// Reads `(item, item, ...)`. `keep(item)` sees each of an item's tokens.
  template <class Keep>
  std::vector<std::string> read_list(const Keep& keep) {
    sql_.expect("(");
    std::vector<std::string> items(1);
    for (std::size_t depth = 0; depth > 0 || !sql_.is(")"); sql_.advance()) {
      if (sql_.type() == SqlLexer::Type::end || sql_.is(";")) sql_.unexpected("\")\"");
      if (sql_.is("(")) ++depth;
      if (sql_.is(")")) --depth;
      if (depth > 0 || !sql_.is(",")) {
        keep(items.back());
      } else if (items.size() < most_sql_columns) {
        items.emplace_back();
      } else {
        input_.fail(sql_.line(), fmt::format("a row has over {} values", most_sql_columns));
      }
    }
    sql_.advance();
    return items;
  }

  /// Each value's tokens, spaced out so that nothing but a signed number reads as one.
  std::vector<std::string> read_values() {
    return read_list([&](std::string& value) {
      if (value.size() > limits::max_text_bytes) return;
      if (!value.empty() && value != "-" && value != "+") value += ' ';
      value += sql_.text();
    });
  }

  void read_create() {
    if (!sql_.accept("table")) return;
    while (sql_.accept("if") || sql_.accept("not") || sql_.accept("exists")) continue;
    if (read_table_name() != instance_table || !sql_.is("(")) return;
    declared_ = read_list([&](std::string& name) {
      if (name.empty()) name = lowered(sql_.text());
    });
    std::erase_if(declared_, [](const std::string& name) {
      return name == "primary" || name == "key" || name == "unique" || name == "index" ||
             name == "constraint" || name == "foreign" || name == "check";
    });
  }

  void read_insert() {
    while (sql_.accept("low_priority") || sql_.accept("high_priority") || sql_.accept("delayed") ||
           sql_.accept("ignore") || sql_.accept("into")) {
    }
    if (read_table_name() != instance_table) return;
    std::optional<SpawnColumns> columns;
    if (sql_.is("(")) columns = checked_columns(read_values());
    if (!sql_.accept("value")) sql_.expect("values");
    do {
      const std::uint32_t line = sql_.line();
      const std::vector<std::string> row = read_values();
      if (!columns) columns = checked_columns(implied_columns(row, line));
      if (row.size() != columns->width()) {
        input_.fail(line, fmt::format("the row has {} values for {} columns", row.size(),
                                      columns->width()));
      }
      sink_.add(columns->read(row, input_, line), line);
    } while (sql_.accept(","));
    if (sql_.type() == SqlLexer::Type::end) {
      sink_.remark(R"(its last INSERT has no ";", so it may be cut short)");
    } else if (!sql_.is(";") && !sql_.is("on")) {
      sql_.unexpected(R"("," or ";")");
    }
  }

  [[nodiscard]] SpawnColumns checked_columns(const std::vector<std::string>& names) const {
    SpawnColumns columns(names);
    if (const auto fault = columns.fault()) input_.fail(sql_.line(), *fault);
    return columns;
  }

  /// The columns of an INSERT that lists none: those of the CREATE TABLE, or else ACE's. Some dumps
  /// leave out `landblock`, which the database works out from the cell.
  [[nodiscard]] std::vector<std::string> implied_columns(const std::vector<std::string>& row,
                                                         std::uint32_t line) const {
    std::vector<std::string> names = declared_;
    if (names.empty()) {
      names = {"guid",     "landblock",     "weenie_class_id", "obj_cell_id", "origin_x",
               "origin_y", "origin_z",      "angles_w",        "angles_x",    "angles_y",
               "angles_z", "is_link_child", "last_modified"};
      if (row.size() == names.size() && !is_landblock_of(row[1], row[3])) names.clear();
    }
    if (row.size() + 1 == names.size()) std::erase(names, "landblock");
    if (row.size() != names.size()) {
      input_.fail(line, fmt::format("cannot tell the columns of these {} values; list them, as "
                                    "mysqldump --complete-insert does",
                                    row.size()));
    }
    return names;
  }

  static bool is_landblock_of(const std::string& landblock, const std::string& cell) {
    if (landblock == "null" || landblock == "default") return true;
    const std::optional<std::uint64_t> id = parse_whole(cell);
    return id && parse_whole(landblock) == *id >> 16U;
  }

  Input& input_;
  const SpawnSink& sink_;
  SqlLexer sql_;
  std::vector<std::string> declared_;
};

}  // namespace

void read_spawn_sql(Input& input, const SpawnSink& sink) { SpawnSqlReader(input, sink).read(); }

}  // namespace cellstep::formats

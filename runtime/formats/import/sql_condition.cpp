// WHERE clauses that compare columns with numbers, read by recursive descent.
#include <fmt/format.h>

#include <cmath>

#include "formats/import/sql_script.hpp"
#include "formats/text/text.hpp"

namespace cellstep::formats {
namespace {

constexpr std::size_t max_condition_depth = 64;
constexpr std::size_t max_condition_values = 1'000'000;

class SqlConditionReader {
 public:
  explicit SqlConditionReader(SqlScript& script) : script_(script), sql_(script.sql) {}

  RowCondition read() {
    RowCondition condition = read_disjunction(0);
    if (sql_.type() == SqlLexer::Type::symbol && !sql_.is(";")) refuse_token();
    return condition;
  }

 private:
  using Type = RowCondition::Type;

  static RowCondition negated(RowCondition condition) {
    RowCondition result{.type = Type::none_of};
    result.terms.push_back(std::move(condition));
    return result;
  }

  RowCondition read_disjunction(std::size_t depth) {
    RowCondition any{.type = Type::any_of};
    do {
      RowCondition& all = any.terms.emplace_back();
      do {
        all.terms.push_back(read_term(depth));
      } while (sql_.accept("and"));
    } while (sql_.accept("or"));
    return any;
  }

  RowCondition read_term(std::size_t depth) {
    if (depth > max_condition_depth) {
      script_.refuse(fmt::format("a condition nested over {} deep", max_condition_depth));
    }
    if (sql_.accept("not")) return negated(read_term(depth + 1));
    if (sql_.accept("(")) {
      RowCondition inner = read_disjunction(depth + 1);
      expect(")");
      return inner;
    }
    if (sql_.is_number() || sql_.is_any({"true", "false"})) {
      // Editors write WHERE 1 and WHERE 1 = 1.
      const double value = read_number();
      const bool holds = sql_.accept("=") ? value == read_number() : value != 0;
      return {.type = holds ? Type::all_of : Type::any_of};
    }
    RowCondition test{.type = Type::in_ranges, .column = read_column()};
    bool is_negated = sql_.accept("not");
    if (sql_.accept("in")) {
      test.ranges = read_list();
    } else if (sql_.accept("between")) {
      const double low = read_number();
      expect("and");
      test.ranges = merged_ranges({{low, read_number()}});
    } else if (is_negated) {
      refuse_token();
    } else {
      is_negated = sql_.is_any({"<>", "!="});
      test.ranges = merged_ranges({read_comparison()});
    }
    if (is_negated) return negated(std::move(test));
    return test;
  }

  TestedColumn read_column() {
    // Double quotes make a string, or a name, by the server's settings.
    if (!sql_.is_name() || sql_.type() == SqlLexer::Type::quoted) refuse_token();
    const auto [table, name] = script_.read_name();
    if (table.empty() || table == instance_table) {
      if (name == "guid") return TestedColumn::guid;
      if (name == "landblock") return TestedColumn::landblock;
      if (name == "weenie_class_id") return TestedColumn::wcid;
      if (name == "origin_x") return TestedColumn::x;
      if (name == "origin_y") return TestedColumn::y;
      if (name == "origin_z") return TestedColumn::z;
      if (name == "obj_cell_id") {
        if (!sql_.accept(">>")) return TestedColumn::cell;
        expect("16");
        return TestedColumn::landblock;
      }
    }
    script_.refuse("a condition on " + in_quotes(table.empty() ? name : table + "." + name));
  }

  ValueRange read_comparison() {
    if (!sql_.is_any({"=", "<>", "!=", "<", "<=", ">", ">="})) refuse_token();
    const std::string relation = sql_.text();
    sql_.advance();
    const double value = read_number();
    if (relation == "<") return {-HUGE_VAL, std::nextafter(value, -HUGE_VAL)};
    if (relation == ">") return {std::nextafter(value, HUGE_VAL), HUGE_VAL};
    return {relation == "<=" ? -HUGE_VAL : value, relation == ">=" ? HUGE_VAL : value};
  }

  ValueRanges read_list() {
    std::vector<ValueRange> values;
    expect("(");
    do {
      const double value = read_number();
      values.push_back({value, value});
    } while (sql_.accept(","));
    expect(")");
    return merged_ranges(std::move(values));
  }

  double read_number() {
    if (++values_ > max_condition_values) {
      script_.refuse(fmt::format("a condition with over {} numbers", max_condition_values));
    }
    if (sql_.accept("true")) return 1;
    if (sql_.accept("false")) return 0;
    const double sign = sql_.accept("-") ? -1 : 1;
    // The database reads a quoted decimal as its number, but quoted hex as 0.
    if (!sql_.is_number() && sql_.type() != SqlLexer::Type::quoted) refuse_token();
    std::optional<double> value = parse_double(sql_.text());
    if (!value && sql_.is_number()) {
      if (const auto hex = parse_whole(sql_.text())) value = static_cast<double>(*hex);
    }
    if (!value) refuse_token();
    sql_.advance();
    return sign * *value;
  }

  void expect(std::string_view bare) {
    if (!sql_.accept(bare)) refuse_token();
  }

  [[noreturn]] void refuse_token() const {
    if (sql_.ends_statement()) sql_.unexpected("the rest of the condition");
    script_.refuse("a condition with " + in_quotes(sql_.text()));
  }

  SqlScript& script_;
  SqlLexer& sql_;
  std::size_t values_ = 0;
};

}  // namespace

RowCondition read_sql_condition(SqlScript& script) { return SqlConditionReader(script).read(); }

}  // namespace cellstep::formats

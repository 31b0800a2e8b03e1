// Spawn CSV as spreadsheets save it: RFC 4180, with any usual separator and rows above the header.
#include <fmt/format.h>

#include <algorithm>

#include "cellstep/limits.hpp"
#include "common/failure.hpp"
#include "formats/import/spawn_columns.hpp"
#include "formats/import/spawn_readers.hpp"
#include "formats/text/text.hpp"

namespace cellstep::formats {
namespace {

constexpr std::string_view csv_separators = ",;\t|";
constexpr std::uint32_t max_title_lines = 100;

bool is_line_end(char letter) { return letter == '\n' || letter == '\r' || letter == '\0'; }

void trim_field(std::string& field) {
  field.erase(field.find_last_not_of(" \t") + 1);
  field.erase(0, field.find_first_not_of(" \t"));
}

void check_row_length(const Input& input, std::uint32_t line, std::size_t length) {
  if (length <= limits::max_text_bytes) return;
  input.fail(line, fmt::format("the row is over the limit of {} bytes, or has an unclosed quote",
                               limits::max_text_bytes));
}

/// Reads a row's fields, without their quotes and padding.
void read_csv_row(Input& input, char separator, std::vector<std::string>& fields) {
  const std::uint32_t line = input.line();
  fields.assign(1, {});
  bool quoted = false;
  bool field_began = false;
  for (std::size_t length = 0; quoted || !is_line_end(input.peek()); ++length) {
    check_row_length(input, line, length);
    if (input.at_end()) input.fail(line, "a quote is never closed");
    const char letter = input.take();
    if (!quoted && letter == separator) {
      fields.emplace_back();
      field_began = false;
      continue;
    }
    const bool is_delimiter = letter == '"' && (quoted ? !input.skip('"') : !field_began);
    if (is_delimiter) {
      quoted = !quoted;
    } else {
      fields.back() += letter;
    }
    field_began = field_began || letter != ' ';
  }
  input.take();
  for (std::string& field : fields) trim_field(field);
}

std::string read_csv_line(Input& input) {
  std::string text;
  while (!is_line_end(input.peek())) {
    check_row_length(input, input.line(), text.size());
    text += input.take();
  }
  input.take();
  return text;
}

struct CsvHeader {
  char separator;
  std::vector<std::string> names;
  SpawnColumns columns;
};

/// The first line that names three or more columns, under any separator.
CsvHeader find_csv_header(Input& input) {
  while (!input.at_end() && input.line() <= max_title_lines) {
    const std::uint32_t line = input.line();
    const std::string text = read_csv_line(input);
    if (text.starts_with('#')) continue;
    for (const char separator : csv_separators) {
      std::vector<std::string> names;
      // A title may hold a lone quote, which is no error.
      Input row = Input::of_text(input.name(), text);
      if (!caught([&] { read_csv_row(row, separator, names); })) continue;
      const SpawnColumns columns(names);
      if (columns.recognized() < 3) continue;
      if (const auto fault = columns.fault()) input.fail(line, *fault);
      return {separator, names, columns};
    }
    if (lowered(text).starts_with("0x")) input.fail(line, "a row of data comes before any header");
  }
  input.fail(1, "found neither SQL nor a CSV header with cell, x, y and z, nor a spawn map");
}

/// Turns decimal commas into points, where they cannot be anything else.
class DecimalMark {
 public:
  DecimalMark(const Input& input, char separator) : input_(input), separator_(separator) {}

  void normalize(std::string& number, std::uint32_t line) {
    const std::size_t at = number.find_first_of(".,");
    if (at == std::string::npos) return;
    if (mark_ != '\0' && number[at] != mark_) {
      input_.fail(line, fmt::format("{} is ambiguous, as earlier numbers have a decimal {}",
                                    in_quotes(number), mark_ == '.' ? "point" : "comma"));
    }
    // Semicolons are what spreadsheets write where the comma is the decimal mark.
    if (mark_ == '\0' && number[at] == ',' && separator_ != ';' && could_be_thousands(number, at)) {
      input_.fail(
          line, in_quotes(number) +
                    " is ambiguous; write decimal points, or separate the fields with semicolons");
    }
    mark_ = std::exchange(number[at], '.');
  }

 private:
  static bool could_be_thousands(std::string_view number, std::size_t comma) {
    return number.size() - comma == 4 && number.find_first_of("123456789") < comma;
  }

  const Input& input_;
  char separator_;
  char mark_ = '\0';
};

}  // namespace

bool read_spawn_csv(Input& input, ImportState& state) {
  ImportLog& log = state.log;
  const std::size_t rows_before = state.table.size();
  const auto [separator, names, columns] = find_csv_header(input);
  for (const std::string& name : columns.strangers())
    log.remark("ignored the column " + in_quotes(name));
  if (!columns.field_of(SpawnColumns::kind)) log.remark("has no kinds, so every row is a creature");
  const auto filled_width = [](const std::vector<std::string>& row) {
    const auto last =
        std::find_if(row.rbegin(), row.rend(), [](const auto& field) { return !field.empty(); });
    return static_cast<std::size_t>(row.rend() - last);
  };
  const std::size_t min_width = filled_width(names);

  DecimalMark decimal_mark(input, separator);
  std::vector<std::string> row;
  std::size_t comments = 0;
  while (!input.at_end()) {
    const std::uint32_t line = input.line();
    input.skip(byte_order_mark);
    if (input.peek() == '#') {
      read_csv_line(input);
      ++comments;
      continue;
    }
    read_csv_row(input, separator, row);
    if (filled_width(row) == 0 || row == names) continue;
    if (row.size() < min_width || filled_width(row) > min_width) {
      input.fail(line,
                 fmt::format("the row has {} fields, and the header {}", row.size(), min_width));
    }
    for (std::uint8_t column = SpawnColumns::x; column <= SpawnColumns::qz; ++column) {
      const auto field = columns.field_of(static_cast<SpawnColumns::Column>(column));
      if (field) decimal_mark.normalize(row[*field], line);
    }
    state.table.insert(columns.read(row, log, log.at(line)));
  }
  if (comments > 0) log.remark(fmt::format("skipped {} lines that begin with #", comments));
  return state.table.size() > rows_before;
}

}  // namespace cellstep::formats

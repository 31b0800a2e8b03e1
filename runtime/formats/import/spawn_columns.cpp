#include "formats/import/spawn_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "formats/text/names.hpp"
#include "formats/text/text.hpp"

namespace cellstep::formats {
namespace {

struct ColumnNames {
  std::string_view csv;
  std::string_view sql;
};
constexpr std::array<ColumnNames, SpawnColumns::column_count> column_names{{
    {"guid", "guid"},
    {"cell", "obj_cell_id"},
    {"x", "origin_x"},
    {"y", "origin_y"},
    {"z", "origin_z"},
    {"qw", "angles_w"},
    {"qx", "angles_x"},
    {"qy", "angles_y"},
    {"qz", "angles_z"},
    {"kind", "kind"},
    {"wcid", "weenie_class_id"},
}};
constexpr std::array<std::string_view, 4> unused_columns{"", "landblock", "is_link_child",
                                                         "last_modified"};

/// Stricter than `parse_whole`: a spreadsheet's `1.88E+09` has lost digits, and `00030100` is more
/// likely hex without its `0x` than decimal.
std::optional<std::uint32_t> parse_row_id(std::string_view text) {
  const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
  const bool is_padded = text.size() > 1 && text.starts_with('0');
  if (!is_hex && (is_padded || text.find_first_of("eE") != std::string_view::npos))
    return std::nullopt;
  const std::optional<std::uint64_t> id = parse_whole(text);
  if (!id || *id > std::numeric_limits<std::uint32_t>::max()) return std::nullopt;
  return static_cast<std::uint32_t>(*id);
}

/// The row's number in a column from `x` to `qz`.
template <class Row>
auto& real_in_column(Row& row, SpawnColumns::Column column) {
  auto& [cell, origin, rotation] = row.spawn.pose;
  const std::array numbers{&origin.x,   &origin.y,   &origin.z,  &rotation.w,
                           &rotation.x, &rotation.y, &rotation.z};
  return *numbers.at(column - SpawnColumns::x);
}

bool is_null_field(std::string_view text) {
  return text.empty() || text == "null" || text == "NULL" || text == "default" || text == "\\N";
}

}  // namespace

std::optional<SpawnColumns::Column> SpawnColumns::named(std::string_view name) {
  for (std::size_t column = 0; column < column_count; ++column) {
    const auto& [csv, sql] = column_names.at(column);
    if (name == csv || name == sql) return static_cast<Column>(column);
  }
  return std::nullopt;
}

SpawnColumns::SpawnColumns(std::span<const std::string> header) : width_(header.size()) {
  for (std::size_t field = 0; field < header.size(); ++field) {
    const std::string name = lowered(header[field]);
    if (const std::optional<Column> column = named(name)) {
      if (fields_.at(*column) && column != wcid) repeated_ = column;
      fields_.at(*column) = field;
    } else if (std::find(unused_columns.begin(), unused_columns.end(), name) ==
               unused_columns.end()) {
      strangers_.push_back(header[field]);
    }
  }
}

std::size_t SpawnColumns::recognized() const {
  return static_cast<std::size_t>(
      std::count_if(fields_.begin(), fields_.begin() + wcid,
                    [](const auto& field) { return field.has_value(); }));
}

std::optional<std::string> SpawnColumns::fault() const {
  if (repeated_) return "two columns are " + in_quotes(column_names.at(*repeated_).csv);
  const bool has_rotation = fields_[qw] || fields_[qx] || fields_[qy] || fields_[qz];
  for (std::size_t column = guid; column <= (has_rotation ? qz : z); ++column) {
    if (fields_.at(column)) continue;
    const auto& [csv, sql] = column_names.at(column);
    std::string message = "missing column " + in_quotes(csv);
    if (sql != csv) message += " or " + in_quotes(sql);
    const std::vector<std::string_view> spellings{csv, sql};
    for (const std::string& stranger : strangers_) {
      if (!closest_word(lowered(stranger), spellings)) continue;
      return message + "; is " + in_quotes(stranger) + " a misspelling of it?";
    }
    if (column == guid) continue;
    if (!strangers_.empty())
      message += "; " + in_quotes(strangers_.front()) + " is not a known one";
    return message;
  }
  return std::nullopt;
}

void SpawnColumns::parse(Column column, const std::string& text, TableRow& row,
                         const ImportLog& log) {
  const auto checked = [&](auto value, std::string_view expected) {
    if (value) return *value;
    log.fail(row.source, fmt::format("{}: expected {}, not {}", column_names.at(column).csv,
                                     expected, in_quotes(text)));
  };
  constexpr std::string_view an_id = "a 32-bit id, in 0x hex or plain decimal";
  if (column == guid) {
    row.spawn.guid = is_null_field(text) ? 0 : checked(parse_row_id(text), an_id);
  } else if (column == cell) {
    row.spawn.pose.cell = checked(parse_row_id(text), an_id);
  } else if (column == wcid) {
    // Only conditions use it, so a bad one is an error only for them.
    row.wcid = parse_row_id(text);
  } else if (column == kind) {
    const auto value = value_named(names_of(Kind{}), "kind", lowered(text));
    if (!value) log.fail(row.source, value.error().message);
    row.spawn.kind = static_cast<Kind>(*value);
  } else {
    real_in_column(row, column) = checked(parse_float(text), "a finite number");
  }
}

void SpawnColumns::copy(Column column, const TableRow& from, TableRow& to) {
  switch (column) {
    case guid: to.spawn.guid = from.spawn.guid; break;
    case cell: to.spawn.pose.cell = from.spawn.pose.cell; break;
    case kind: to.spawn.kind = from.spawn.kind; break;
    case wcid: to.wcid = from.wcid; break;
    default: real_in_column(to, column) = real_in_column(from, column);
  }
}

TableRow SpawnColumns::read(std::span<const std::string> fields, const ImportLog& log,
                            SourceLine source) const {
  TableRow row{.spawn = {}, .source = source};
  for (std::size_t column = 0; column < column_count; ++column) {
    if (const auto field = fields_.at(column)) {
      parse(static_cast<Column>(column), fields[*field], row, log);
    }
  }
  return row;
}

}  // namespace cellstep::formats

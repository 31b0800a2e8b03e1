#include "spawn_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "formats/names.hpp"
#include "formats/stock.hpp"
#include "formats/text.hpp"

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
}};
constexpr std::array<std::string_view, 6> unused_columns{
    "", "wcid", "weenie_class_id", "landblock", "is_link_child", "last_modified"};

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

std::optional<std::string> spawn_row_fault(const SpawnRow& row) {
  if (row.guid == 0) return "guid 0 means no object";
  const Result<> valid = validate({row.guid, Spawn{{.pose = row.pose, .kind = row.kind}}});
  if (!valid) return valid.error().message;
  const CellId cell = row.pose.cell;
  const CellId low = cell & 0xFFFFU;
  if ((low > 0x40 && low < first_indoor_cell) || low > 0xFFFD) {
    return fmt::format("cell 0x{:08X} is neither an outdoor nor an indoor cell", cell);
  }
  const MapPoint point = map_point(is_indoor_cell(cell) ? Position{cell} : row.pose.position());
  constexpr double map_metres = map_landblocks_across * landblock_metres;
  if (std::min(point.x, point.y) < 0 || std::max(point.x, point.y) >= map_metres) {
    return fmt::format("the position in cell 0x{:08X} is off the map", cell);
  }
  return std::nullopt;
}

}  // namespace

SpawnColumns::SpawnColumns(std::span<const std::string> header) : width_(header.size()) {
  for (std::size_t field = 0; field < header.size(); ++field) {
    const std::string name = lowered(header[field]);
    const auto* const known = std::find_if(
        column_names.begin(), column_names.end(),
        [&](const ColumnNames& names) { return name == names.csv || name == names.sql; });
    if (known != column_names.end()) {
      const auto column = static_cast<Column>(known - column_names.begin());
      if (fields_.at(column)) repeated_ = column;
      fields_.at(column) = field;
    } else if (std::find(unused_columns.begin(), unused_columns.end(), name) ==
               unused_columns.end()) {
      strangers_.push_back(header[field]);
    }
  }
}

std::size_t SpawnColumns::recognized() const {
  return fields_.size() -
         static_cast<std::size_t>(std::count(fields_.begin(), fields_.end(), std::nullopt));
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
    if (!strangers_.empty())
      message += "; " + in_quotes(strangers_.front()) + " is not a known one";
    return message;
  }
  return std::nullopt;
}

SpawnRow SpawnColumns::read(std::span<const std::string> row, const Input& input,
                            std::uint32_t line) const {
  const auto read_field = [&](Column column, auto& target, auto parse, std::string_view expected) {
    if (!fields_.at(column)) return;
    const std::string& text = row[*fields_.at(column)];
    const auto value = parse(text);
    if (!value) {
      input.fail(line, fmt::format("{}: expected {}, not {}", column_names.at(column).csv, expected,
                                   in_quotes(text)));
    }
    target = *value;
  };
  SpawnRow spawn;
  auto& [cell_id, origin, rotation] = spawn.pose;
  constexpr std::string_view an_id = "a 32-bit id, in 0x hex or plain decimal";
  read_field(guid, spawn.guid, parse_row_id, an_id);
  read_field(cell, cell_id, parse_row_id, an_id);
  std::uint8_t column = x;
  for (float* number :
       {&origin.x, &origin.y, &origin.z, &rotation.w, &rotation.x, &rotation.y, &rotation.z}) {
    read_field(static_cast<Column>(column++), *number, parse_float, "a finite number");
  }
  if (fields_[kind]) {
    const auto value = value_named(names_of(Kind{}), "kind", lowered(row[*fields_[kind]]));
    if (!value) input.fail(line, value.error().message);
    spawn.kind = static_cast<Kind>(*value);
  }
  if (const auto cause = spawn_row_fault(spawn)) input.fail(line, *cause);
  return spawn;
}

}  // namespace cellstep::formats

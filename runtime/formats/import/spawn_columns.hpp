// What the SQL and CSV readers share: the columns of a spawn table, and how to read a row.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/import/import_log.hpp"
#include "formats/import/row_condition.hpp"

namespace cellstep::formats {

/// Which field of a row holds what.
class SpawnColumns {
 public:
  enum Column : std::uint8_t { guid, cell, x, y, z, qw, qx, qy, qz, kind, wcid, column_count };

  /// The column with this name in lower case, in the CSV's words or the SQL's.
  [[nodiscard]] static std::optional<Column> named(std::string_view name);
  /// Sets one column of a row from its text. An error names the row's source.
  static void parse(Column column, const std::string& text, TableRow& row, const ImportLog& log);
  static void copy(Column column, const TableRow& from, TableRow& to);

  /// From a header in the CSV's words or the SQL's, in any order and letter case.
  explicit SpawnColumns(std::span<const std::string> header);

  /// How many names of the header it knew.
  [[nodiscard]] std::size_t recognized() const;
  /// What makes the header unusable, if anything.
  [[nodiscard]] std::optional<std::string> fault() const;
  /// The names that are not known to be of no use.
  [[nodiscard]] const std::vector<std::string>& strangers() const { return strangers_; }
  [[nodiscard]] std::optional<std::size_t> field_of(Column column) const {
    return fields_.at(column);
  }
  [[nodiscard]] std::size_t width() const { return width_; }

  /// Reads a row that is as wide as the header. One without a guid gets 0.
  [[nodiscard]] TableRow read(std::span<const std::string> fields, const ImportLog& log,
                              SourceLine source) const;

 private:
  std::array<std::optional<std::size_t>, column_count> fields_{};
  std::optional<Column> repeated_;
  std::vector<std::string> strangers_;
  std::size_t width_;
};

}  // namespace cellstep::formats

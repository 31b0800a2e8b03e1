// What the SQL and CSV readers share: the columns of a spawn table, and how to read a row.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/import.hpp"

namespace cellstep::formats {

/// Where a reader's findings go. Its functions may throw `Failure`, as do the readers.
struct SpawnSink {
  std::function<void(const SpawnRow& row, std::uint32_t line)> add;
  std::function<void(const std::string& remark)> remark;
};

void read_spawn_sql(Input& input, const SpawnSink& sink);
void read_spawn_csv(Input& input, const SpawnSink& sink);

/// Which field of a row holds what.
class SpawnColumns {
 public:
  enum Column : std::uint8_t { guid, cell, x, y, z, qw, qx, qy, qz, kind, column_count };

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

  /// Reads and checks a row that is as wide as the header, and began on `line`.
  [[nodiscard]] SpawnRow read(std::span<const std::string> row, const Input& input,
                              std::uint32_t line) const;

 private:
  std::array<std::optional<std::size_t>, column_count> fields_{};
  std::optional<Column> repeated_;
  std::vector<std::string> strangers_;
  std::size_t width_;
};

}  // namespace cellstep::formats

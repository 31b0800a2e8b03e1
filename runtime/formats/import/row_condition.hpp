#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "formats/import/import.hpp"
#include "formats/import/import_log.hpp"

namespace cellstep::formats {

/// A row as it stands in the table. Its numbers are finite, but not yet checked against the map.
struct TableRow {
  /// A guid of 0 means that it has none yet.
  SpawnRow spawn;
  std::optional<std::uint32_t> wcid{};
  /// Where it was inserted, or last updated.
  SourceLine source{};
  bool guid_is_generated = false;
};

/// The columns that a condition can test. Those before `x` can be indexed.
enum class TestedColumn : std::uint8_t { guid, landblock, cell, wcid, x, y, z };

/// Nothing if the row's file did not give it. The database too compares numbers as doubles.
[[nodiscard]] std::optional<double> column_value(const TableRow& row, TestedColumn column);

/// Both ends belong to it.
struct ValueRange {
  double low;
  double high;
};
/// In ascending order, and without overlaps.
using ValueRanges = std::vector<ValueRange>;

/// Sorts and merges ranges, and drops the empty ones.
[[nodiscard]] ValueRanges merged_ranges(std::vector<ValueRange> ranges);

/// A WHERE clause. By default it holds for every row.
struct RowCondition {
  enum class Type : std::uint8_t { all_of, any_of, none_of, in_ranges };

  /// Nothing if the answer depends on a value that the row lacks.
  [[nodiscard]] std::optional<bool> holds_for(const TableRow& row) const;
  /// Ranges that hold the value in `tested` of every row that matches, for an index to look up.
  [[nodiscard]] ValueRanges bounds(TestedColumn tested) const;

  Type type = Type::all_of;
  std::vector<RowCondition> terms{};
  TestedColumn column = TestedColumn::guid;
  ValueRanges ranges{};
};

}  // namespace cellstep::formats

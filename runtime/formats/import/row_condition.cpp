#include "formats/import/row_condition.hpp"

#include <algorithm>
#include <cmath>

namespace cellstep::formats {
namespace {

ValueRanges range_intersection(const ValueRanges& first, const ValueRanges& second) {
  ValueRanges both;
  for (auto a = first.begin(), b = second.begin(); a != first.end() && b != second.end();) {
    const ValueRange overlap{std::max(a->low, b->low), std::min(a->high, b->high)};
    if (overlap.low <= overlap.high) both.push_back(overlap);
    ++(a->high < b->high ? a : b);
  }
  return both;
}

}  // namespace

std::optional<double> column_value(const TableRow& row, TestedColumn column) {
  const Pose& pose = row.spawn.pose;
  switch (column) {
    case TestedColumn::guid: return row.spawn.guid;
    case TestedColumn::landblock: return landblock_of(pose.cell);
    case TestedColumn::cell: return pose.cell;
    case TestedColumn::wcid: return row.wcid;
    case TestedColumn::x: return pose.origin.x;
    case TestedColumn::y: return pose.origin.y;
    case TestedColumn::z: return pose.origin.z;
  }
  return std::nullopt;
}

ValueRanges merged_ranges(std::vector<ValueRange> ranges) {
  std::sort(ranges.begin(), ranges.end(),
            [](const ValueRange& a, const ValueRange& b) { return a.low < b.low; });
  ValueRanges merged;
  for (const ValueRange& range : ranges) {
    if (range.low > range.high) continue;
    if (merged.empty() || range.low > merged.back().high) merged.push_back(range);
    merged.back().high = std::max(merged.back().high, range.high);
  }
  return merged;
}

std::optional<bool> RowCondition::holds_for(const TableRow& row) const {
  if (type == Type::in_ranges) {
    const std::optional<double> value = column_value(row, column);
    if (!value) return std::nullopt;
    const auto range = std::partition_point(
        ranges.begin(), ranges.end(), [at = *value](const ValueRange& r) { return r.high < at; });
    return range != ranges.end() && range->low <= *value;
  }
  // One false term settles `all_of`, and one true term settles the others.
  const bool decisive = type != Type::all_of;
  bool is_known = true;
  for (const RowCondition& term : terms) {
    const std::optional<bool> holds = term.holds_for(row);
    if (holds == decisive) return type == Type::any_of;
    is_known = is_known && holds.has_value();
  }
  if (!is_known) return std::nullopt;
  return type != Type::any_of;
}

ValueRanges RowCondition::bounds(TestedColumn tested) const {
  if (type == Type::in_ranges && column == tested) return ranges;
  if (type == Type::any_of) {
    std::vector<ValueRange> either;
    for (const RowCondition& term : terms) {
      const ValueRanges more = term.bounds(tested);
      either.insert(either.end(), more.begin(), more.end());
    }
    return merged_ranges(std::move(either));
  }
  ValueRanges all{{-HUGE_VAL, HUGE_VAL}};
  if (type == Type::all_of) {
    for (const RowCondition& term : terms) all = range_intersection(all, term.bounds(tested));
  }
  return all;
}

}  // namespace cellstep::formats

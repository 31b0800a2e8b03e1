#include "formats/import/spawn_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "cellstep/limits.hpp"
#include "formats/workloads/builtin_assets.hpp"

namespace cellstep::formats {
namespace {

/// The index key of a row that lacks the value. Real ones are never negative.
constexpr double missing_index_key = -1;

std::pair<double, SpawnTable::Slot> index_entry(const TableRow& row, std::size_t column,
                                                SpawnTable::Slot slot) {
  return {column_value(row, static_cast<TestedColumn>(column)).value_or(missing_index_key), slot};
}

std::optional<std::string> spawn_row_fault(const SpawnRow& row) {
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

std::optional<SpawnTable::Slot> SpawnTable::find(ObjectId guid) const {
  const auto found = slot_by_guid_.find(guid);
  return found == slot_by_guid_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<SpawnTable::Slot> SpawnTable::select(const RowCondition& condition, SourceLine source) {
  std::vector<Slot> slots = candidates(condition);
  std::erase_if(slots, [&](Slot slot) {
    const TableRow& row = entries_[slot].row;
    if (const std::optional<bool> holds = condition.holds_for(row)) return !*holds;
    log_.fail(source, fmt::format("cannot apply the condition: the row at {} has no weenie class",
                                  log_.name_of(row.source)));
  });
  return slots;
}

// Uses the index on which the condition allows the fewest values.
std::vector<SpawnTable::Slot> SpawnTable::candidates(const RowCondition& condition) {
  std::vector<Slot> slots;
  if (size_ == 0) return slots;
  std::optional<TestedColumn> best;
  double fewest = HUGE_VAL;
  for (std::size_t index = 0; index < indexes_.size(); ++index) {
    const auto column = static_cast<TestedColumn>(index);
    double values = 0;
    for (const auto& [low, high] : condition.bounds(column)) values += high - low + 1;
    if (values >= fewest) continue;
    fewest = values;
    best = column;
  }
  if (!best) {
    for (Slot slot = 0; slot < entries_.size(); ++slot) {
      if (!entries_[slot].is_erased) slots.push_back(slot);
    }
    return slots;
  }
  std::vector<ValueRange> ranges = condition.bounds(*best);
  ranges.push_back({missing_index_key, missing_index_key});
  const Index& index = index_on(*best);
  for (const auto& [low, high] : merged_ranges(std::move(ranges))) {
    for (auto at = index.lower_bound({low, 0}); at != index.end() && at->first <= high; ++at) {
      slots.push_back(at->second);
    }
  }
  return slots;
}

const SpawnTable::Index& SpawnTable::index_on(TestedColumn column) {
  const auto number = static_cast<std::size_t>(column);
  std::optional<Index>& index = indexes_.at(number);
  if (index) return *index;
  Index& built = index.emplace();
  for (Slot slot = 0; slot < entries_.size(); ++slot) {
    if (!entries_[slot].is_erased) built.insert(index_entry(entries_[slot].row, number, slot));
  }
  return built;
}

void SpawnTable::add_to_indexes(Slot slot) {
  const TableRow& row = entries_[slot].row;
  if (row.spawn.guid != 0) slot_by_guid_[row.spawn.guid] = slot;
  for (std::size_t column = 0; column < indexes_.size(); ++column) {
    if (auto& index = indexes_[column]) index->insert(index_entry(row, column, slot));
  }
}

void SpawnTable::remove_from_indexes(Slot slot) {
  const TableRow& row = entries_[slot].row;
  slot_by_guid_.erase(row.spawn.guid);
  for (std::size_t column = 0; column < indexes_.size(); ++column) {
    if (auto& index = indexes_[column]) index->erase(index_entry(row, column, slot));
  }
}

void SpawnTable::insert(const TableRow& row) {
  if (size_ == limits::max_objects) {
    log_.fail(row.source, fmt::format("over the limit of {} objects", limits::max_objects));
  }
  if (const std::optional<Slot> slot = find(row.spawn.guid)) {
    TableRow& holder = entries_[*slot].row;
    if (!holder.guid_is_generated) {
      log_.fail(row.source, fmt::format("duplicate guid 0x{:08X}: {} has it too", row.spawn.guid,
                                        log_.name_of(holder.source)));
    }
    // A part of a world generates lower guids than the whole would, so this clash is no fault.
    remove_from_indexes(*slot);
    holder.spawn.guid = 0;
    add_to_indexes(*slot);
  }
  entries_.push_back({row});
  ++size_;
  add_to_indexes(entries_.size() - 1);
  raise_auto_increment(std::uint64_t{row.spawn.guid} + 1);
}

void SpawnTable::update(Slot slot, const TableRow& row) {
  remove_from_indexes(slot);
  entries_[slot].row = row;
  add_to_indexes(slot);
}

void SpawnTable::erase(Slot slot) {
  remove_from_indexes(slot);
  entries_[slot].is_erased = true;
  // Or else each DELETE of the whole table would scan all the rows that it ever had.
  if (--size_ == 0) entries_.clear();
}

void SpawnTable::truncate() {
  entries_.clear();
  size_ = 0;
  slot_by_guid_ = decltype(slot_by_guid_)();
  indexes_ = {};
  next_guid_ = 1;
}

void SpawnTable::generate_guid(TableRow& row) {
  if (next_guid_ > std::numeric_limits<ObjectId>::max()) {
    log_.fail(row.source, "the row has no guid, and AUTO_INCREMENT is past 0xFFFFFFFF");
  }
  row.spawn.guid = static_cast<ObjectId>(next_guid_++);
  row.guid_is_generated = true;
}

std::vector<SpawnRow> SpawnTable::finish() {
  std::vector<SpawnRow> rows;
  rows.reserve(size_);
  ObjectId unused = 1;
  for (const auto& [row, is_erased] : entries_) {
    if (is_erased) continue;
    SpawnRow& spawn = rows.emplace_back(row.spawn);
    if (spawn.guid == 0 || row.guid_is_generated) log_.count_rows("given a new guid", row.source);
    if (spawn.guid == 0) {
      while (slot_by_guid_.contains(unused)) ++unused;
      spawn.guid = unused++;
    }
    if (spawn.pose.rotation == Quat{0, 0, 0, 0}) {
      spawn.pose.rotation = {};
      log_.count_rows("all-zero rotation read as facing north", row.source);
    }
    if (const auto cause = spawn_row_fault(spawn)) log_.fail(row.source, *cause);
  }
  return rows;
}

}  // namespace cellstep::formats

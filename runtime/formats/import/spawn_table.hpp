#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "formats/import/import_log.hpp"
#include "formats/import/row_condition.hpp"

namespace cellstep::formats {

/// `landblock_instance` in memory, with `guid` as its primary key. Everything throws `Failure`.
class SpawnTable {
 public:
  /// Names a row until it is erased.
  using Slot = std::size_t;

  explicit SpawnTable(ImportLog& log) : log_(log) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const TableRow& operator[](Slot slot) const { return entries_[slot].row; }
  [[nodiscard]] std::optional<Slot> find(ObjectId guid) const;
  /// The rows that match the condition of the statement at `source`.
  [[nodiscard]] std::vector<Slot> select(const RowCondition& condition, SourceLine source);

  /// Fails if the guid is in use. A row without one gets it in `finish`.
  void insert(const TableRow& row);
  /// The new row must have the old one's guid.
  void update(Slot slot, const TableRow& row);
  void erase(Slot slot);
  /// Erases every row, and starts AUTO_INCREMENT again.
  void truncate();

  /// Gives the row the next value of AUTO_INCREMENT.
  void generate_guid(TableRow& row);
  void raise_auto_increment(std::uint64_t next) { next_guid_ = std::max(next_guid_, next); }

  /// The rows in order of insertion, each with a guid and a rotation. Only now are they checked,
  /// so that a patch can mend a bad row of a base file.
  [[nodiscard]] std::vector<SpawnRow> finish();

 private:
  struct Entry {
    TableRow row;
    bool is_erased = false;
  };
  using Index = std::set<std::pair<double, Slot>>;

  [[nodiscard]] std::vector<Slot> candidates(const RowCondition& condition);
  const Index& index_on(TestedColumn column);
  void add_to_indexes(Slot slot);
  void remove_from_indexes(Slot slot);

  ImportLog& log_;
  std::vector<Entry> entries_;
  std::size_t size_ = 0;
  std::unordered_map<ObjectId, Slot> slot_by_guid_;
  /// Each is built when a condition first needs it, so that plain inserts do not pay for it.
  std::array<std::optional<Index>, static_cast<std::size_t>(TestedColumn::x)> indexes_;
  std::uint64_t next_guid_ = 1;
};

}  // namespace cellstep::formats

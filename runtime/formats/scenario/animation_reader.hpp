#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cellstep/data_files.hpp"
#include "cellstep/motion_table.hpp"
#include "formats/scenario/animation_pool.hpp"
#include "formats/text/json_reader.hpp"

namespace cellstep::formats {

/// Gathers a scenario's `animations` and `motion_tables`, and the uses of tables, in any order.
/// Everything throws `Failure`.
class AnimationReader {
 public:
  void add_animation(JsonValue json);
  void add_table(JsonValue json);
  /// Notes that the value at `place` names a table. Id 0 names none.
  void use_table(std::uint32_t id, const std::string& place);

  /// The ids of the tables that were added.
  [[nodiscard]] std::set<std::uint32_t> table_ids() const;
  void take_other_tables_from(const DataFiles& files) { files_ = files; }

  /// Checks and builds the tables that were added, and loads the others that are used. They are
  /// returned by ascending id.
  [[nodiscard]] std::vector<MotionTable> build();

 private:
  struct Table {
    MotionTableDef def{};
    std::string place{};
  };

  [[nodiscard]] MotionTable load_table(std::uint32_t id, const std::string& place) const;

  std::optional<DataFiles> files_;
  AnimationPool animations_;
  std::map<std::uint32_t, Table> tables_;
  std::map<std::uint32_t, std::string> first_uses_;  ///< the places, by the id of the table
};

}  // namespace cellstep::formats

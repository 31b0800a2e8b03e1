#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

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

  /// Checks and builds the tables, by ascending id. Each one that is used must be among them.
  [[nodiscard]] std::vector<MotionTable> build();

 private:
  struct Table {
    MotionTableDef def{};
    std::string place{};
  };

  AnimationPool animations_;
  std::map<std::uint32_t, Table> tables_;
  std::map<std::uint32_t, std::string> first_uses_;  ///< the places, by the id of the table
};

}  // namespace cellstep::formats

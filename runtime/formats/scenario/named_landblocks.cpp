#include "formats/scenario/named_landblocks.hpp"

#include <algorithm>
#include <cmath>

#include "formats/scenario/map.hpp"

namespace cellstep::formats {
namespace {

/// The landblock at a column and row, or the nearest that is on the map.
LandblockId nearest_landblock(int column, int row) {
  const auto on_map = [](int index) { return std::clamp(index, 0, map_landblocks_across - 1); };
  return static_cast<LandblockId>(on_map(column) << 8 | on_map(row));
}

class LandblockCollector {
 public:
  template <class... Alternative>
  void add(const std::variant<Alternative...>& command) {
    std::visit([this](const auto& held) { this->add(held); }, command);
  }
  void add(const Command& command) { add(command.action); }
  void add(const Spawn& spawn) {
    if (spawn.parent == 0) add(spawn.def.pose.position());  // a child's is in its parent's axes
  }
  void add(const Position& position) { centers_.insert(landblock_at(position)); }

  template <class Action>
  void add(const Action& action) {
    if constexpr (requires { action.def.pose; }) {
      add(action.def.pose.position());
    } else if constexpr (requires { action.pose; }) {
      add(action.pose.position());
    } else if constexpr (requires { action.position; }) {
      add(action.position);
    } else if constexpr (requires { action.anchor; }) {
      add(action.anchor);
    } else if constexpr (requires { action.landblock; }) {
      named_.insert(action.landblock);
    } else if constexpr (requires { action.cell; }) {
      named_.insert(landblock_of(action.cell));
    }
  }

  std::set<LandblockId> finish() {
    for (const LandblockId id : centers_) {
      for (const int east : {-1, 0, 1}) {
        for (const int north : {-1, 0, 1}) {
          named_.insert(nearest_landblock(id / 256 + east, id % 256 + north));
        }
      }
    }
    return std::move(named_);
  }

 private:
  std::set<LandblockId> centers_;
  std::set<LandblockId> named_;
};

}  // namespace

LandblockId landblock_at(const Position& position) {
  if (is_indoor_cell(position.cell)) return landblock_of(position.cell);
  const auto [x, y] = map_point(position);
  return nearest_landblock(static_cast<int>(std::floor(x / landblock_metres)),
                           static_cast<int>(std::floor(y / landblock_metres)));
}

std::set<LandblockId> named_landblocks(const Scenario& scenario) {
  LandblockCollector collector;
  for (const InitialObject& object : scenario.objects) collector.add(object);
  for (std::size_t n = 0; n < scenario.script.size(); ++n)
    collector.add(scenario.script[n].command);
  for (const LandblockId id : scenario.unpublished.landblocks) collector.add(PublishLandblock{id});
  for (const CellId id : scenario.unpublished.cells) collector.add(PublishCell{id});
  return collector.finish();
}

}  // namespace cellstep::formats

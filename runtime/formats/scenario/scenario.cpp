#include "formats/scenario/scenario.hpp"

#include <algorithm>

namespace cellstep::formats {

const Landblock* Scenario::find_landblock(LandblockId id) const {
  const auto found = std::partition_point(landblocks.begin(), landblocks.end(),
                                          [&](const Landblock& one) { return one.id() < id; });
  return found != landblocks.end() && found->id() == id ? &*found : nullptr;
}

const CellDef* Scenario::find_cell(CellId id) const {
  const Landblock* const landblock = find_landblock(landblock_of(id));
  if (landblock == nullptr) return nullptr;
  for (const CellDef& cell : landblock->def().cells) {
    if (cell.id == id) return &cell;
  }
  return nullptr;
}

}  // namespace cellstep::formats

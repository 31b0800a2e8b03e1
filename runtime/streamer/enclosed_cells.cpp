#include "enclosed_cells.hpp"

#include <algorithm>

#include "map_grid.hpp"

namespace cellstep::streaming {

bool EnclosedCells::contains(const World& world, CellId cell) {
  const auto [entry, is_new] = by_landblock_.try_emplace(landblock_of(cell));
  std::vector<CellId>& enclosed = entry->second;
  if (is_new) {
    // `Landblock::def` would keep its copy for as long as the landblock is resident.
    const LandblockDef def = world.geometry(entry->first).value_or(LandblockDef{});
    const auto stays_inside = [](const PortalDef& portal) { return is_indoor(portal.to); };
    for (const CellDef& room : def.cells) {
      if (!room.seen_outside &&
          std::all_of(room.portals.begin(), room.portals.end(), stays_inside)) {
        enclosed.push_back(room.id);
      }
    }
    std::sort(enclosed.begin(), enclosed.end());
  }
  return std::binary_search(enclosed.begin(), enclosed.end(), cell);
}

}  // namespace cellstep::streaming

// The shadows of statics. They derive from what is resident, never from the order of publication.
#include <algorithm>
#include <cstdlib>

#include "space/cell_list.hpp"
#include "space/world_geometry.hpp"

namespace cellstep::physics {

std::vector<StaticShadow> WorldGeometry::cast_shadows(LandblockId id) const {
  const auto is_in_range = [home = cell_in(id, 0)](CellId cell) {
    return std::abs(landblock_column(cell) - landblock_column(home)) <= 1 &&
           std::abs(landblock_row(cell) - landblock_row(home)) <= 1;
  };
  std::vector<StaticShadow> shadows;
  CellList cells;
  for (const Static& one : block(id)->own_statics()) {
    if (!is_resident(one.pose.cell)) continue;
    list_static_cells(*this, *one.shape, one.frame(), cells);
    add_once(cells, one.pose.cell);
    for (const CellId cell : cells) {
      if (is_in_range(cell)) shadows.push_back({cell, &one});
    }
  }
  return shadows;
}

WorldGeometry::SortedShadows WorldGeometry::sort_shadows(LandblockId id) const {
  SortedShadows sorted;
  for (const StaticShadow& shadow : cast_shadows(id)) {
    (landblock_of(shadow.cell) == id ? sorted.inside : sorted.spilled).push_back(shadow);
  }
  for_each_landblock_around(id, [&](LandblockId near) {
    if (near == id || block(near) == nullptr) return;
    std::ranges::copy_if(block(near)->spilled_shadows, std::back_inserter(sorted.inside),
                         [&](const StaticShadow& one) { return landblock_of(one.cell) == id; });
  });
  return sorted;
}

void WorldGeometry::index_statics(std::vector<LandblockId> pending) {
  while (!pending.empty()) {
    const LandblockId id = pending.back();
    std::erase(pending, id);
    if (block(id) == nullptr) continue;
    SortedShadows sorted = sort_shadows(id);
    Block& holder = block_for(id);
    holder.statics = StaticIndex(sorted.inside);
    if (sorted.spilled == holder.spilled_shadows) continue;
    for (const auto* shadows : {&sorted.spilled, &holder.spilled_shadows}) {
      for (const StaticShadow& shadow : *shadows) add_once(pending, landblock_of(shadow.cell));
    }
    holder.spilled_shadows = std::move(sorted.spilled);
  }
}

bool WorldGeometry::statics_are_indexed_around(LandblockId id) const {
  bool indexed = true;
  for_each_landblock_around(id, [&](LandblockId near) {
    const Block* const holder = block(near);
    if (holder == nullptr || holder->owners.empty()) return;
    const SortedShadows fresh = sort_shadows(near);
    indexed &=
        holder->statics == StaticIndex(fresh.inside) && holder->spilled_shadows == fresh.spilled;
  });
  return indexed;
}

}  // namespace cellstep::physics

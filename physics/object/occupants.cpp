#include "object/occupants.hpp"

#include <algorithm>

namespace cellstep::physics {

// An object's foot is centred in its cell, so its extent always reaches that cell's bounds.
void gather_occupants(std::span<const CellId> cells, const Atlas& atlas, const Surroundings& others,
                      std::vector<const Body*>& found) {
  found.clear();
  Box region;
  for (const CellId cell : cells) {
    Box bounds;
    if (is_outdoor(cell)) {
      bounds = {corner_of(cell), corner_of(cell) + Vec3{cell_size, cell_size, 0}};
    } else if (const Room* room = atlas.room(cell)) {
      bounds = room->bounds;
    } else {
      continue;
    }
    region.add({rebased(bounds.low, cell, cells[0]), rebased(bounds.high, cell, cells[0])});
  }
  if (region.low.x > region.high.x) return;
  const float radius = root(horizontal_squared(region.high - region.low)) / 2;
  others.gather({cells[0], region.center()}, radius + 2 * stand_in_sphere.radius, found);
  std::erase_if(found, [&](const Body* body) {
    return !std::binary_search(cells.begin(), cells.end(), body->pose.cell);
  });
}

}  // namespace cellstep::physics

#include "state/occupants.hpp"

#include <algorithm>

namespace cellstep::physics {

void gather_occupants(std::span<const CellId> cells, const WorldGeometry& geometry,
                      const ObjectLookup& others, std::vector<const Body*>& found, float margin) {
  found.clear();
  Aabb region;
  for (const CellId cell : cells) {
    Aabb bounds;
    if (is_outdoor(cell)) {
      bounds = {corner_of(cell), corner_of(cell) + Vec3{cell_size, cell_size, 0}};
    } else if (const Room* room = geometry.room(cell)) {
      bounds = room->bounds;
    } else {
      continue;
    }
    region.add({rebased(bounds.low, cell, cells[0]), rebased(bounds.high, cell, cells[0])});
  }
  if (region.low.x > region.high.x) return;
  const float radius = sqrt(horizontal_squared(region.high - region.low)) / 2 + margin;
  const Position center{cells[0], region.center()};
  others.gather_in(cells, center, radius, found);
  std::erase_if(found, [&](const Body* body) {
    // The distance too, since how much more than asked for is gathered is not state.
    const float gap = length(horizontal(offset(center, body->position())));
    return gap > radius && gap > radius + body->extent();
  });
}

}  // namespace cellstep::physics

// Shared shapes for scenes. Unlike scenes.hpp, these need the runtime.
#pragma once

#include <utility>

#include "support/scenes.hpp"

namespace cellstep::scenes {

inline SharedShape shared(ShapeDef def) { return *SharedShape::build(std::move(def)); }

/// The same room, with its vertices and polygons in a shape of these planes and this tree.
inline CellDef with_shape(CellDef room, std::vector<Plane> volume = {},
                          std::vector<BspNode> bsp = {}) {
  room.shape = *RoomShape::build(
      {{std::exchange(room.vertices, {}), std::exchange(room.polygons, {}), std::move(bsp)},
       std::move(volume)});
  return room;
}

}  // namespace cellstep::scenes

// The sizes of the map, and points on it.
#pragma once

#include <cstdint>

#include "cellstep/space.hpp"

namespace cellstep::formats {

inline constexpr int map_landblocks_across = 255;
inline constexpr int landblock_metres = 192;
inline constexpr int cell_metres = 24;
inline constexpr std::uint32_t first_indoor_cell = 0x100;

/// The landblock that a cell lies in.
[[nodiscard]] constexpr LandblockId landblock_of(CellId cell) {
  return static_cast<LandblockId>(cell >> 16U);
}

[[nodiscard]] constexpr bool is_indoor_cell(CellId cell) {
  return (cell & 0xFFFFU) >= first_indoor_cell;
}

/// Metres from the map's south-west corner.
struct MapPoint {
  double x = 0;
  double y = 0;
};
[[nodiscard]] MapPoint map_point(const Position& position);

}  // namespace cellstep::formats

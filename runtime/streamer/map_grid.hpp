// Landblock ids as columns and rows.
#pragma once

#include <algorithm>

#include "cellstep/space.hpp"

namespace cellstep::streaming {

inline constexpr int last_column = 254;  ///< and the last row
inline constexpr CellId first_indoor_cell = 0x100;

inline LandblockId landblock_of(CellId cell) { return static_cast<LandblockId>(cell >> 16U); }
inline CellId cell_in(LandblockId id, CellId low_bits) { return CellId{id} << 16U | low_bits; }

/// A portal to `0x....FFFF` leads outdoors.
inline bool is_indoor(CellId cell) {
  return (cell & 0xFFFFU) >= first_indoor_cell && (cell & 0xFFFFU) != 0xFFFFU;
}

inline bool is_on_map(LandblockId id) {
  return id >> 8 <= last_column && (id & 0xFF) <= last_column;
}

/// Visits the landblocks of the map that are within `radius` columns and rows of one.
void for_each_around(LandblockId center, int radius, const auto& visit) {
  const int column = center >> 8;
  const int row = center & 0xFF;
  for (int x = std::max(column - radius, 0); x <= std::min(column + radius, last_column); ++x) {
    for (int y = std::max(row - radius, 0); y <= std::min(row + radius, last_column); ++y) {
      visit(static_cast<LandblockId>(x << 8 | y));
    }
  }
}

}  // namespace cellstep::streaming

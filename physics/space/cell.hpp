// Cell ids, and offsets between landblocks: docs/rules/space.md.
#pragma once

#include <cstdint>

#include "math/vector.hpp"

namespace cellstep::physics {

inline constexpr float cell_size = 24;        // m
inline constexpr float landblock_size = 192;  // m
inline constexpr int cells_per_side = 8;
inline constexpr int landblocks_per_side = 255;

#include "space/distances.inl"

inline LandblockId landblock_of(CellId cell) { return static_cast<LandblockId>(cell >> 16U); }
inline CellId cell_in(LandblockId landblock, unsigned low) {
  return CellId{landblock} << 16U | low;
}
inline unsigned low_bits(CellId cell) { return cell & 0xFFFFU; }
inline int landblock_column(CellId cell) { return column_of(static_cast<IntV>(cell)); }
inline int landblock_row(CellId cell) { return row_of(static_cast<IntV>(cell)); }
inline bool same_landblock(CellId a, CellId b) { return ((a ^ b) >> 16U) == 0; }

inline bool is_outdoor(CellId cell) { return low_bits(cell) - 1 < 0x40U; }
inline bool is_indoor(CellId cell) { return low_bits(cell) >= 0x100 && low_bits(cell) != 0xFFFE; }
/// An indoor id that geometry can be published under.
inline bool is_room(CellId cell) { return low_bits(cell) >= 0x100 && low_bits(cell) <= 0xFFFD; }

/// Visits a landblock and those of its eight neighbours that are on the map, ascending.
template <class Visit>
void for_each_landblock_around(LandblockId id, Visit&& visit) {
  const int column = id >> 8;
  const int row = id & 0xFF;
  for (int x = std::max(column - 1, 0); x < std::min(column + 2, landblocks_per_side); ++x) {
    for (int y = std::max(row - 1, 0); y < std::min(row + 2, landblocks_per_side); ++y) {
      visit(static_cast<LandblockId>(x << 8 | y));
    }
  }
}

/// An outdoor cell's column and row on the whole map.
struct MapCell {
  int x = 0;
  int y = 0;

  static MapCell of(CellId outdoor) {
    const int index = static_cast<int>(low_bits(outdoor)) - 1;
    return {landblock_column(outdoor) * cells_per_side + (index >> 3),
            landblock_row(outdoor) * cells_per_side + (index & 7)};
  }
  /// The one under a point in the coordinates of `cell`, on the map or not.
  static MapCell under(CellId cell, const Vec3& point);

  [[nodiscard]] bool on_map() const {
    constexpr unsigned side = landblocks_per_side * cells_per_side;
    return static_cast<unsigned>(x) < side && static_cast<unsigned>(y) < side;
  }
  [[nodiscard]] CellId id() const {
    const auto column = static_cast<unsigned>(x);
    const auto row = static_cast<unsigned>(y);
    return (column >> 3U) << 24U | (row >> 3U) << 16U | ((column & 7U) * 8 + (row & 7U) + 1);
  }
};

/// floor(value), within the range of a few maps.
inline int whole_below(float value) {
  const float bounded = std::clamp(value, -1e6F, 1e6F);
  const int whole = static_cast<int>(bounded);
  return whole - (static_cast<float>(whole) > bounded ? 1 : 0);
}

inline MapCell MapCell::under(CellId cell, const Vec3& point) {
  return {landblock_column(cell) * cells_per_side + whole_below(point.x / cell_size),
          landblock_row(cell) * cells_per_side + whole_below(point.y / cell_size)};
}

/// The south-west corner of an outdoor cell, in its own landblock.
CELLSTEP_INLINE Vec3 corner_of(CellId outdoor) {
  const unsigned index = low_bits(outdoor) - 1;
  return {static_cast<float>(index >> 3U) * cell_size, static_cast<float>(index & 7U) * cell_size,
          0};
}

/// Added to a point in `to`'s coordinates, this gives `from`'s.
CELLSTEP_INLINE Vec3 block_shift(CellId from, CellId to) {
  return shift_between(static_cast<IntV>(from), static_cast<IntV>(to));
}

/// A point of `from`'s landblock in the coordinates of `to`'s.
CELLSTEP_INLINE Vec3 rebased(const Vec3& point, CellId from, CellId to) {
  if (same_landblock(from, to)) [[likely]] {
    return point;
  }
  return block_shift(to, from) + point;
}

CELLSTEP_INLINE Vec3 offset(const Position& from, const Position& to) {
  return rebased(to.origin, to.cell, from.cell) - from.origin;
}
CELLSTEP_INLINE float distance(const Position& from, const Position& to) {
  return length(offset(from, to));
}

/// Whether a point of its landblock is over an outdoor cell, edges included.
inline bool square_holds(CellId outdoor, const Vec3& point) {
  const Vec3 corner = corner_of(outdoor);
  return point.x >= corner.x && point.x <= corner.x + cell_size && point.y >= corner.y &&
         point.y <= corner.y + cell_size;
}

/// Finds the outdoor cell under an origin. Off the map, or from a malformed id, the id becomes 0.
CELLSTEP_INLINE Position normalize_outdoors(Position position) {
  Vec3& origin = position.origin;
  if (abs(origin.x) < epsilon) origin.x = 0;
  if (abs(origin.y) < epsilon) origin.y = 0;
  const MapCell under = MapCell::under(position.cell, origin);
  if (!under.on_map() || !(is_outdoor(position.cell) || is_indoor(position.cell))) {
    return {0, origin};
  }
  return {under.id(), rebased(origin, position.cell, under.id())};
}

}  // namespace cellstep::physics

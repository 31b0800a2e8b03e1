// A landblock's ground: docs/rules/space.md.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "cellstep/geometry.hpp"
#include "space/cell.hpp"

namespace cellstep::physics {

/// The least z of a floor's normal: a slope of 48.4 degrees.
inline constexpr float walk_limit = 0.66417414F;

inline bool is_walkable(const Plane& plane) { return plane.normal.z >= walk_limit; }

#include "space/diagonals.inl"

/// The cell of a landblock's nth triangle. `beside` is any cell of that landblock.
inline CellId cell_of_triangle(CellId beside, int triangle) {
  return cell_in(landblock_of(beside), static_cast<unsigned>(triangle) / 2 + 1);
}

/// Retail's hash of a cell. Its top bit says that the diagonal runs from south-west to north-east.
std::uint32_t diagonal_hash(MapCell cell);

/// Two triangles a cell, with their planes worked out once. Points are in its own coordinates.
class Terrain {
 public:
  /// `def` must outlive the terrain.
  Terrain(LandblockId landblock, const TerrainDef& def);

  /// Whether a cell's diagonal runs from south-west to north-east.
  [[nodiscard]] bool rises(CellId cell) const {
    return (rising_ >> (low_bits(cell) - 1) & 1U) != 0;
  }

  /// Cell n + 1 has the triangles 2n and 2n + 1.
  [[nodiscard]] const Plane& plane(std::size_t triangle) const { return planes_[triangle]; }

  [[nodiscard]] std::span<const Plane, 2> planes_of(CellId cell) const {
    return std::span<const Plane, 2>(&plane(2 * std::size_t{low_bits(cell) - 1}), 2);
  }

  /// The triangle under a point that is over `cell`. Fast twin: `locate_feet`.
  [[nodiscard]] const Plane& plane_under(CellId cell, const Vec3& point) const {
    const Vec3 inside = point - corner_of(cell);
    const bool first = rises(cell) ? is_first_if_rising(inside) : is_first_if_falling(inside);
    return planes_of(cell)[first ? 0 : 1];
  }

  /// The corners of a cell's two triangles.
  [[nodiscard]] std::array<std::array<Vec3, 3>, 2> triangles(CellId cell) const;

  /// Whether any corner of `cell` is wet.
  [[nodiscard]] bool is_wet(CellId cell) const { return (wet_ >> (low_bits(cell) - 1) & 1U) != 0; }

  /// How far a body sinks below the triangle at a point that is over `cell`.
  [[nodiscard]] float water_depth(CellId cell, const Vec3& point) const;

  /// The cells that rise, and the wet ones, as a bit each.
  [[nodiscard]] std::uint64_t rising_cells() const { return rising_; }
  [[nodiscard]] std::uint64_t wet_cells() const { return wet_; }

  [[nodiscard]] bool is_open_sea() const { return open_sea_; }
  [[nodiscard]] const TerrainDef& def() const { return *def_; }

 private:
  std::uint64_t rising_ = 0;  // a bit for each cell, as is wet_
  std::uint64_t wet_ = 0;
  bool open_sea_;
  const TerrainDef* def_;
  std::array<Plane, 128> planes_;
};

}  // namespace cellstep::physics

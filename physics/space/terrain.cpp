#include "space/terrain.hpp"

#include "space/polygon.hpp"

namespace cellstep::physics {
namespace {

/// A cell's vertices in a TerrainDef: south-west, south-east, north-west, north-east.
std::array<std::size_t, 4> corner_indexes(CellId cell) {
  const std::size_t index = low_bits(cell) - 1;
  const std::size_t south_west = index / 8 * 9 + index % 8;
  return {south_west, south_west + 9, south_west + 1, south_west + 10};
}

int wet_corners(const TerrainDef& def, CellId cell) {
  int count = 0;
  for (const std::size_t corner : corner_indexes(cell)) count += def.wet[corner] ? 1 : 0;
  return count;
}

}  // namespace

std::uint32_t diagonal_hash(MapCell cell) {
  const auto x = static_cast<std::uint32_t>(cell.x);
  const auto y = static_cast<std::uint32_t>(cell.y);
  return x * y * 0x0CCAC033U - x * 0x421BE3BDU + y * 0x6C1AC587U - 0x519B8F25U;
}

Terrain::Terrain(LandblockId landblock, const TerrainDef& def)
    : open_sea_(def.wet.all()), def_(&def) {
  for (unsigned index = 0; index < 64; ++index) {
    const CellId cell = cell_in(landblock, index + 1);
    if (diagonal_hash(MapCell::of(cell)) >> 31U != 0) rising_ |= std::uint64_t{1} << index;
    const auto [first, second] = triangles(cell);
    planes_[2 * std::size_t{index}] = plane_of(first);
    planes_[2 * std::size_t{index} + 1] = plane_of(second);
    if (wet_corners(def, cell) > 0) wet_ |= std::uint64_t{1} << index;
  }
}

std::array<std::array<Vec3, 3>, 2> Terrain::triangles(CellId cell) const {
  const auto corners = corner_indexes(cell);
  const auto vertex = [&](std::size_t corner, float east, float north) {
    return corner_of(cell) + Vec3{east, north, def_->heights[corners[corner]]};
  };
  const Vec3 sw = vertex(0, 0, 0);
  const Vec3 se = vertex(1, cell_size, 0);
  const Vec3 nw = vertex(2, 0, cell_size);
  const Vec3 ne = vertex(3, cell_size, cell_size);
  if ((rising_ >> (low_bits(cell) - 1) & 1U) != 0) return {{{sw, se, ne}, {sw, ne, nw}}};
  return {{{sw, se, nw}, {ne, nw, se}}};
}

float Terrain::water_depth(CellId cell, const Vec3& point) const {
  constexpr float open_water = 0.9F;  // m, as are the next two
  constexpr float near_water = 0.45F;
  constexpr float near_shore = 0.1F;
  if (!is_wet(cell)) return 0;
  if (wet_corners(*def_, cell) == 4) return open_water;
  const Vec3 inside = point - corner_of(cell);
  const std::size_t nearest =
      (inside.x >= cell_size / 2 ? 1U : 0U) + (inside.y >= cell_size / 2 ? 2U : 0U);
  return def_->wet[corner_indexes(cell)[nearest]] ? near_water : near_shore;
}

}  // namespace cellstep::physics

#include "formats/workloads/hills.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "common/failure.hpp"

namespace cellstep::formats {
namespace {

constexpr double spawn_clearance = 0.05;  // m

double rounded_to(double parts, double metres) { return std::round(metres * parts) / parts; }

std::uint32_t cell_along(double metres) { return static_cast<std::uint32_t>(metres / cell_metres); }

/// `x` and `y` count from the corner of the ring.
Position position_in_ring(double x, double y, double z) {
  const std::uint32_t i = cell_along(x);
  const std::uint32_t j = cell_along(y);
  return {CellId{Hills::landblock(i / 8, j / 8)} << 16U | (i % 8 * 8 + j % 8 + 1),
          {static_cast<float>(std::fmod(x, landblock_metres)),
           static_cast<float>(std::fmod(y, landblock_metres)), static_cast<float>(z)}};
}

}  // namespace

std::uint32_t side_of_square(double area) {
  return static_cast<std::uint32_t>(std::ceil(std::sqrt(area)));
}

Hills::Hills(std::uint32_t side) : side_(side) {
  // The library's sine and cosine, by way of a rotation, are the same on every machine.
  const auto turned = [](double radians) {
    return upright(static_cast<float>(std::fmod(radians * 360 / std::numbers::pi, 720)));
  };
  for (std::uint32_t vertex = 0; vertex <= (side + 2) * 8; ++vertex) {
    east_wave_.push_back(-3 * turned(vertex * 0.37).z);
    north_wave_.push_back(3 * turned(vertex * 0.29).w);
  }
}

LandblockId Hills::landblock(std::uint32_t column, std::uint32_t row) {
  return static_cast<LandblockId>((0x20 + column) << 8U | (0x20 + row));
}

EastNorth Hills::pack_site(std::uint32_t pack, PythonRandom& random) const {
  const std::uint32_t block = pack / packs_per_landblock;
  const std::uint32_t slot = pack % packs_per_landblock;
  const std::uint32_t east = block % side_ * landblock_metres + 19 + slot % 5 * 38;
  const std::uint32_t north = block / side_ * landblock_metres + 24 + slot / 5 * 48;
  const double x = east + random.within(8);
  return {x, north + random.within(8)};
}

Position Hills::at(double x, double y) const {
  x = rounded_to(100, x + landblock_metres);
  y = rounded_to(100, y + landblock_metres);
  const std::uint32_t i = cell_along(x);
  const std::uint32_t j = cell_along(y);
  const double z = ground(i, j, x / cell_metres - i, y / cell_metres - j) + spawn_clearance;
  return position_in_ring(x, y, rounded_to(1000, z));
}

Position Hills::above(double x, double y, double lift) const {
  x = python_round(x + landblock_metres, 2);
  y = python_round(y + landblock_metres, 2);
  const double z = ground(cell_along(x), cell_along(y), std::fmod(x, cell_metres) / cell_metres,
                          std::fmod(y, cell_metres) / cell_metres);
  return position_in_ring(x, y, python_round(z + spawn_clearance, 3) + lift);
}

void Hills::add_to(Scenario& scenario) const {
  for (std::uint32_t column = 0; column < side_ + 2; ++column) {
    for (std::uint32_t row = 0; row < side_ + 2; ++row) {
      TerrainDef terrain;
      for (std::uint32_t vertex = 0; vertex < terrain.heights.size(); ++vertex) {
        terrain.heights.at(vertex) =
            static_cast<float>(height(column * 8 + vertex / 9, row * 8 + vertex % 9));
      }
      scenario.landblocks.push_back(must(Landblock::build({landblock(column, row), terrain})));
    }
  }
}

double Hills::height(std::uint32_t i, std::uint32_t j) const {
  return static_cast<double>(2 * std::round(20 + east_wave_[i] + north_wave_[j]));
}

/// The higher of the two ways to split a cell, so that a spawn is never under the terrain.
double Hills::ground(std::uint32_t i, std::uint32_t j, double u, double v) const {
  const double sw = height(i, j);
  const double se = height(i + 1, j);
  const double nw = height(i, j + 1);
  const double ne = height(i + 1, j + 1);
  const double rising =
      u > v ? sw + u * (se - sw) + v * (ne - se) : sw + v * (nw - sw) + u * (ne - nw);
  const double falling = u + v < 1 ? sw + u * (se - sw) + v * (nw - sw)
                                   : ne + (1 - u) * (nw - ne) + (1 - v) * (se - ne);
  return std::max(rising, falling);
}

}  // namespace cellstep::formats

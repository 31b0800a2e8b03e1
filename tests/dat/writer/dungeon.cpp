#include "dat/writer/dungeon.hpp"

#include <algorithm>
#include <cmath>

namespace cellstep::dat::writer {
namespace {

using namespace physics;

constexpr std::uint32_t first_room = 0x100;

/// The same doors, after so many quarter turns clockwise.
unsigned turned_doors(unsigned doors, unsigned turns) {
  return (doors << turns | doors >> (4 - turns)) & 15U;
}

class Grid {
 public:
  Grid(std::uint32_t cells, float linked, Chance& chance)
      : width_(static_cast<std::uint32_t>(std::ceil(std::sqrt(cells)))), doors_(cells) {
    for (std::uint32_t cell = 0; cell < cells; ++cell) {
      const std::uint32_t row = cell / width_;
      const std::uint32_t column = cell % width_;
      if (column > 0 && !is_ramp_row(row)) join(cell, 3);
      const bool must_join = column == 0 || is_ramp_row(row) || is_ramp_row(row - 1);
      if (row > 0 && (must_join || chance.between(0, 1) < linked)) join(cell, 2);
    }
  }

  [[nodiscard]] std::uint32_t neighbour(std::uint32_t cell, unsigned side) const {
    return std::array{cell + width_, cell + 1, cell - width_, cell - 1}.at(side);
  }
  [[nodiscard]] unsigned doors(std::uint32_t cell) const { return doors_[cell]; }
  [[nodiscard]] bool is_ramp(std::uint32_t cell) const { return is_ramp_row(cell / width_); }

  /// As retail's do, a dungeon lies south of its landblock.
  [[nodiscard]] Vec3 center(std::uint32_t cell) const {
    const std::uint32_t row = cell / width_;
    float level = is_ramp_row(row) ? 0.5F : 0;
    for (std::uint32_t below = 0; below < row; ++below) level += is_ramp_row(below) ? 1.0F : 0.0F;
    return {static_cast<float>(cell % width_) * room_side,
            -static_cast<float>(width_ - row) * room_side, level * ramp_rise - 36};
  }

  /// The `count` cells that are fewest steps from this one.
  [[nodiscard]] std::vector<std::uint16_t> nearest(std::uint32_t cell, std::size_t count) const {
    std::vector<bool> met(doors_.size());
    std::vector<std::uint32_t> queue{cell};
    std::vector<std::uint16_t> found;
    met[cell] = true;
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (unsigned side = 0; side < 4; ++side) {
        const std::uint32_t other = neighbour(queue[next], side);
        if ((doors_[queue[next]] >> side & 1U) == 0 || met[other]) continue;
        if (found.size() == count) return found;
        met[other] = true;
        queue.push_back(other);
        found.push_back(static_cast<std::uint16_t>(first_room + other));
      }
    }
    return found;
  }

 private:
  /// Ramps need a whole row to lead to.
  [[nodiscard]] bool is_ramp_row(std::uint32_t row) const {
    return row % 6 == 4 && (row + 2) * width_ <= doors_.size();
  }

  void join(std::uint32_t cell, unsigned side) {
    doors_[cell] |= 1U << side;
    doors_[neighbour(cell, side)] |= 1U << (side + 2) % 4;
  }

  std::uint32_t width_;
  std::vector<unsigned> doors_;
};

/// The kind of room that has these doors, and its quarter turns.
std::pair<std::size_t, unsigned> room_with(unsigned doors) {
  for (std::size_t kind = 0;; ++kind) {
    for (unsigned turns = 0; turns < 4; ++turns) {
      if (turned_doors(room_kinds.at(kind), turns) == doors) return {kind, turns};
    }
  }
}

}  // namespace

void furnish(EnvCell& cell, const Catalog& catalog, Chance& chance) {
  const RoomPlan plan = Catalog::room_plan(cell.environment);
  if (plan.rise != 0) return;
  const float reach = plan.half_width - 0.6F - plan.chamfer / 2;
  for (int left = chance.among({0, 0, 0, 1, 1, 2, 4}); left > 0; --left) {
    const Vec3 corner = rotate(upright(90 * static_cast<float>(left)), {reach, reach, 0});
    cell.statics.push_back({catalog.any_furniture(chance),
                            {cell.frame.origin + corner, upright(chance.between(0, 360))}});
  }
}

std::vector<EnvCell> make_dungeon(const Catalog& catalog, std::uint32_t cells, float linked,
                                  Chance& chance) {
  const Grid grid(cells, linked, chance);
  std::vector<EnvCell> dungeon(cells);
  for (std::uint32_t index = 0; index < cells; ++index) {
    const auto [kind, turns] =
        grid.is_ramp(index) ? std::pair{ramp_kind, 0U} : room_with(grid.doors(index));
    EnvCell& cell = dungeon[index];
    cell.environment = catalog.any_room(kind, chance);
    cell.frame = {grid.center(index), upright(90 * static_cast<float>(turns))};
    for (std::uint16_t side = 0; side < 4; ++side) {
      if ((room_kinds.at(kind) >> side & 1U) == 0) continue;
      const std::uint32_t other = grid.neighbour(index, (side + turns) % 4);
      cell.portals.push_back({3, side, static_cast<std::uint16_t>(first_room + other)});
    }
    // The lengths of these lists bring the cell file to the size of retail's.
    cell.visible = grid.nearest(index, 10 + chance.below(130));
    furnish(cell, catalog, chance);
  }
  return dungeon;
}

}  // namespace cellstep::dat::writer

#include "queries/open_line.hpp"

#include "queries/locate.hpp"

namespace cellstep::physics {
namespace {

/// What a line must clear the terrain by, and what cells and triangles are grown by. It is more
/// than a cast's `extent_slack`, its overrun and its rounding together.
constexpr float open_margin = 0.02F;  // m
/// Beyond this coordinate, floats are too coarse for that margin.
constexpr float farthest_open_line = 1024;  // m

/// How many cells a coordinate is from its landblock's corner, rounded down. It may be wrong within
/// a millimetre of an edge.
int rough_cells(float coordinate) {
  constexpr int bias = 64;  // keeps the number positive
  return truncated(coordinate * (1 / cell_size) + bias) - bias;
}

/// A part of a line, in fractions of its length.
struct LinePart {
  float first = 0;
  float last = 1;

  [[nodiscard]] bool empty() const { return first > last; }
  /// Keeps the part where `start + fraction * change` is from `low` to `high`.
  [[nodiscard]] LinePart clipped(float start, float change, float low, float high) const {
    const float inverse = 1 / (abs(change) > 1e-9F ? change : 1e-9F);
    const float a = (low - start) * inverse;
    const float b = (high - start) * inverse;
    return {max(first, std::min(a, b)), std::min(last, max(a, b))};
  }
};

/// The distances of a line's ends from the plane of a triangle.
struct Clearance {
  float start;
  float end;
  float least;  ///< that the line needs over the triangle

  Clearance(const Plane& plane, const Vec3& origin, const Vec3& path)
      : start(distance_to(plane, origin)), end(start + dot(plane.normal, path)) {
    // A polygon never stops a ray that ends in front of it, so such a ray may start on the ground.
    // It must only not count as buried, which is measured vertically.
    constexpr float on_the_ground = -0.002F;  // m
    least = std::min(end - open_margin, plane.normal.z - 0.5F) > 0 ? on_the_ground : open_margin;
  }

  [[nodiscard]] bool holds_throughout() const { return std::min(start, end) > least; }
  [[nodiscard]] bool holds_over(const LinePart& part) const {
    const float change = end - start;
    return part.empty() || start + std::min(change * part.first, change * part.last) > least;
  }
};

/// Whether a line, in the coordinates of a cell, is above both its triangles.
bool clears_cell(const Terrain& terrain, CellId cell, const Vec3& origin, const Vec3& path) {
  const std::size_t triangle = 2 * std::size_t{low_bits(cell) - 1};
  const Clearance first(terrain.plane(triangle), origin, path);
  const Clearance second(terrain.plane(triangle + 1), origin, path);
  if (first.holds_throughout() && second.holds_throughout()) return true;

  const Vec3 inside = origin - corner_of(cell);
  const LinePart over = LinePart{}
                            .clipped(inside.x, path.x, -open_margin, cell_size + open_margin)
                            .clipped(inside.y, path.y, -open_margin, cell_size + open_margin);
  // This measure is positive on the first triangle's side of the diagonal.
  const bool rises = terrain.rises(cell);
  const float side = (rises ? inside.x : cell_size - inside.x) - inside.y;
  const float change = (rises ? path.x : -path.x) - path.y;
  return first.holds_over(over.clipped(side, change, -open_margin, 2 * cell_size)) &&
         second.holds_over(over.clipped(side, change, -2 * cell_size, open_margin));
}

}  // namespace

CELLSTEP_FLATTEN std::optional<Position> locate_quickly(const WorldGeometry& geometry,
                                                        const Position& point) {
  const MapCell under = MapCell::under(point.cell, point.origin);
  if (is_outdoor(point.cell) && under.on_map()) {
    Position found{under.id(), rebased(point.origin, point.cell, under.id())};
    const Vec3 off_center =
        found.origin - corner_of(found.cell) - Vec3{cell_size, cell_size, 0} * 0.5F;
    const WorldGeometry::Block* block = geometry.block(landblock_of(found.cell));
    if (max(abs(off_center.x), abs(off_center.y)) < cell_size / 2 - open_margin &&
        block != nullptr && block->terrain != nullptr && !block->is_built_up(found.cell)) {
      found.origin.z += depth_under_terrain(geometry, found);
      return found;
    }
  }
  return locate_above_ground(geometry, point);
}

bool is_open_line(const WorldGeometry& geometry, const Caster& caster, const Position& from,
                  const Vec3& path) {
  const Vec3 to = from.origin + path;
  const float farthest = max(abs(from.origin.z), largest_component(to));
  if (!is_outdoor(from.cell) || farthest > farthest_open_line) return false;
  const auto cell_at = [&](float x, float y) {
    return MapCell{landblock_column(from.cell) * cells_per_side + rough_cells(x),
                   landblock_row(from.cell) * cells_per_side + rough_cells(y)};
  };
  const MapCell first = cell_at(std::min(from.origin.x, to.x) - open_margin,
                                std::min(from.origin.y, to.y) - open_margin);
  const MapCell last =
      cell_at(max(from.origin.x, to.x) + open_margin, max(from.origin.y, to.y) + open_margin);
  if (!first.on_map() || !last.on_map()) return false;

  const auto may_block = [&](const Static* one) {
    return passes_near(from, path, one->pose.position(), one->extent) && caster.blocks(*one);
  };
  for (MapCell at = first; at.x <= last.x; ++at.x) {
    for (at.y = first.y; at.y <= last.y; ++at.y) {
      const CellId cell = at.id();
      const WorldGeometry::Block* block = geometry.block(landblock_of(cell));
      if (block == nullptr || block->terrain == nullptr || block->is_built_up(cell)) return false;
      if (is_speck(path)) continue;
      const std::span<const Static* const> statics = block->statics.in(cell);
      if (!clears_cell(*block->terrain, cell, rebased(from.origin, from.cell, cell), path) ||
          std::any_of(statics.begin(), statics.end(), may_block)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace cellstep::physics

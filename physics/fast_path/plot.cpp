#include "fast_path/plot.hpp"

#include <algorithm>

#include "fast_path/plot_bounds.hpp"

namespace cellstep::physics {
namespace {

/// Whether the walker fits between a prism's floor and its top whenever its foot `hovers`.
bool has_headroom(const FreePrism& prism, const ScaledSpheres& walker, bool has_head) {
  constexpr float rounding = 0.01F;  // m
  const float foot = walker.foot.radius;
  const float head = foot + (walker.head.center.z - walker.foot.center.z) * prism.floor.normal.z;
  const float top = std::max(2 * foot, head + walker.head.radius);
  return std::min(foot, walker.head.radius) >= FreePrism::margin &&
         (!has_head || head >= walker.head.radius + rounding) &&
         top + plot_clearance + rounding + FreePrism::margin <= prism.headroom;
}

bool has_shadows_of(const Object& walker, const Plot& plot) {
  const std::array cells{walker.pose.cell, plot.beyond};
  return std::ranges::equal(walker.shadows, std::span(cells).first(plot.beyond != 0 ? 2 : 1));
}

/// Whether a walker that stands at a point would meet only its floor, and have its present shadows.
bool is_free_at(const Object& walker, float x, float y, const WorldGeometry& geometry) {
  constexpr float hover = 0.01F;  // m
  const CellId own = walker.pose.cell;
  const ScaledSpheres spheres(walker, walker.pose.rotation);
  const Plane& floor = walker.contact_plane;
  const float gap = distance_to(floor, Vec3{x, y, 0} + spheres.foot.center);
  const Vec3 origin{x, y, (spheres.foot.radius + hover - gap) / floor.normal.z};
  const std::array<Sphere, 2> balls{spheres.foot_at(origin), spheres.head_at(origin)};
  CellList cells;
  list_cells(geometry, own, balls, cells);
  const auto is_clear = [&](CellId cell) {
    const Room& room = *geometry.room(cell);
    const auto touches = [&](const Sphere& ball) {
      return room.walls->first_touched(room.frame().sphere_in(ball, own)).has_value();
    };
    return std::ranges::none_of(balls, touches) &&
           !Obstacles{walker, {}, geometry.statics_in(cell)}.may_touch(spheres, {own, origin});
  };
  return std::ranges::equal(cells, walker.shadows) && std::ranges::all_of(cells, is_clear) &&
         containing_cell(geometry, cells, own, balls[0].center) == own;
}

}  // namespace

bool can_have_plot(const Object& walker) {
  return walker.shape->is_round && is_upright(walker.pose.rotation) &&
         walker.contact_cell == walker.pose.cell;
}

CELLSTEP_FLATTEN std::optional<Plot> find_plot_in_prism(const Object& walker, const Vec3& point,
                                                        const WorldGeometry& geometry) {
  constexpr float farthest = 32;  // m
  const WorldGeometry::Block& block = *geometry.block(landblock_of(walker.pose.cell));
  const Room& room = block.room(walker.pose.cell);
  const MeshFrame walls = room.frame();
  const ScaledSpheres spheres(walker, walker.pose.rotation);
  const Vec3 local = walls.point_in(point, room.id);
  const FreePrism* const prism = room.free_prism_around(local, spheres.extent);
  if (prism == nullptr || !block.has_sibling_rooms || !rounds_alike(room, prism->floor) ||
      !same_bits(walls.plane_out(prism->floor), walker.contact_plane) ||
      !has_headroom(*prism, spheres, walker.shape->has_head)) {
    return std::nullopt;
  }
  Spread spread(farthest);
  for (const FreePrism::Side& side : prism->sides) {
    const Vec3 inward = walls.normal_out({side.x, side.y, 0});
    spread.keep_in_front(inward.x, inward.y,
                         side.distance_to(local) - (spheres.extent + FreePrism::margin));
  }
  if (!avoid_statics(spread, block.statics.in(room.id), {room.id, point}, spheres.extent)) {
    return std::nullopt;
  }
  const Plot plot = spread.around(point);
  return may_bury(room, plot, spheres, walker.contact_plane) ? std::nullopt : std::optional(plot);
}

bool is_still_in(const Plot& plot, const Object& walker, const Contact& before) {
  return walker.is_resident() && walker.pose.cell == before.cell && can_have_plot(walker) &&
         walker.is(State::contact) && same_bits(walker.contact_plane, before.plane) &&
         plot.holds(walker.pose.origin) && has_shadows_of(walker, plot) &&
         hovers(walker.pose.origin + walker.shape->foot.center * walker.scale,
                walker.shape->foot.radius * walker.scale, before.plane);
}

bool plot_holds(const Object& walker, const Plot& plot, const WorldGeometry& geometry) {
  return walker.is_resident() && is_indoor(walker.pose.cell) && can_have_plot(walker) &&
         has_shadows_of(walker, plot) && is_free_at(walker, plot.west, plot.south, geometry) &&
         is_free_at(walker, plot.east, plot.north, geometry);
}

}  // namespace cellstep::physics

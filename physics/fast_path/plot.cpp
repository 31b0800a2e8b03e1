#include "fast_path/plot.hpp"

#include <algorithm>

#include "fast_path/walker_shape.hpp"

namespace cellstep::physics {
namespace {

/// How far a plot reaches from a point, to each side.
class Spread {
 public:
  /// Narrows it until a line is outside. The line faces along (x, y), and is `gap` behind the
  /// point.
  void keep_in_front(float x, float y, float gap) {
    float* major = x > 0 ? &west_ : &east_;
    float* minor = y > 0 ? &south_ : &north_;
    x = abs(x);
    y = abs(y);
    if (x < y) {
      std::swap(x, y);
      std::swap(major, minor);
    }
    if (*minor * y > gap / 2) *minor = gap / 2 / y;
    *major = std::min(*major, (gap - *minor * y) / x);
  }

  [[nodiscard]] Plot around(const Vec3& point) const {
    return {point.x - west_, point.y - south_, point.x + east_, point.y + north_};
  }

 private:
  static constexpr float farthest = 32;  // m

  float west_ = farthest;
  float south_ = farthest;
  float east_ = farthest;
  float north_ = farthest;
};

/// Whether gaps to a floor round alike in the landblock's coordinates and in those of the walls.
bool rounds_alike(const Room& room, const Plane& floor) {
  return room.shape == nullptr || (floor.normal == up && (floor.d == 0 || room.pose.origin.z == 0));
}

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

/// Narrows it to one side of each static. False if the point is too near to one.
bool avoid_statics(Spread& spread, std::span<const Static* const> statics, const Position& point,
                   float extent) {
  for (const Static* one : statics) {
    const Vec3 away = offset(one->pose.position(), point);
    const float gap = max(abs(away.x), abs(away.y)) - (one->extent + extent + 2 * extent_slack);
    if (!(gap > 0)) return false;
    const bool sideways = abs(away.x) > abs(away.y);
    spread.keep_in_front(sideways ? std::copysign(1.0F, away.x) : 0,
                         sideways ? 0 : std::copysign(1.0F, away.y), gap);
  }
  return true;
}

/// Only a shared shape has a BSP tree, and its plots are level.
bool may_bury(const Room& room, const Plot& plot, const ScaledSpheres& walker, const Plane& floor) {
  if (room.shape == nullptr) return false;
  const float foot = walker.foot.radius - floor.d;
  const float head = foot + walker.head.center.z - walker.foot.center.z;
  Aabb centers;
  for (const float x : {plot.west, plot.east}) {
    for (const float y : {plot.south, plot.north}) {
      centers.add(room.frame().point_in({x, y, std::min(foot, head)}, room.id));
    }
  }
  centers.high.z += abs(head - foot) + plot_clearance;
  return room.walls->may_have_solid_leaf_in(centers);
}

bool can_have_plot(const Object& walker) {
  return walker.shape->is_round && is_upright(walker.pose.rotation) &&
         walker.contact_cell == walker.pose.cell && walker.shadows.size() == 1;
}

/// An indoor walker and its room.
struct Standing {
  const Object& walker;
  const WorldGeometry::Block& block;
  const Room& room = block.room(walker.pose.cell);
  MeshFrame walls = room.frame();
  ScaledSpheres spheres{walker, walker.pose.rotation};

  /// What a prism and the statics leave around a point, which is `local` to the walls.
  [[nodiscard]] std::optional<Plot> plot_in(const FreePrism& prism, const Vec3& point,
                                            const Vec3& local) const {
    if (!block.has_sibling_rooms || !rounds_alike(room, prism.floor) ||
        !same_bits(walls.plane_out(prism.floor), walker.contact_plane) ||
        !hovers(spheres.foot_at(walker.pose.origin).center, spheres.foot.radius,
                walker.contact_plane) ||
        !has_headroom(prism, spheres, walker.shape->has_head)) {
      return std::nullopt;
    }
    Spread spread;
    for (const FreePrism::Side& side : prism.sides) {
      const Vec3 inward = walls.normal_out({side.x, side.y, 0});
      spread.keep_in_front(inward.x, inward.y,
                           side.distance_to(local) - (spheres.extent + FreePrism::margin));
    }
    if (!avoid_statics(spread, block.statics.in(room.id), {room.id, point}, spheres.extent)) {
      return std::nullopt;
    }
    return spread.around(point);
  }

  [[nodiscard]] bool may_be_buried_in(const Plot& plot) const {
    return may_bury(room, plot, spheres, walker.contact_plane);
  }
};

}  // namespace

CELLSTEP_FLATTEN std::optional<Plot> find_plot(const Object& walker, const Vec3& point,
                                               const WorldGeometry& geometry) {
  if (!can_have_plot(walker)) return std::nullopt;
  const Standing at{walker, *geometry.block(landblock_of(walker.pose.cell))};
  const Vec3 local = at.walls.point_in(point, at.room.id);
  const FreePrism* const prism = at.room.free_prism_around(local, at.spheres.extent);
  const std::optional<Plot> plot =
      prism != nullptr ? at.plot_in(*prism, point, local) : std::nullopt;
  return plot && !at.may_be_buried_in(*plot) ? plot : std::nullopt;
}

// A search from the middle could choose another prism or a wider plot, and fail where this is
// sound.
bool plot_holds(const Object& walker, const Plot& plot, const WorldGeometry& geometry) {
  if (!walker.is_resident() || is_outdoor(walker.pose.cell) || !can_have_plot(walker)) return false;
  const Standing at{walker, *geometry.block(landblock_of(walker.pose.cell))};
  const Vec3 middle{(plot.west + plot.east) / 2, (plot.south + plot.north) / 2,
                    walker.pose.origin.z};
  const Vec3 local = at.walls.point_in(middle, at.room.id);
  const auto holds_middle = [&](const FreePrism& prism) {
    return prism.surrounds(local, at.spheres.extent) && at.plot_in(prism, middle, local);
  };
  return std::ranges::any_of(at.room.free_prisms, holds_middle) && !at.may_be_buried_in(plot);
}

}  // namespace cellstep::physics

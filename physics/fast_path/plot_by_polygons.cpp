// Each test that the general sweep makes of a room compares a distance to a plane with a radius. So
// each can be held to one answer by keeping the walker to one side of a line, and a plot is a
// rectangle inside all those lines.
#include "fast_path/plot_bounds.hpp"

namespace cellstep::physics {
namespace {

Plane flipped(const Plane& plane) { return {-plane.normal, -plane.d}; }

/// Whether `test` holds for the upright plane through some edge of a polygon. It faces outwards.
template <class Test>
bool any_edge(const Polygon& polygon, const MeshFrame& frame, Test test) {
  const Vec3* from = &polygon.vertices.back();
  for (const Vec3& to : polygon.vertices) {
    const Vec3 outward = unit_or_zero(cross(to - *from, polygon.plane.normal));
    if (test(frame.plane_out({outward, -dot(outward, to)}))) return true;
    from = &to;
  }
  return false;
}

class PlotSearch {
 public:
  PlotSearch(const Object& walker, const Vec3& point, const WorldGeometry::Block& block)
      : block_(block), floor_(walker.contact_plane), walker_(walker, walker.pose.rotation) {
    const float foot_height = walker_.foot.radius + plot_clearance / 2 - floor_.d;
    origin_ = {point.x, point.y, foot_height - walker_.foot.center.z};
    foot_ = walker_.foot_at(origin_);
    head_ = walker_.head_at(origin_);
    has_head_ = walker.shape->has_head;
  }

  std::optional<PlotOnFloor> run(const Room& own, const Room* beyond) {
    const auto farthest_of = [](const Room* room) {
      return room != nullptr ? largest_component(room->pose.origin) : 0;
    };
    rounding_ =
        0.002F + 4e-6F * (largest_component(origin_) + farthest_of(&own) + farthest_of(beyond));
    if (!keep_in(own) || is_on_a_seam(own) || !avoid_all_in(own, beyond, true) || !found_floor_ ||
        (beyond != nullptr && !avoid_all_in(*beyond, &own, false))) {
      return std::nullopt;
    }
    Plot plot = spread_.around(origin_);
    plot.beyond = beyond != nullptr ? beyond->id : 0;
    if (may_bury(own, plot, walker_, floor_)) return std::nullopt;
    return PlotOnFloor{plot, *found_floor_};
  }

 private:
  static constexpr float farthest = 2;  // m

  /// Keeps the walker where something that is `gap` in front of a plane stays in front of it.
  bool keep(const Plane& plane, float gap) {
    gap -= abs(plane.normal.z) * (plot_clearance / 2 + epsilon) + rounding_;
    if (!(gap > 0)) return false;
    const Vec3& n = plane.normal;
    if (gap < (abs(n.x) + abs(n.y)) * farthest) spread_.keep_in_front(n.x, n.y, gap);
    return true;
  }
  /// The same for both spheres and a margin, even if the foot is lowered by `depth`.
  bool keep_clear_of(const Plane& plane, float margin = 0, float depth = 0) {
    const float foot = distance_to(plane, foot_.center) - max(plane.normal.z, 0) * depth;
    const float head = distance_to(plane, head_.center);
    return keep(plane, std::min(foot - foot_.radius, head - head_.radius) - margin);
  }
  bool keep_to_one_side(const Plane& plane, float depth = 0) {
    return keep_clear_of(plane, 0, depth) || keep_clear_of(flipped(plane), 0, depth);
  }

  bool keep_in(const Room& room) {
    return std::ranges::all_of(room.volume, [&](const Plane& plane) {
      return keep(plane,
                  std::min(distance_to(plane, foot_.center), distance_to(plane, head_.center)));
    });
  }

  /// A floor of small tiles has few plots or none. This says so before many polygons are read.
  [[nodiscard]] bool is_on_a_seam(const Room& room) const {
    constexpr std::size_t few = 24;
    if (room.walls->size() <= few) return false;
    const Vec3 center = room.frame().point_in(foot_.center, room.id);
    PlotSearch trial = *this;
    return room.walls
        ->find_near(center, foot_.radius + plot_clearance,
                    [&](const Polygon& polygon) { return !trial.avoid(polygon, room, true); })
        .has_value();
  }

  bool avoid_all_in(const Room& room, const Room* other, bool is_own) {
    const auto stays_as_it_is = [&](const Portal& portal) {
      if (other == nullptr || portal.to != other->id) return keep_out_of(portal, room.id);
      return !is_own || keep_reaching(portal, *other);
    };
    const MeshFrame frame = room.frame();
    const float range = 1.5F * farthest + length(head_.center - foot_.center) +
                        max(foot_.radius, head_.radius) + walker_.probe_depth + plot_clearance;
    return std::ranges::all_of(room.portals, stays_as_it_is) &&
           !room.walls->find_near(
               frame.point_in(foot_.center, room.id), range,
               [&](const Polygon& polygon) { return !avoid(polygon, room, is_own); }) &&
           avoid_statics(spread_, block_.statics.in(room.id), {room.id, origin_}, walker_.extent);
  }

  bool keep_reaching(const Portal& portal, const Room& behind) {
    const auto meets = [&](const Plane& plane) {
      return keep(plane, distance_to(plane, foot_.center) + Room::meeting_depth(foot_));
    };
    return (!block_.has_sibling_rooms || meets(portal.cull_plane)) &&
           std::ranges::all_of(behind.volume, meets);
  }

  bool keep_out_of(const Portal& portal, CellId from) {
    if (portal.to == 0) return keep_to_one_side(portal.plane);
    if (!same_landblock(portal.to, from)) return false;
    const Room* const behind = block_.find_room(portal.to);
    if (behind == nullptr) return keep_clear_of(portal.plane);
    const auto misses = [&](const Plane& plane) {
      return keep_clear_of(flipped(plane), Room::meeting_depth({}));
    };
    return (block_.has_sibling_rooms && misses(portal.cull_plane)) ||
           std::ranges::any_of(behind->volume, misses);
  }

  bool avoid(const Polygon& polygon, const Room& room, bool is_own) {
    const MeshFrame frame = room.frame();
    const Plane plane = frame.plane_out(polygon.plane);
    // A foot that hovers does not touch such a polygon, but the probe in its own room would.
    if (plane.normal == floor_.normal && plane.d == floor_.d && rounds_alike(room, polygon.plane) &&
        (!has_head_ || keep(plane, distance_to(plane, head_.center) - head_.radius))) {
      if (!is_own) return true;
      if (!found_floor_ && stand_on(polygon, frame)) {
        found_floor_ = plane;
        return true;
      }
    }
    const float depth = is_own && plane.normal.z > 0 ? walker_.probe_depth : 0;
    return keep_to_one_side(plane, depth) || any_edge(polygon, frame, [&](const Plane& edge) {
             return keep_clear_of(edge, FreePrism::margin, depth);
           });
  }

  /// Keeps the foot's centre over a polygon, if it is there now.
  bool stand_on(const Polygon& polygon, const MeshFrame& frame) {
    const Spread before = spread_;
    const bool is_outside = any_edge(polygon, frame, [&](const Plane& edge) {
      return !keep(flipped(edge), -distance_to(edge, foot_.center));
    });
    if (is_outside) spread_ = before;
    return !is_outside;
  }

  const WorldGeometry::Block& block_;
  Plane floor_;
  ScaledSpheres walker_;
  bool has_head_;
  Vec3 origin_;  // at the middle of the heights at which the foot hovers, as are the spheres
  Sphere foot_;
  Sphere head_;
  float rounding_ = 0;  // m
  Spread spread_{farthest};
  std::optional<Plane> found_floor_;
};

}  // namespace

CELLSTEP_FLATTEN CELLSTEP_OUT_OF_LINE std::optional<PlotOnFloor> find_plot_by_polygons(
    const Object& walker, const Vec3& point, CellId own, CellId beyond,
    const WorldGeometry& geometry) {
  const WorldGeometry::Block& block = *geometry.block(landblock_of(own));
  const Room* const other = beyond != 0 ? block.find_room(beyond) : nullptr;
  if (beyond != 0 && (other == nullptr || !same_landblock(own, beyond))) return std::nullopt;
  const Room& room = block.room(own);
  const auto leads_beyond = [&](const Portal& portal) { return portal.to == beyond; };
  if (beyond != 0 && std::ranges::none_of(room.portals, leads_beyond)) return std::nullopt;
  return PlotSearch(walker, point, block).run(room, other);
}

}  // namespace cellstep::physics

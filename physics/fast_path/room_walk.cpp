#include "fast_path/room_walk.hpp"

#include <algorithm>

#include "collision/commit.hpp"
#include "collision/sweep.hpp"
#include "fast_path/walker_shape.hpp"
#include "managers/integration.hpp"
#include "state/residence.hpp"

namespace cellstep::physics {
namespace {

/// Where a step down ends.
struct GroundHit {
  Vec3 origin;
  Plane floor;
  bool valid = false;  ///< false if only the general sweep can tell
};

/// A sphere in the coordinates of a room's walls.
Sphere in_room(const MeshFrame& walls, const Sphere& sphere) {
  return {walls.point_in(sphere.center, walls.cell), sphere.radius};
}

/// The first probe from `origin`, given that it touches this floor of the walls before any other.
GroundHit settle(const MeshFrame& walls, const ScaledSpheres& walker, const Vec3& origin,
                 const Plane& floor) {
  const Vec3 path{0, 0, -walker.probe_depth};
  const Vec3 lowered = walker.lowered(origin);
  const std::optional<float> fraction =
      settling_fraction(floor, in_room(walls, walker.foot_at(lowered)), walls.vector_in(path), 1);
  if (!fraction) return {};
  return {lowered - path * *fraction, walls.plane_out(floor), true};
}

/// The step down from `origin`, if it stays in a free prism.
GroundHit step_in_free_prism(const Room& room, const MeshFrame& walls, const ScaledSpheres& walker,
                             const Vec3& origin) {
  const FreePrism* const free_prism =
      room.free_prism_around(walls.point_in(origin, walls.cell), walker.extent);
  if (free_prism == nullptr) return {};
  const auto fits = [&](const Sphere& sphere) {
    const Sphere ball = in_room(walls, sphere);
    return ball.radius >= FreePrism::margin && free_prism->covers(ball.center, ball.radius) &&
           distance_to(free_prism->floor, ball.center) > ball.radius - epsilon;
  };
  const auto fits_at = [&](const Vec3& at) {
    return fits(walker.foot_at(at)) && fits(walker.head_at(at));
  };
  const Sphere probe = in_room(walls, walker.foot_at(walker.lowered(origin)));
  const bool touches = abs(distance_to(free_prism->floor, probe.center)) <= probe.radius - epsilon;
  if (!touches || !fits_at(origin)) return {};
  const GroundHit end = settle(walls, walker, origin, free_prism->floor);
  return end.valid && (end.origin == origin || fits_at(end.origin)) ? end : GroundHit{};
}

/// The same anywhere else, by the polygons themselves. It builds the cell list.
CELLSTEP_FLATTEN CELLSTEP_OUT_OF_LINE GroundHit
step_among_polygons(const Room& room, const ScaledSpheres& walker, const Vec3& origin,
                    const Obstacles& obstacles, const WorldGeometry& geometry, CellList& cells) {
  const MeshFrame walls = room.frame();
  const auto fits_at = [&](const Vec3& at) {
    const std::array<Sphere, 2> spheres{walker.foot_at(at), walker.head_at(at)};
    if (!room.contains(spheres[0].center) || room.buries(in_room(walls, spheres[1]).center)) {
      return false;
    }
    list_cells(geometry, room.id, spheres, cells);
    return std::ranges::all_of(cells, [&](CellId cell) {
      const Room* listed = geometry.room(cell);
      return listed != nullptr &&
             !listed->walls->first_touched(in_room(listed->frame(), spheres[0])) &&
             !listed->walls->first_touched(in_room(listed->frame(), spheres[1])) &&
             (listed == &room ||
              !Obstacles{obstacles.mover, obstacles.bodies, geometry.statics_in(cell)}.may_touch(
                  walker, {cell, at}));
    });
  };
  if (!fits_at(origin)) return {};
  const Sphere probe = in_room(walls, walker.foot_at(walker.lowered(origin)));
  const auto floor = room.walls->find_near(probe.center, probe.radius, [&](const Polygon& polygon) {
    return walls.normal_out(polygon.plane.normal).z > walk_limit &&
           polygon.touches(probe.center, probe.radius);
  });
  if (!floor) return {};
  const GroundHit end = settle(walls, walker, origin, floor->plane);
  const bool stands =
      end.valid &&
      floor->supports(in_room(walls, walker.foot_at(end.origin)).center, probe.radius) &&
      (end.origin == origin || fits_at(end.origin));
  return stands ? end : GroundHit{};
}

/// Only a shared shape has a BSP tree, which may call any point of the room solid.
bool is_buried_by_shape(const Room& room, const ScaledSpheres& walker, const Vec3& origin) {
  return room.shape != nullptr &&
         (room.buries(in_room(room.frame(), walker.foot_at(origin)).center) ||
          room.buries(in_room(room.frame(), walker.head_at(origin)).center));
}

}  // namespace

CELLSTEP_FLATTEN float walk_in_room(Object& object, const Pose& wanted, Bodies nearby,
                                    const RuleContext& context) {
  if (is_outdoor(object.pose.cell) || !walks_plainly(object) || !needs_sweep(object, wanted))
    return -1;
  const CellId cell = object.pose.cell;
  const Vec3 start = object.pose.origin;
  const ScaledSpheres walker(object, wanted.rotation);
  const Stride stride = walker.begin_stride_to(object, wanted.origin);
  const WorldGeometry::Block& block = *context.geometry.block(landblock_of(cell));
  const Obstacles obstacles{object, nearby, block.statics.in(cell)};
  if (!stride.valid || obstacles.may_touch(walker, {cell, stride.end})) return -1;

  const Room& room = block.room(cell);
  CellList cells;
  cells.push_back(cell);
  GroundHit end;
  if (block.has_sibling_rooms) {
    // Two calls, so that the first is compiled without a change of coordinates.
    end = room.shape == nullptr
              ? step_in_free_prism(room, MeshFrame{cell}, walker, stride.end)
              : step_in_free_prism(room, MeshFrame::at(room.pose), walker, stride.end);
  }
  if (!end.valid)
    end = step_among_polygons(room, walker, stride.end, obstacles, context.geometry, cells);
  if (!end.valid || largest_component(end.origin - start) < epsilon ||
      is_buried_by_shape(room, walker, end.origin) ||
      (!obstacles.empty() && end.origin != stride.end &&
       obstacles.may_touch(walker, {cell, end.origin}))) {
    return -1;
  }

  const float covered = report_velocity(object, {cell, end.origin}, context.clock.quantum);
  commit(object, {cell, end.origin, wanted.rotation}, FloorOnly{Contact{end.floor, cell}}, cells,
         context);
  return covered;
}

}  // namespace cellstep::physics

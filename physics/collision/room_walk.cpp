#include "collision/room_walk.hpp"

#include <algorithm>

#include "collision/commit.hpp"
#include "collision/sweep.hpp"
#include "motion/walkers.hpp"

namespace cellstep::physics {
namespace {

/// Whether its sweep would begin on walkable ground in a room, with nothing else to settle.
bool stands_in_room(const Object& object) {
  return !is_outdoor(object.pose.cell) && object.is_resident() &&
         object.states.has_all({State::awake, State::contact, State::on_walkable}) &&
         !object.states.has_any({State::in_water, State::wants_solid}) &&
         !object.is(Flag::missile) && object.fall_counter == 0 && object.shape->def.free_heading &&
         same_landblock(object.contact_cell, object.pose.cell) && !is_leaving_contact(object);
}

/// An object's swept spheres in the wanted orientation, and the origin that they are tried at.
struct Figure {
  Figure(const Body& body, const Quat& rotation)
      : has_head(body.shape->def.spheres.size() > 1),
        foot(turned(body, rotation, 0)),
        head(has_head ? turned(body, rotation, 1) : foot),
        extent(body.extent(rotation)),
        probe_depth(
            probe_schedule(has_head ? 2 : 1, foot.radius, body.shape->def.step_down * body.scale)
                .depth) {}

  static Sphere turned(const Body& body, const Quat& rotation, std::size_t index) {
    const Sphere& sphere = body.shape->def.spheres[index];
    return {rotate(rotation, sphere.center * body.scale), sphere.radius * body.scale};
  }
  [[nodiscard]] Sphere foot_at(const Vec3& origin) const {
    return {origin + foot.center, foot.radius};
  }
  [[nodiscard]] Sphere head_at(const Vec3& origin) const {
    return {origin + head.center, head.radius};
  }
  [[nodiscard]] Vec3 lowered(const Vec3& origin) const {
    return {origin.x, origin.y, origin.z - probe_depth};
  }
  /// Where the first probe from `origin` ends, if it touches a floor with this plane.
  [[nodiscard]] std::optional<Vec3> settled(const Vec3& origin, const Plane& floor) const {
    const Vec3 path{0, 0, -probe_depth};
    const auto fraction = settling_fraction(floor, foot_at(lowered(origin)), path, 1);
    if (!fraction) return std::nullopt;
    return lowered(origin) - path * *fraction;
  }

  bool has_head;
  Sphere foot;
  Sphere head;  ///< the foot again, if it has none
  float extent;
  float probe_depth;
};

using Bodies = std::span<const Body* const>;

CELLSTEP_OUT_OF_LINE bool may_touch_any(Bodies bodies, const Figure& figure, const Position& at) {
  return std::ranges::any_of(bodies, [&](const Body* body) {
    if (!is_in_the_way(*body, at.cell, at.origin, figure.extent) ||
        !holds(body->shadows, at.cell)) {
      return false;
    }
    // An extent says little about something as flat as a door.
    const MeshView& mesh = body->shape->mesh;
    const auto may_reach = [&](const Sphere& ball) {
      const MeshFrame frame{body->pose.cell, body};
      return mesh.may_reach(frame.point_in(ball.center, at.cell), ball.radius / body->scale);
    };
    return mesh.empty() || may_reach(figure.foot_at(at.origin)) ||
           may_reach(figure.head_at(at.origin));
  });
}

struct Footing {
  Vec3 origin;
  Plane floor;
};

/// The step down from `origin`, if it stays in a clearing.
std::optional<Footing> step_in_clearing(const Room& room, const Figure& figure,
                                        const Vec3& origin) {
  const auto clearing = std::ranges::find_if(
      room.clearings, [&](const Clearing& c) { return c.surrounds(origin, figure.extent); });
  if (clearing == room.clearings.end()) return std::nullopt;
  const auto fits = [&](const Sphere& ball) {
    return ball.radius >= Clearing::margin && clearing->covers(ball.center, ball.radius) &&
           distance_to(clearing->floor, ball.center) > ball.radius - epsilon;
  };
  const auto fits_at = [&](const Vec3& at) {
    return fits(figure.foot_at(at)) && fits(figure.head_at(at));
  };
  const Sphere probe = figure.foot_at(figure.lowered(origin));
  if (!(magnitude(distance_to(clearing->floor, probe.center)) <= probe.radius - epsilon)) {
    return std::nullopt;
  }
  const std::optional<Vec3> end = figure.settled(origin, clearing->floor);
  if (!end || !fits_at(origin) || !fits_at(*end)) return std::nullopt;
  return Footing{*end, clearing->floor};
}

/// The same anywhere else, by the polygons themselves. It builds the cell list.
CELLSTEP_OUT_OF_LINE std::optional<Footing> step_among_polygons(const Atlas& atlas,
                                                                const Room& room,
                                                                const Figure& figure,
                                                                const Vec3& origin, Bodies bodies,
                                                                CellList& cells) {
  const auto fits_at = [&](const Vec3& at) {
    const std::array<Sphere, 2> spheres{figure.foot_at(at), figure.head_at(at)};
    if (!room.contains(spheres[0].center) || room.buries(spheres[1].center)) return false;
    list_cells(atlas, room.id, spheres, cells);
    return std::ranges::all_of(cells, [&](CellId cell) {
      const Room* listed = atlas.room(cell);
      return listed != nullptr && !listed->walls.first_touched(spheres[0]) &&
             !listed->walls.first_touched(spheres[1]) &&
             (listed == &room || bodies.empty() || !may_touch_any(bodies, figure, {cell, at}));
    });
  };
  if (!fits_at(origin)) return std::nullopt;
  const Sphere probe = figure.foot_at(figure.lowered(origin));
  const auto floor = room.walls.find_near(probe.center, probe.radius, [&](const Polygon& polygon) {
    return polygon.plane.normal.z > walk_limit && polygon.touches(probe.center, probe.radius);
  });
  const std::optional<Vec3> end = floor ? figure.settled(origin, floor->plane) : std::nullopt;
  if (!end || !floor->supports(figure.foot_at(*end).center, probe.radius)) return std::nullopt;
  if (*end != origin && !fits_at(*end)) return std::nullopt;
  return Footing{*end, floor->plane};
}

}  // namespace

CELLSTEP_FLATTEN float walk_in_room(Object& object, const Pose& wanted, Bodies nearby,
                                    const Context& context) {
  if (!stands_in_room(object) || !needs_sweep(object, wanted)) return -1;
  const CellId cell = object.pose.cell;
  const Vec3 start = object.pose.origin;
  const Figure figure(object, wanted.rotation);
  const Stride stride = begin_stride(start, wanted.origin - start, figure.foot.center,
                                     figure.foot.radius, object.contact_plane,
                                     object.is(State::sliding) ? object.sliding_normal() : Vec3{});
  const auto is_blocked_at = [&](const Vec3& origin) {
    return !nearby.empty() && may_touch_any(nearby, figure, {cell, origin});
  };
  if (!stride.valid || is_blocked_at(stride.end)) return -1;

  const Atlas& atlas = context.atlas;
  const Room& room = *atlas.room(cell);
  CellList cells{cell};
  std::optional<Footing> footing;
  if (atlas.has_sibling_rooms(cell)) footing = step_in_clearing(room, figure, stride.end);
  if (!footing) footing = step_among_polygons(atlas, room, figure, stride.end, nearby, cells);
  if (!footing || largest_component(footing->origin - start) < epsilon ||
      (footing->origin != stride.end && is_blocked_at(footing->origin))) {
    return -1;
  }

  const Pose pose{cell, footing->origin, wanted.rotation};
  const float covered = report_velocity(object, pose.position(), context.clock.quantum);
  Findings found;
  found.contact = Contact{footing->floor, cell, false};
  commit(object, pose, found, cells, context);
  return covered;
}

}  // namespace cellstep::physics

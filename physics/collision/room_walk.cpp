#include "collision/room_walk.hpp"

#include <algorithm>

#include "collision/commit.hpp"
#include "collision/sweep.hpp"
#include "motion/integration.hpp"
#include "motion/walkers.hpp"
#include "object/residence.hpp"

namespace cellstep::physics {
namespace {

using Bodies = std::span<const Body* const>;

/// Whether its sweep would begin on walkable ground in a room, with nothing else to settle.
bool stands_in_room(const Object& object) {
  return !is_outdoor(object.pose.cell) && object.is_resident() &&
         object.states.has_all({State::awake, State::contact, State::on_walkable}) &&
         !object.states.has_any({State::in_water, State::wants_solid}) &&
         !object.is(Flag::missile) && object.fall_counter == 0 && object.shape->strides &&
         same_landblock(object.contact_cell, object.pose.cell) && !is_leaving_contact(object);
}

/// What a sweep takes from an object's shape, scaled and in the wanted orientation.
struct Figure {
  Figure(const Body& body, const Quat& rotation) : extent(body.extent(rotation)) {
    const ShapeDef& def = body.shape->def;
    // Turning a point about its own axis changes only the signs of zeros, which no result shows.
    const bool on_axis = body.shape->is_round && is_upright(rotation);
    const auto turned = [&](const Sphere& sphere) {
      const Vec3 center = sphere.center * body.scale;
      return Sphere{on_axis ? center : rotate(rotation, center), sphere.radius * body.scale};
    };
    foot = turned(def.spheres[0]);
    head = def.spheres.size() > 1 ? turned(def.spheres[1]) : foot;
    probe_depth = probe_schedule(def.spheres.size(), foot.radius, def.step_down * body.scale).depth;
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

  Sphere foot;
  Sphere head;  ///< the foot again, if it has none
  float extent;
  float probe_depth;
};

/// Where a step down ends.
struct Footing {
  Vec3 origin;
  Plane floor;
  bool valid = false;  ///< false if only the general sweep can tell
};

/// The first probe from `origin`, given that it touches this floor before any other.
Footing settle(const Figure& figure, const Vec3& origin, const Plane& floor) {
  const Vec3 path{0, 0, -figure.probe_depth};
  const Vec3 lowered = figure.lowered(origin);
  const std::optional<float> fraction = settling_fraction(floor, figure.foot_at(lowered), path, 1);
  return fraction ? Footing{lowered - path * *fraction, floor, true} : Footing{};
}

/// An extent says little about something as flat as a door, so a mesh goes by its bounding box.
CELLSTEP_OUT_OF_LINE bool may_reach_mesh(const Body& body, const Figure& figure,
                                         const Position& at) {
  const MeshFrame frame{body.pose.cell, &body};
  const auto may_reach = [&](const Sphere& ball) {
    return body.shape->mesh.may_reach(frame.point_in(ball.center, at.cell),
                                      ball.radius / body.scale);
  };
  return may_reach(figure.foot_at(at.origin)) || may_reach(figure.head_at(at.origin));
}

bool may_touch_any(Bodies bodies, const Figure& figure, const Position& at) {
  for (const Body* body : bodies) {
    if (is_in_the_way(*body, at.cell, at.origin, figure.extent) && holds(body->shadows, at.cell) &&
        (body->shape->mesh.empty() || may_reach_mesh(*body, figure, at))) {
      return true;
    }
  }
  return false;
}

/// The step down from `origin`, if it stays in a clearing.
Footing step_in_clearing(const Clearing& clearing, const Figure& figure, const Vec3& origin) {
  const auto fits = [&](const Sphere& ball) {
    return ball.radius >= Clearing::margin && clearing.covers(ball.center, ball.radius) &&
           distance_to(clearing.floor, ball.center) > ball.radius - epsilon;
  };
  const auto fits_at = [&](const Vec3& at) {
    return fits(figure.foot_at(at)) && fits(figure.head_at(at));
  };
  const Sphere probe = figure.foot_at(figure.lowered(origin));
  const bool touches =
      magnitude(distance_to(clearing.floor, probe.center)) <= probe.radius - epsilon;
  if (!touches || !fits_at(origin)) return {};
  const Footing end = settle(figure, origin, clearing.floor);
  return end.valid && fits_at(end.origin) ? end : Footing{};
}

/// The same anywhere else, by the polygons themselves. It builds the cell list.
CELLSTEP_OUT_OF_LINE Footing step_among_polygons(const Atlas& atlas, const Room& room,
                                                 const Figure& figure, const Vec3& origin,
                                                 Bodies bodies, CellList& cells) {
  const auto fits_at = [&](const Vec3& at) {
    const std::array<Sphere, 2> spheres{figure.foot_at(at), figure.head_at(at)};
    if (!room.contains(spheres[0].center) || room.buries(spheres[1].center)) return false;
    list_cells(atlas, room.id, spheres, cells);
    return std::ranges::all_of(cells, [&](CellId cell) {
      const Room* listed = atlas.room(cell);
      return listed != nullptr && !listed->walls.first_touched(spheres[0]) &&
             !listed->walls.first_touched(spheres[1]) &&
             (listed == &room || !may_touch_any(bodies, figure, {cell, at}));
    });
  };
  if (!fits_at(origin)) return {};
  const Sphere probe = figure.foot_at(figure.lowered(origin));
  const auto floor = room.walls.find_near(probe.center, probe.radius, [&](const Polygon& polygon) {
    return polygon.plane.normal.z > walk_limit && polygon.touches(probe.center, probe.radius);
  });
  if (!floor) return {};
  const Footing end = settle(figure, origin, floor->plane);
  const bool stands = end.valid &&
                      floor->supports(figure.foot_at(end.origin).center, probe.radius) &&
                      (end.origin == origin || fits_at(end.origin));
  return stands ? end : Footing{};
}

/// All that `commit` would change.
void commit_walk(Object& object, const Footing& end, const Quat& rotation, const CellList& cells,
                 const Context& context) {
  object.pose.origin = end.origin;
  object.pose.rotation = rotation;
  object.contact_plane = end.floor;
  object.contact_cell = object.pose.cell;
  refresh_acceleration(object);
  set_sliding_normal(object, std::nullopt);
  if (object.may_have_stale_touch(context.clock.now)) expire_touches(object, context);
  object.states.clear(State::environment_latch);
  replace_shadows(object, cells);
}

}  // namespace

void prefetch_room(const Body& body, const Atlas& atlas) {
  constexpr std::size_t first_clearing_bytes = 140;  // with its span, from anywhere in a cache line
  constexpr std::size_t plain_room_bytes = 640;      // up to the corners of its first face
  const Room* room = atlas.room(body.pose.cell);
  if (room == nullptr) return;
  if (body.cruise.traits.has_all({Trait::unscathed, Trait::own_shadow})) {
    prefetch(&room->clearings, first_clearing_bytes);
  } else {
    prefetch(room, plain_room_bytes);
  }
}

CELLSTEP_FLATTEN float walk_in_room(Object& object, const Pose& wanted, Bodies nearby,
                                    const Context& context) {
  if (!stands_in_room(object) || !needs_sweep(object, wanted)) return -1;
  const CellId cell = object.pose.cell;
  const Vec3 start = object.pose.origin;
  const Figure figure(object, wanted.rotation);
  const Stride stride = begin_stride(start, wanted.origin - start, figure.foot.center,
                                     figure.foot.radius, object.contact_plane,
                                     object.is(State::sliding) ? object.sliding_normal() : Vec3{});
  if (!stride.valid || may_touch_any(nearby, figure, {cell, stride.end})) return -1;

  const Atlas& atlas = context.atlas;
  const Room& room = *atlas.room(cell);
  const Clearing* clearing =
      atlas.has_sibling_rooms(cell) ? room.clearing_around(stride.end, figure.extent) : nullptr;
  CellList cells;
  cells.push_back(cell);
  Footing end = clearing != nullptr ? step_in_clearing(*clearing, figure, stride.end) : Footing{};
  if (!end.valid) end = step_among_polygons(atlas, room, figure, stride.end, nearby, cells);
  if (!end.valid || largest_component(end.origin - start) < epsilon) return -1;
  if (!nearby.empty() && end.origin != stride.end &&
      may_touch_any(nearby, figure, {cell, end.origin})) {
    return -1;
  }

  const float covered = report_velocity(object, {cell, end.origin}, context.clock.quantum);
  commit_walk(object, end, wanted.rotation, cells, context);
  return covered;
}

}  // namespace cellstep::physics

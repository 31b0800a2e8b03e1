#include "queries/cast.hpp"

#include "cellstep/limits.hpp"
#include "queries/locate.hpp"
#include "queries/ray.hpp"

namespace cellstep::physics {
namespace {

/// A cast goes in legs, in each of which its centre keeps to one cell. Short ones cull well.
constexpr float longest_leg = 24;  // m
/// How far a leg runs on into the next cell, so that rounding cannot put it back.
constexpr float leg_overrun = 0.002F;  // m

/// The part of a ray that is within some planes, or at most `depth` outside them.
struct RayInterval {
  float first = 0;
  float last = INFINITY;

  RayInterval(const Ray& ray, std::span<const Plane> planes, float depth) {
    for (const Plane& plane : planes) {
      const float gap = distance_to(plane, ray.origin) + depth;
      const float rate = dot(plane.normal, ray.direction);
      if (rate > 0) first = max(first, -gap / rate);
      if (rate < 0) last = std::min(last, -gap / rate);
      if (rate == 0 && gap < 0) last = -1;
    }
  }
};

/// How far a ray goes before its centre is in another cell.
float leg_length(const WorldGeometry& geometry, CellId cell, const Ray& ray) {
  if (!is_outdoor(cell)) return RayInterval(ray, geometry.room(cell)->volume, leg_overrun).last;
  const Vec3 low = corner_of(cell);
  const std::array<Plane, 4> square{{{{1, 0, 0}, -low.x},
                                     {{0, 1, 0}, -low.y},
                                     {{-1, 0, 0}, low.x + cell_size},
                                     {{0, -1, 0}, low.y + cell_size}}};
  float leg = RayInterval(ray, square, leg_overrun).last;
  for (const CellId entrance : geometry.entrances(cell)) {
    const Room* room = geometry.room(entrance);
    if (room == nullptr) continue;
    const RayInterval inside(ray.rebased_to(cell, entrance), room->volume, -leg_overrun);
    if (inside.first <= inside.last) leg = std::min(leg, inside.first);
  }
  return leg;
}

RayHit cast_against_terrain(const Ray& ray, const Terrain& terrain, CellId cell) {
  RayHit first;
  auto triangle = static_cast<std::uint8_t>(2 * (low_bits(cell) - 1));
  for (const auto& corners : terrain.triangles(cell)) {
    const Plane& plane = terrain.plane(triangle++);
    // From behind a triangle's plane, a nearer triangle is always in the way.
    if (distance_to(plane, ray.origin) >= -epsilon) {
      first.keep_first(cast_against_polygon(ray, {plane, corners}));
    }
  }
  return first;
}

/// Terrain and shells count only while the centre is outdoors, since rooms run through both.
RayHit cast_against_geometry(const WorldGeometry& geometry, CellId own, const Ray& ray,
                             const CellList& cells) {
  constexpr float buried_depth = 0.01F;  // m
  if (depth_under_terrain(geometry, {own, ray.origin}) > buried_depth) {
    return {0, geometry.terrain(own)->plane_under(own, ray.origin).normal};
  }
  RayHit first;
  for (const CellId cell : cells) {
    const Ray local = ray.rebased_to(own, cell);
    if (const Room* room = geometry.room(cell)) {
      first.keep_first(cast_against_mesh(local, *room->walls, room->frame()));
    } else if (is_outdoor(own) && is_outdoor(cell) && geometry.is_resident(cell)) {
      first.keep_first(cast_against_terrain(local, *geometry.terrain(cell), cell));
      if (const Building* building = geometry.building(cell)) {
        first.keep_first(cast_against_mesh(local, building->shell(), building->frame()));
      }
    }
  }
  return first;
}

/// Whether a body can be met from `own` and its neighbours `cells`.
bool is_among(const Body& body, CellId own, const CellList& cells) {
  return (is_outdoor(own) && is_outdoor(body.pose.cell)) ||
         std::any_of(body.shadows.begin(), body.shadows.end(),
                     [&](CellId cell) { return holds(cells, cell); });
}

}  // namespace

bool passes(const Body& body, const Filter& filter) {
  return filter.kinds.has(body.kind) && !body.is(Flag::hidden) && !holds(filter.ignore, body.id());
}

bool Caster::blocks(const Body& body) const {
  return !body.flags.has_any({Flag::ethereal, Flag::missile}) && body.id() != spared_ &&
         can_block(*body.shape) && passes(body, filter_);
}

RayHit Caster::cast_against_statics(CellId own, const Ray& ray, const CellList& cells) const {
  RayHit first;
  if (!filter_.kinds.has(Kind::scenery)) return first;
  const Position middle{own, ray.at(ray.reach / 2)};
  for (const CellId cell : cells) {
    if (!geometry_.is_resident(cell)) continue;
    for (const Static* one : geometry_.statics_in(cell)) {
      if (!one->is_near(middle, ray.reach / 2 + ray.radius) || !blocks(*one)) continue;
      first.keep_first(
          cast_against_shape(ray.rebased_to(own, one->pose.cell), *one->shape, one->frame()));
    }
  }
  return first;
}

RayHit Caster::cast_leg(CellId cell, const Ray& ray, const Shortlist* shortlist, CellList& cells) {
  Aabb swept = Aabb::around(ray.origin, ray.radius + extent_slack);
  swept.add(Aabb::around(ray.at(ray.reach), ray.radius + extent_slack));
  RayHit first;
  if (shortlist == nullptr || !shortlist->is_open) {
    list_cells(geometry_, cell, swept, cells);
    first = cast_against_geometry(geometry_, cell, ray, cells);
    first.keep_first(cast_against_statics(cell, ray, cells));
  }
  nearby_.clear();
  if (shortlist == nullptr && filter_.kinds != Kinds{}) {
    const Vec3 half = (swept.high - swept.low) * 0.5F;
    others_.gather_in_reach({cell, swept.center()}, sqrt(horizontal_squared(half)), half.z,
                            nearby_);
  }
  for (const Body* body : shortlist != nullptr ? shortlist->bodies : nearby_) {
    if (!blocks(*body) || !is_among(*body, cell, cells)) continue;
    first.keep_first(cast_against_body(ray.rebased_to(cell, body->pose.cell), *body));
  }
  return first;
}

Cast Caster::cast(const Position& from, const Vec3& path, float radius,
                  const Shortlist* shortlist) {
  left_all_cells_ = false;
  const float total = length(path);
  const Vec3 direction = unit_or_zero(path);
  const auto point_at = [&](float distance, CellId cell) {
    return Position{cell, rebased(from.origin, from.cell, cell) + direction * distance};
  };
  CellList cells;
  CellId cell = from.cell;
  for (float done = 0; done < total;) {
    Ray ray{point_at(done, cell).origin,  direction, radius, total - done, 0,
            blockers_ == Blockers::fronts};
    const float leg = std::clamp(leg_length(geometry_, cell, ray), leg_overrun, longest_leg);
    ray.reach = std::min(leg, ray.length);
    const RayHit first = cast_leg(cell, ray, shortlist, cells);
    const bool struck = std::isfinite(first.distance);
    done = struck ? done + first.distance : std::min(done + leg, total);
    const Position end = point_at(done, cell);
    const CellId next = containing_cell(geometry_, cells_at(geometry_, end), cell, end.origin);
    if (next != 0) cell = next;
    if (struck) return {true, first.object, done, point_at(done, cell), first.normal};
    if (next == 0) {
      left_all_cells_ = true;
      done = max(done - leg_overrun, 0);
      return {true, 0, done, point_at(done, cell), -direction};
    }
  }
  return {.distance = total, .position = point_at(total, cell)};
}

CELLSTEP_OUT_OF_LINE bool Caster::reaches(const Position& from, const Position& to,
                                          std::span<const CellId> cells, ObjectId spared,
                                          const Shortlist* shortlist) {
  const Vec3 path = offset(from, to);
  spared_ = spared;
  const Cast end = cast(from, path, 0, shortlist);
  spared_ = 0;
  if (end.distance < length(path) - sight_tolerance) return false;
  const CellList around = cells_at(geometry_, end.position);
  return std::any_of(cells.begin(), cells.end(), [&](CellId cell) {
    return holds(around, cell) || (is_outdoor(cell) && is_outdoor(end.position.cell));
  });
}

Ground Caster::ground_under(const Position& point) {
  const Cast end = cast(point, up * (-2 * limits::max_coordinate - 1), 0);
  if (!end.hit || left_all_cells_) return {};
  return {true, end.position.origin.z, end.normal, is_walkable({end.normal, 0})};
}

}  // namespace cellstep::physics

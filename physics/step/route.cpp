#include "step/route.hpp"

#include <algorithm>
#include <utility>

#include "collision/sweep.hpp"
#include "managers/integration.hpp"

namespace cellstep::physics {
namespace {

constexpr float near_enough = 0.005F;  // m
constexpr float longest_flight = 3;    // m of one sweep, so that no peak goes unseen

Position moved_by(const Position& from, const Vec3& offset) {
  return {from.cell, from.origin + offset};
}

bool is_blocked_by_creature(const CollisionInfo& info) {
  return std::ranges::any_of(info.hits, [&](const Body* hit) {
    return hit->is_creature() && hit->id() == info.last_blocker;
  });
}

}  // namespace

RouteFinder::RouteFinder(const Object& object, const RouteQuery& query,
                         const WorldGeometry& geometry, const ObjectLookup& others,
                         Scratch& scratch)
    : query_(query),
      geometry_(geometry),
      others_(others),
      scratch_(scratch),
      mover_(Mover::to_sweep(object, &others)),
      extent_(object.extent(Quat{})),
      max_rise_(query.max_rise) {
  // With gravity, a blocked flight would count as wedged, and so as support.
  mover_.flags.clear(Flag::gravity);
}

bool RouteFinder::is_exhausted() const {
  constexpr std::uint32_t max_passes = 8000;  // about a millisecond
  return passes_ > max_passes;
}

/// Whether a walk has ended at a creature, short of a goal that is not in the air above it. That is
/// the usual fate of a claim in a fight, so it must be cheap.
bool RouteFinder::is_held_up(const Route& route) const {
  if (!route.at_creature || !route.is_supported()) return false;
  const Contact& ground = *route.info.contact;
  const Vec3 goal = rebased(query_.goal.origin, query_.goal.cell, ground.cell);
  return distance_to(ground.plane, goal) <= mover_.step_up;
}

/// Adds one sweep. False, and the route stays where it was, if that fails or breaks a rule.
bool RouteFinder::extend(Route& route, const Vec3& path, bool on_foot) {
  if (query_.is_first && route.at_creature) return false;
  Transition t(geometry_, mover_, route.pose);
  if (on_foot && route.info.contact) {
    t.info.contact = t.info.last_contact = route.info.contact;
    t.grounded = true;
    t.on_walkable = route.is_supported();
  }
  const bool began_supported = t.on_walkable;
  t.info.hits = route.info.hits;
  const bool swept = sweep(t, {route.pose.cell, route.pose.origin + path, route.pose.rotation},
                           others_, extent_, scratch_);
  passes_ += t.passes;
  if (!swept) return false;
  const float height = t.accepted.origin.z;
  const bool too_high = !(began_supported && t.on_walkable) && height - route.support > max_rise_;
  if (!t.accepted.has_cell || too_high) {
    route.fault = too_high ? ClaimFault::too_high : ClaimFault::absent_cell;
    if (!too_high && is_outdoor(t.accepted.cell)) route.way_out = t.accepted;
    return false;
  }
  if (t.info.barred) route.fault = ClaimFault::restricted;
  route.at_creature = is_blocked_by_creature(t.info);
  if (t.info.last_blocker == 0) t.info.last_blocker = route.info.last_blocker;
  t.info.on_object |= route.info.on_object;
  route.support = t.on_walkable ? height : std::min(route.support, height);
  route.pose = t.accepted;
  route.info = std::move(t.info);
  route.cells = t.cells;
  route.moved = true;
  route.stopped = t.stopped;
  return true;
}

// A slope shortens a sweep and an obstacle deflects it, so it is aimed again while that gains.
void RouteFinder::walk_to(Route& route, const Position& point) {
  constexpr int max_sweeps = 16;
  float before = INFINITY;
  for (int count = 0; count < max_sweeps && !is_exhausted(); ++count) {
    const Vec3 path = horizontal(offset(route.pose.position(), point));
    const float left = length(path);
    if (left < near_enough || left > before - near_enough || !extend(route, path, true)) return;
    before = left;
  }
}

void RouteFinder::fly_to(Route& route, const Position& point) {
  for (float before = INFINITY; !is_exhausted();) {
    const Vec3 path = offset(route.pose.position(), point);
    const float left = length(path);
    if (left < near_enough || left > before - near_enough) return;
    if (!extend(route, clamp_length(path, longest_flight), false)) return;
    before = left;
  }
}

/// Walks to the goal or to under it, and then rises.
void RouteFinder::finish_on_foot(Route& route) {
  constexpr float hop = 0.02F;  // m; less is rounding, and not worth leaving the ground for
  walk_to(route, query_.goal);
  if (miss_of(route) <= std::min(hop, query_.tolerance) || is_held_up(route)) return;
  Route risen = route;
  finish_by_air(risen);
  if (miss_of(risen) < miss_of(route) - near_enough)
    route = std::move(risen);
  else if (route.fault == ClaimFault::blocked)
    route.fault = risen.fault;
}

/// Flies to the goal, and stands on a floor that is right under it.
void RouteFinder::finish_by_air(Route& route) {
  constexpr float depth = 0.02F;  // m
  fly_to(route, query_.goal);
  if (route.info.contact || !arrives(route)) return;
  Route landed = route;
  if (extend(landed, {0, 0, -depth}, false) && landed.is_supported() && arrives(landed)) {
    route = std::move(landed);
  }
}

bool RouteFinder::can_fly(Route from, const Position& point) {
  const float rise = std::exchange(max_rise_, INFINITY);
  fly_to(from, point);
  max_rise_ = rise;
  return distance(from.pose.position(), point) <= mover_.radius() / 4;
}

Route RouteFinder::go_directly(const Route& start) {
  Route walked = start;
  finish_on_foot(walked);
  if (arrives(walked) || is_held_up(walked)) return walked;
  Route flown = start;
  finish_by_air(flown);
  if (!arrives(flown)) finish_on_foot(flown);
  return miss_of(flown) < miss_of(walked) - near_enough ? flown : walked;
}

std::optional<Route> RouteFinder::go_by_way_of(const Route& start, const Vec3& offset) {
  const Position point = moved_by(start.pose.position(), offset);
  for (const bool on_foot : {true, false}) {
    Route half = start;
    on_foot ? walk_to(half, point) : fly_to(half, point);
    if (Route whole = go_directly(half); arrives(whole)) return whole;
  }
  return std::nullopt;
}

/// Runs as a client does that holds the same keys throughout: at a steady speed and rate of turn,
/// sliding along whatever it meets. Its speed is unknown, so the goal is tried from each point.
std::optional<Route> RouteFinder::follow_headings(const Route& start) {
  constexpr int pieces = 6;
  const float chord = length(horizontal(offset(start.pose.position(), query_.goal)));
  for (const float stretch : {1.2F, 2.0F}) {
    Route route = start;
    for (int piece = 0; piece < pieces && !is_exhausted(); ++piece) {
      const Quat facing = slerp(query_.old_rotation, start.pose.rotation,
                                (static_cast<float>(piece) + 0.5F) / pieces);
      extend(route, horizontal(forward_of(facing)) * (chord * stretch / pieces), true);
      if (piece % 2 == 0) continue;
      if (Route whole = go_directly(route); arrives(whole)) return whole;
    }
  }
  return std::nullopt;
}

std::optional<Route> RouteFinder::go_round(const Route& start, const Route& direct) {
  constexpr float stray_speed = 4;  // m/s by which a client may have left the straight line
  constexpr float longest = 1.2F;   // s
  const float time = std::min(query_.elapsed, longest);
  if (time <= 0) return std::nullopt;
  const Vec3 chord = offset(start.pose.position(), query_.goal);
  const Vec3 side =
      unit_or_zero({chord.y, -chord.x, 0}) * std::min(stray_speed * time, length(chord));
  const Vec3 apex = up * (gravity * time * time / 8 + abs(chord.z) / 2);
  const Vec3 middle = chord * 0.5F;
  const bool held_up = is_held_up(direct);
  if (time > 0.1F && (!held_up || query_.old_rotation != start.pose.rotation)) {
    if (std::optional<Route> route = follow_headings(start)) return route;
  }
  if (held_up) return std::nullopt;
  for (const Vec3& point :
       {middle + apex, middle + side * 0.25F, middle - side * 0.25F, up * middle.z + apex,
        chord - up * middle.z + apex, middle + side * 0.6F, middle - side * 0.6F, middle + side,
        middle - side}) {
    if (is_exhausted()) break;
    if (std::optional<Route> route = go_by_way_of(start, point)) return route;
  }
  return std::nullopt;
}

}  // namespace cellstep::physics

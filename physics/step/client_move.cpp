#include "step/client_move.hpp"

#include "cellstep/limits.hpp"
#include "collision/commit.hpp"
#include "managers/claims.hpp"
#include "managers/lost.hpp"
#include "placement/place.hpp"

namespace cellstep::physics {
namespace {

/// A tilt would swing the spheres to where no sweep has carried them.
Claim made_upright(Claim claim) {
  Quat& rotation = claim.pose.rotation;
  if (!is_upright(rotation)) rotation = upright(heading_of(rotation));
  return claim;
}

/// The start of a route, turned about the foot's centre so that the turn takes that nowhere.
Route route_from(const Object& object, const Pose& pose, const Quat& rotation, float support) {
  Route route{{pose.cell, pose.origin, rotation}};
  if (!object.shape->is_round || !is_upright(pose.rotation)) {
    const Vec3 foot = object.shape->foot.center * object.scale;
    route.pose.origin += rotate(pose.rotation, foot) - rotate(rotation, foot);
    route.moved = route.pose.origin != pose.origin;
  }
  route.support = support;
  return route;
}

/// How far over the ground a point is from the nearer of the object and its last claim.
float ground_distance(const Object& object, const Position& point) {
  const auto from = [&](const Pose& pose) {
    return length(horizontal(offset(pose.position(), point)));
  };
  const Claims* claims = claims_of(object);
  return std::min(from(object.pose), claims != nullptr ? from(claims->last) : INFINITY);
}

}  // namespace

ClaimedMove::ClaimedMove(const Object& object, const Claim& claim, double now,
                         const WorldGeometry& geometry, const ObjectLookup& others,
                         Scratch& scratch)
    : claim_(made_upright(claim)), route_{object.pose} {
  if (object.is(Flag::frozen)) {
    summary_ = {
        .reached = object.pose, .verdict = ClientVerdict::refuse, .fault = ClaimFault::frozen};
    return;
  }
  const float allowed = claim.max_speed * speed_allowance(object, now);
  const bool too_fast =
      claim.max_speed > 0 && ground_distance(object, claim.pose.position()) > allowed;
  Vec3 path = offset(object.position(), claim.pose.position());
  if (too_fast) path = clamp_length(path, allowed);
  const Claims* claims = claims_of(object);
  const RouteQuery query{
      .goal = {object.pose.cell, object.pose.origin + clamp_length(path, limits::max_sweep_length)},
      .tolerance = claim.tolerance,
      .max_rise = claim.max_rise > 0 ? claim.max_rise : INFINITY,
      .elapsed = claims != nullptr && !too_fast ? static_cast<float>(now - claims->time) : 0,
      .old_rotation = claims != nullptr ? claims->last.rotation : object.pose.rotation,
      .is_first = claims == nullptr};
  RouteFinder finder(object, query, geometry, others, scratch);
  find_route(object, finder, now, geometry);

  const CollisionInfo& found = route_.info;
  summary_.reached = route_.pose;
  summary_.arrived =
      !too_fast && distance(route_.pose.position(), claim.pose.position()) <= claim.tolerance;
  summary_.hit =
      found.last_blocker != 0 || found.hits.empty() ? found.last_blocker : found.hits[0]->id();
  summary_.hit_environment =
      found.environment || (found.collision_normal && found.last_blocker == 0);
  if (summary_.arrived) return;
  summary_.verdict = claim.if_blocked;
  summary_.fault = too_fast || finder.arrives(route_) ? ClaimFault::too_fast : route_.fault;
}

// Between two claims in the air the object falls here, but not on its client. So the way is first
// sought from where the last claim left it, unless something has shut since between here and there.
void ClaimedMove::find_route(const Object& object, RouteFinder& finder, double now,
                             const WorldGeometry& geometry) {
  constexpr double longest_jump = 2;  // s between its claims
  const Claims* claims = claims_of(object);
  const Quat& rotation = claim_.pose.rotation;
  const float height = object.pose.origin.z;
  const bool supported = object.is(State::on_walkable) || claims == nullptr;
  absl::InlinedVector<Route, 2> starts;
  if (claims != nullptr && claims->airborne && now - claims->time <= longest_jump &&
      geometry.is_resident(claims->last.cell) &&
      (claim_.max_rise == 0 || claims->last.origin.z - claims->support <= claim_.max_rise) &&
      finder.can_fly(route_from(object, object.pose, rotation, height), claims->last.position())) {
    starts.push_back(route_from(object, claims->last, rotation, claims->support));
    starts.back().moved = true;
  }
  starts.push_back(route_from(object, object.pose, rotation, supported ? height : claims->support));
  if (object.is(State::contact)) starts.back().info.contact = object.contact();

  for (const Route& start : starts) {
    route_ = object.shape->def.spheres.empty() ? start : finder.go_directly(start);
    if (finder.arrives(route_) || object.shape->def.spheres.empty()) return;
  }
  for (const Route& start : starts) {
    if (std::optional<Route> detour = finder.go_round(start, route_)) {
      route_ = *std::move(detour);
      return;
    }
  }
}

void ClaimedMove::carry_out(Object& object, SplitMix64& random, Placement& placement,
                            const RuleContext& context) const {
  if (summary_.verdict == ClientVerdict::refuse) return;
  // A host that loads geometry on demand learns of the need from `Lost`.
  if (summary_.verdict == ClientVerdict::accept && !summary_.arrived && route_.way_out) {
    return lose(object, *route_.way_out, entering_world, {}, context);
  }
  const bool forced = summary_.verdict == ClientVerdict::force;
  const float covered = ground_distance(object, (forced ? claim_.pose : route_.pose).position());
  if (forced) {
    place(object, {.pose = claim_.pose, .flags = entering_world, .forced = true}, random, context,
          placement);
    if (!object.is_resident()) return;
    touch_at_forced_pose(object, context);
  } else if (route_.moved) {
    if (route_.stopped) object.velocity = {};
    commit(object, route_.pose, route_.info, route_.cells, context);
    if (route_.cells.empty()) recalculate_shadows(object, context.geometry);
  } else {
    object.pose.rotation = route_.pose.rotation;
  }
  end_ethereal_touches_left_behind(object, context);
  wake(object);
  const float height = object.pose.origin.z;
  remember_claim(object, object.is(State::on_walkable) ? height : std::min(route_.support, height),
                 claim_.max_speed > 0 ? covered / claim_.max_speed : 0, context.clock.now);
}

/// Reports what the way there met, and what the object now overlaps.
void ClaimedMove::touch_at_forced_pose(Object& object, const RuleContext& context) const {
  std::vector<const Body*>& hits = context.scratch.nearby;
  hits.clear();
  context.others.gather(object.position(), object.extent(), hits);
  const Mover mover = Mover::to_place(object);
  std::erase_if(hits, [&](const Body* other) {
    return other->is_static() || mover.skips(*other, other->flags) ||
           holds(route_.info.hits, other) || !overlaps(object, *other, context.geometry);
  });
  std::ranges::sort(hits, {}, &Body::id);
  hits.insert(hits.begin(), route_.info.hits.begin(), route_.info.hits.end());
  if (!hits.empty()) stamp_touches(object, hits, object.is(State::contact), context);
  if (object.may_have_stale_touch(context.clock.now)) expire_touches(object, context);
}

}  // namespace cellstep::physics

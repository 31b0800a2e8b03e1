#include "placement/place.hpp"

#include "collision/commit.hpp"
#include "managers/claims.hpp"
#include "managers/lost.hpp"
#include "placement/search.hpp"
#include "state/residence.hpp"

namespace cellstep::physics {
namespace {

/// Scenery is put where it is asked for, just as the three force classes are.
bool is_forced(Kind kind) {
  return Kinds{Kind::hook, Kind::storage, Kind::corpse, Kind::scenery}.has(kind);
}

void copy_record(const CollisionInfo& found, CollisionRecord& record) {
  record.contact = found.contact;
  record.last_contact = found.last_contact;
  record.collision_normal = found.collision_normal;
  record.sliding_normal = found.sliding_normal;
  record.fall_counter = found.fall_counter;
  record.environment = found.environment;
  record.last_blocker = found.last_blocker;
  record.hits.clear();
  for (const Body* hit : found.hits) record.hits.push_back(hit->id());
}

class Transaction {
 public:
  Transaction(Object& object, const PlacementRequest& request, const RuleContext& context,
              Placement& result)
      : object_(object),
        request_(request),
        context_(context),
        result_(result),
        mover_(Mover::to_place(object, object.extras ? object.extras->missile_target : 0)) {}

  PlacementError run(SplitMix64& random) {
    if (request_.flags.has(PlacementFlag::random_scatter)) return scatter(random);
    const PlacementError error = attempt(request_.pose);
    const bool scatters = error != PlacementError::ok && request_.flags.has(PlacementFlag::scatter);
    return scatters ? scatter(random) : error;
  }

 private:
  PlacementError scatter(SplitMix64& random) {
    PlacementError error = PlacementError::general_failure;
    for (std::uint32_t n = 0; n < request_.scatter.count && error != PlacementError::ok; ++n) {
      Pose pose = request_.pose;
      pose.origin.x += (2 * random.draw() - 1) * request_.scatter.x_radius;
      pose.origin.y += (2 * random.draw() - 1) * request_.scatter.y_radius;
      error = attempt(pose);
    }
    return error;
  }

  PlacementError attempt(const Pose& asked) {
    result_.pose = asked;
    const CellPose resolved =
        resolve_cell(context_.geometry, mover_, asked, &result_.cells_consulted);
    if (!resolved.has_cell) return defer(resolved);
    if (is_loose_corpse()) return force(out_of_walls(resolved));
    if (is_forced(object_.kind) || request_.forced) return force(resolved);

    Transition t(context_.geometry, mover_, resolved);
    t.consulted = &result_.cells_consulted;
    t.info = found_;
    gather_obstacles(t);
    const bool sliding = request_.flags.has(PlacementFlag::slide);
    std::optional<SideCheck> side;
    if (mover_.shard_rules) side.emplace(t, context_.others);
    const bool fits =
        search(t, sliding, side ? &*side : nullptr) &&
        (sliding || passes_no_slide_check(resolved.position(), t.accepted.position()));
    found_ = t.info;
    copy_record(found_, result_.collisions);
    if (!fits) {
      result_.reported = handle_collisions(object_, found_, {}, context_);
      return result_.reported ? PlacementError::collided : PlacementError::no_valid_position;
    }
    return t.accepted.has_cell ? install(t) : PlacementError::no_cell;
  }

  /// Under shard rules a corpse is forced only among objects, and then falls.
  [[nodiscard]] bool is_loose_corpse() const {
    return mover_.shard_rules && object_.kind == Kind::corpse;
  }

  [[nodiscard]] Pose out_of_walls(const Pose& pose) const {
    Transition t(context_.geometry, mover_, pose);
    SideCheck side(t, context_.others);
    return get_clear_of_geometry(t) && side.passes(t) ? t.accepted : pose;
  }

  void gather_obstacles(Transition& t) {
    const float extent = object_.extent(t.trial.rotation);
    const float range = RingSearch(t.radius()).range() + 4 * abs(t.radius());
    context_.scratch.nearby.clear();
    context_.others.gather_obstacles(t.start, range + extent, mover_.passes_players(),
                                     context_.scratch.nearby);
    choose_obstacles(t, context_.scratch.nearby, range, extent, context_.scratch);
  }

  void succeed(const Pose& pose, Residence residence) {
    result_.pose = pose;
    result_.residence = residence;
    if (!request_.forced) forget_claims(object_);
    result_.cell_changed = object_.is_resident() != (residence == Residence::committed) ||
                           pose.cell != object_.pose.cell;
    if (request_.spawning) context_.raise(object_, Spawned{object_.kind, pose});
  }

  PlacementError defer(const Pose& pose) {
    succeed(pose, Residence::deferred);
    if (request_.retrying) {
      if (pose != object_.pose) object_.extras->wait.evicted_from = 0;
      object_.pose = pose;
    } else {
      lose(object_, pose, request_.flags, request_.scatter, context_);
    }
    return PlacementError::ok;
  }

  PlacementError force(const Pose& pose) {
    succeed(pose, Residence::committed);
    move_into_cell(object_, pose, context_);
    if (result_.cell_changed || object_.is_static() || request_.forced || is_loose_corpse()) {
      result_.shadow_action = ShadowAction::recalculate;
      recalculate_shadows(object_, context_.geometry);
    }
    if ((request_.forced && !is_forced(object_.kind)) || is_loose_corpse()) renew_contact();
    wake(object_);
    return PlacementError::ok;
  }

  /// A walker that was forced somewhere stands on what is just below it, or else falls.
  void renew_contact() {
    constexpr float depth = 0.1F;  // m
    Transition t(context_.geometry, mover_, object_.pose);
    gather_obstacles(t);
    probe(t, depth, landing_limit);
    set_contact(object_, t.info.contact, context_);
    if (t.info.on_object && mover_.shard_rules) object_.states.set(State::perched);
    set_sliding_normal(object_, std::nullopt);
  }

  PlacementError install(const Transition& t) {
    succeed(t.accepted, Residence::committed);
    result_.reported = commit(object_, t.accepted, found_, t.cells, context_);
    result_.shadow_action = shadow_action_of(*object_.shape, t.cells);
    if (result_.shadow_action == ShadowAction::replace) {
      result_.shadows.assign(object_.shadows.begin(), object_.shadows.end());
    }
    wake(object_);
    return PlacementError::ok;
  }

  Object& object_;
  const PlacementRequest& request_;
  const RuleContext& context_;
  Placement& result_;
  Mover mover_;
  CollisionInfo found_;  // all attempts share one collision record
};

}  // namespace

void place(Object& object, const PlacementRequest& request, SplitMix64& random,
           const RuleContext& context, Placement& result) {
  result.residence = Residence::unchanged;
  result.reported = result.cell_changed = false;
  result.pose = request.pose;
  const CollisionInfo nothing;
  copy_record(nothing, result.collisions);
  result.shadow_action = ShadowAction::none;
  result.shadows.clear();
  result.cells_consulted.clear();

  result.error = Transaction(object, request, context, result).run(random);
  result.contact = object.is(State::contact);
  result.on_walkable = object.is(State::on_walkable);
  result.in_water = object.is(State::in_water);
}

}  // namespace cellstep::physics

#include "fast_path/cache_update.hpp"

#include <algorithm>

#include "managers/animated.hpp"
#include "managers/claims.hpp"
#include "managers/gait.hpp"
#include "managers/integration.hpp"
#include "managers/move_nodes.hpp"
#include "managers/stall.hpp"
#include "managers/steering.hpp"
#include "space/cell_list.hpp"

namespace cellstep::physics {
namespace {

constexpr CacheFlags contact_flags =
    place_flags | CacheFlags{CacheFlag::inert, CacheFlag::grounded, CacheFlag::strides,
                             CacheFlag::own_contact_cell, CacheFlag::no_latches};

/// The flag or nothing, without a branch.
constexpr CacheFlags only_if(bool holds, CacheFlag flag) {
  return CacheFlags::from_bits(CacheFlags{flag}.bits() * static_cast<std::uint32_t>(holds));
}

/// A touch that is stale already waits for the next sweep, and so is no timer.
double touches_due(const Object& object, double now) {
  return object.may_have_stale_touch(now) ? INFINITY : object.touches_last_until;
}

CacheFlags contact_flags_of(const Object& object, CacheFlags place, double now) {
  const States states = object.states;
  const bool inert = states.has(State::awake) && !states.has(State::wants_solid) &&
                     !object.flags.has_any({Flag::align_path, Flag::sledding}) && is_inert(object);
  const bool grounded = states.has_all({State::contact, State::on_walkable});
  const bool strides = inert && grounded && object.shape->strides && !states.has(State::in_water) &&
                       !object.is(Flag::missile) && object.fall_counter == 0 &&
                       same_landblock(object.contact_cell, object.pose.cell);
  const bool lone_shadow = object.shadows.size() == 1 && object.shadows[0] == object.pose.cell;
  return place | only_if(lone_shadow, CacheFlag::own_shadow) | only_if(inert, CacheFlag::inert) |
         only_if(grounded, CacheFlag::grounded) | only_if(strides, CacheFlag::strides) |
         only_if(object.contact_cell == object.pose.cell, CacheFlag::own_contact_cell) |
         only_if(!states.has_any({State::sliding, State::environment_latch}) &&
                     !object.may_have_stale_touch(now),
                 CacheFlag::no_latches);
}

/// A far timer counts as due in an hour, so that no stamp wraps around before it is compared.
TimeStamp stamp_after(double now, double time) {
  constexpr double farthest = 3600;  // s
  return stamp_of(std::clamp(time, now, now + farthest));
}

CacheFlags turn_flags(Motion turn) {
  return only_if(turn == Motion::turn_right, CacheFlag::rightwards) |
         only_if(turn == Motion::turn_left, CacheFlag::leftwards);
}

/// The time until which a traveller that the filter skips is sure to be within its `fail_distance`.
double earliest_straying(const Object& object, const Clock& clock) {
  constexpr float rounding = 0.05F;  // m
  const MoveTo& move = object.agent->move;
  const float left = move.options.fail_distance - distance(move.start, object.position());
  return clock.step_end - clock.quantum + (left - rounding) / (1.01F * max_filtered_speed);
}

/// Caches the front node of a move, and returns its flags. They lack `skips_manage` if the manage
/// filter cannot tell what `serve_move` would do.
CacheFlags cache_move(const Object& object, MotionCache& cache, const Clock& clock, double& due) {
  const MoveTo& move = object.agent->move;
  const MoveOptions& options = move.options;
  if (move.nodes == EnumSet<MoveNode>{}) return {CacheFlag::skips_manage};
  if (object.agent->sticky.in_effect) return {};
  if (front_node(move) != MoveNode::travel) {
    cache.move = {.limit = wanted_heading(move)};
    if (move.motion == Motion::none) {
      return only_if(motions_are_pending(object), CacheFlag::skips_manage);
    }
    return CacheFlags{CacheFlag::turns, CacheFlag::skips_manage} | turn_flags(move.motion);
  }
  cache.move = {rebased(move.goal.origin, move.goal.cell, object.pose.cell), arrival_distance(move),
                move.goal_size};
  cache.look_ahead = object.agent->watcher.quantum;
  due = std::min(due, move.marks.recent_time + progress_interval);
  if (may_stray_too_far(options)) due = std::min(due, earliest_straying(object, clock));
  const bool must_stop_steering = move.steering != Motion::none && motions_are_pending(object);
  return CacheFlags{CacheFlag::travels} | turn_flags(move.steering) |
         only_if(move.retreating, CacheFlag::retreats) | only_if(flees(move), CacheFlag::flees) |
         only_if(options.use_spheres, CacheFlag::by_cylinders) |
         only_if(move.kind == MoveKind::to_object, CacheFlag::chases) |
         only_if(!move.failing && move.still_for == 0 && !must_stop_steering,
                 CacheFlag::skips_manage);
}

/// Caches where the object's own offset comes from, and returns the flags for that.
CacheFlags cache_gait(const Object& object, MotionCache& cache) {
  if (object.animator == nullptr) {
    const Vec3 velocity = walks_by_gait(object) ? gait_velocity(object) : Vec3{};
    cache.speeds = {velocity.x, velocity.y};
    cache.turn_speed = turn_speed(object);
    return CacheFlags{CacheFlag::by_gait} |
           only_if(object.agent->gait.turn.rate == 0, CacheFlag::may_idle);
  }
  cache.speeds = {};
  cache.turn_speed = 0;
  if (!sequence_advances(object)) return {CacheFlag::by_gait, CacheFlag::may_idle};
  if (!cache.flags.has(CacheFlag::grounded)) return {};
  cache.animator = object.animator;
  return {CacheFlag::by_sequence};
}

CacheFlags cache_managers(const Object& object, MotionCache& cache, const Clock& clock,
                          double& due) {
  if (object.agent == nullptr ||
      (object.extras_with(Extra::interpolation) && !object.extras->interpolation.is_at_rest()) ||
      object.is(Flag::hidden) || !object.states.has_all({State::awake, State::has_interpreter})) {
    return {};
  }
  const auto& [gait, hint, sticky, move, watcher] = *object.agent;
  if (sticky.target) due = std::min(due, sticky.deadline);
  if (sticky.in_effect) {
    cache.stick = {nullptr, sticky.target.id, sticky.target.generation, sticky.target_radius,
                   full_run_speed(object)};
  }
  due = std::min({due, next_stall_check(object, clock.now), next_claims_timer(object)});
  const bool is_active = move.is_running() || sticky.target || object.is(State::follows_claims);

  // A time-out changes the managers in the watch phase, and does not invalidate the cache.
  const bool may_time_out = watcher.target && !watcher.answered;
  const bool restless = needs_animation_step(object) || may_time_out || object.is(State::dozing) ||
                        !cache.flags.has_all({CacheFlag::inert, CacheFlag::grounded});
  return (cache_move(object, cache, clock, due) - only_if(restless, CacheFlag::skips_manage)) |
         (cache_gait(object, cache) - only_if(is_active, CacheFlag::may_idle)) |
         only_if(sticky.in_effect, CacheFlag::stuck) |
         only_if(object.extras_with(Extra::leash) && object.extras->constraint.active,
                 CacheFlag::leashed);
}

void build_cache(const Object& object, MotionCache& cache, const Clock& clock) {
  cache.flags = contact_flags_of(object, among(cache.flags, place_flags), clock.now);
  double due = touches_due(object, clock.now);
  cache.flags = cache.flags | cache_managers(object, cache, clock, due) |
                CacheFlags{CacheFlag::valid} |
                only_if(!object.extras_with(Extra::children) || object.extras->children.empty(),
                        CacheFlag::childless);
  cache.due = stamp_after(clock.now, due);
}

bool is_same(const MotionCache::Move& a, const MotionCache::Move& b) {
  return a.goal == b.goal && a.limit == b.limit && a.goal_size.radius == b.goal_size.radius &&
         a.goal_size.height == b.goal_size.height;
}

bool is_same(const MotionCache::Stick& a, const MotionCache::Stick& b) {
  return a.handle() == b.handle() && a.target_radius == b.target_radius &&
         a.max_speed == b.max_speed;
}

bool shadows_are_as_cached(const Object& object) {
  const CacheFlags flags = object.cache.flags;
  if (!flags.has(CacheFlag::own_shadow)) return true;
  CellList cells{object.pose.cell};
  if (is_outdoor(object.pose.cell)) {
    const MapCell own = MapCell::of(object.pose.cell);
    const auto spill = [&](CacheFlag edge) { return flags.has(edge) ? 1 : 0; };
    for (int x = -spill(CacheFlag::west_shadow); x <= spill(CacheFlag::east_shadow); ++x) {
      for (int y = -spill(CacheFlag::south_shadow); y <= spill(CacheFlag::north_shadow); ++y) {
        const MapCell near{own.x + x, own.y + y};
        if (near.on_map()) add_once(cells, near.id());
      }
    }
  }
  return std::ranges::is_permutation(cells, object.shadows);
}

}  // namespace

TimeStamp stamp_of(double time) {
  constexpr double steps_a_second = 1024;
  return static_cast<TimeStamp>(static_cast<std::int64_t>(time * steps_a_second));
}

CELLSTEP_FLATTEN void rebuild_cache(Object& object, const Clock& clock) {
  build_cache(object, object.cache, clock);
}

// A cache may promise less than it could, but never more.
const char* stale_part_of_cache(const Object& object, const Clock& clock) {
  using enum CacheFlag;
  constexpr CacheFlags promises{inert,     grounded, strides,     own_contact_cell, no_latches,
                                childless, by_gait,  by_sequence, skips_manage};
  constexpr CacheFlags of_move{may_idle, turns, travels,      rightwards, leftwards,
                               retreats, flees, by_cylinders, chases};
  const MotionCache& held = object.cache;
  MotionCache fresh = held;
  build_cache(object, fresh, clock);
  // A touch goes stale with no change but that of time, and `due` covers that.
  const bool is_due = static_cast<std::int32_t>(held.due - stamp_of(clock.now)) <= 0;
  const CacheFlags withdrawn = held.flags - fresh.flags - only_if(is_due, no_latches);
  const CacheFlags changed = withdrawn | (fresh.flags - held.flags);
  if (withdrawn.has_any(promises)) return "flags";
  if (!shadows_are_as_cached(object)) return "shadows";
  if (held.flags.has(valid) && static_cast<std::int32_t>(fresh.due - held.due) < 0) return "timer";
  if (held.flags.has(by_gait) &&
      (changed.has_any({stuck, leashed}) || held.speeds.sideways != fresh.speeds.sideways ||
       held.speeds.ahead != fresh.speeds.ahead || held.turn_speed != fresh.turn_speed)) {
    return "gait";
  }
  if (held.flags.has(by_sequence) &&
      (changed.has_any({stuck, leashed}) || held.animator != fresh.animator)) {
    return "sequence";
  }
  if (held.flags.has(stuck) && !is_same(held.stick, fresh.stick)) return "stick";
  if (held.flags.has(skips_manage) &&
      (changed.has_any(of_move) || held.look_ahead != fresh.look_ahead ||
       (held.flags.has_any({turns, travels}) && !is_same(held.move, fresh.move)))) {
    return "move";
  }
  return nullptr;
}

CELLSTEP_FLATTEN void update_contact_cache(Object& object, CellId from, double now,
                                           CacheFlags place) {
  MotionCache& cache = object.cache;
  const CacheFlags contact = contact_flags_of(object, place, now);
  // The managers' part depends on standing on the ground, and the goal on the landblock.
  constexpr CacheFlags steady{CacheFlag::inert, CacheFlag::grounded};
  if (!contact.has_all(steady) || !cache.flags.has_all(steady) ||
      !same_landblock(from, object.pose.cell)) {
    cache.flags = contact;
    return cache.invalidate_managers();
  }
  cache.flags = (cache.flags - contact_flags) | contact;
  const TimeStamp due = stamp_after(now, touches_due(object, now));
  if (static_cast<std::int32_t>(due - cache.due) < 0) cache.due = due;
}

}  // namespace cellstep::physics

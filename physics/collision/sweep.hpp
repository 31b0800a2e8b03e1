// Carrying a mover towards a wanted pose: docs/rules/collision.md, sections 2, 8, 10 and 11.
#pragma once

#include <cmath>
#include <span>

#include "collision/transition.hpp"

namespace cellstep::physics {

/// The rounds of a sub-step, and the passes of a round.
inline constexpr int sweep_attempts = 3;

/// Whether its velocity takes a body off its contact plane, so that a sweep does not start
/// grounded.
inline bool is_leaving_contact(const Body& body) {
  return dot(body.velocity, body.contact_plane.normal) > epsilon;
}

/// Whether reaching `wanted` takes a sweep, rather than only a turn on the spot. Under shard rules
/// a body without spheres falls as the dummy sphere would.
inline bool needs_sweep(const Body& body, const Pose& wanted) {
  return largest_component(wanted.origin - body.pose.origin) > epsilon &&
         (!body.shape->def.spheres.empty() ||
          body.states.has_all({State::shard_rules, State::falling}));
}

/// The larger of an object's extents at the two ends of a move.
inline float moving_extent(const Body& body, const Quat& wanted) {
  return std::max(body.extent(), body.extent(wanted));
}

/// A walker's slide must not be refused only because steps are short.
inline float least_slide_squared(const Clock& clock) {
  constexpr float shortest_usual_step = 1.0F / 120;  // s
  const float share =
      clock.mends_short_steps ? std::min(clock.quantum / shortest_usual_step, 1.0F) : 1;
  return epsilon * share * share;
}

/// How far above or below its start a sweep of this length may test a trial, in a sealed room.
inline float vertical_reach(float length, float radius, float step_up, float step_down,
                            bool on_walkable) {
  constexpr float steepest_floor = 2;  // metres of height for a metre of path
  constexpr float steepest_cliff = 12;
  const float sub_step = 2 * std::max(step_up, step_down) + radius + 2 * steep_probe_height;
  if (length <= radius && on_walkable) return sub_step + steepest_floor * radius;
  return sub_step * (length / radius + 1) + steepest_cliff * length;
}

struct EvenSubSteps {
  int count;
  Vec3 offset;  ///< of each
};

/// Cuts a path that is `radii` long, in radii of the foot.
inline EvenSubSteps cut_evenly(const Vec3& path, float radii) {
  if (radii <= 1) return {1, path};
  const float count = std::ceil(radii);
  return {static_cast<int>(count), path * (1 / count)};
}

/// Stores the velocity of a step that will end at `end`, and answers the distance.
inline float report_velocity(Body& body, const Position& end, float quantum) {
  const Vec3 covered = offset(body.position(), end);
  body.reported_velocity = covered * (1 / quantum);
  return length(covered);
}

/// Runs a sweep among `nearby`, which holds at least every body within its reach. `extent` is the
/// mover's. False if it fails; otherwise the transition holds what to commit.
bool sweep(Transition& t, const Pose& wanted, std::span<const Body* const> nearby, float extent,
           Scratch& scratch);

/// The same, finding the obstacles itself. Not for use while other objects are moving.
bool sweep(Transition& t, const Pose& wanted, const ObjectLookup& others, float extent,
           Scratch& scratch);

}  // namespace cellstep::physics

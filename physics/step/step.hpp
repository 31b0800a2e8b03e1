// One object's update, cut where the tick's phases cut it: docs/rules/tick.md, "One step".
// A tick runs each of steer, move, watch and manage for every object before the next.
#pragma once

#include <span>

#include "collision/sweep.hpp"
#include "state/context.hpp"

namespace cellstep::physics {

/// Whether an object takes part in `steer` and `move`. A sleeper does, to stop being ethereal.
inline bool takes_step(const Body& body) {
  return body.is(State::awake) || (body.is(State::wants_solid) && body.is_resident());
}

/// The first half of `steer`: the offset of the gait or the animation, as the position managers
/// leave it. Fast twins: `find_gait_offsets`, `Walkers::play_sequences` and `find_sticky_offsets`.
Offset steer_offset(Object& object, const RuleContext& context);

/// The second half: finishes a wanted pose that has the offset composed into it.
void finish_steering(Object& object, Pose& wanted, const RuleContext& context);

/// The pose that the object wants. Of others, it reads only the pose of a sticky target.
/// Fast twin: `Walkers::steer`.
Pose steer(Object& object, const RuleContext& context);

/// The radius about its origin within which `move` can put any part of the object, or test one.
/// Fast twin: `find_wanted_poses`.
float reach_of(const Body& body, const Pose& wanted);

/// The same above and below its origin in a sealed room, for a step of this length or a usual one.
float vertical_reach_of(const Body& body, float length, bool from_walkable);
/// Whether its sweep would begin on walkable ground.
bool starts_on_walkable(const Body& body);

/// Sweeps towards `wanted` and commits. `nearby` holds at least every body within reach. It writes
/// only its own object, and answers the distance covered.
/// Fast twins: `find_landings` with `walk_open_ground`; `walk_in_room`; `CrowdWalk`; and for a turn
/// on the spot, the turners of `Walkers::steer`.
float move(Object& object, const Pose& wanted, std::span<const Body* const> nearby,
           const RuleContext& context);

/// Detection, and then targeting. The object must be awake, as for `manage`.
void watch(Object& object, const RuleContext& context);

/// The earliest step clock at which `watch` may have something to do.
double next_watch(const Object& object);

/// MoveTo, animation and the position managers. True if interpolation now wants a blip.
/// Fast twin: `filter_for_manage`, which says when this would change nothing.
bool manage(Object& object, const RuleContext& context);

/// Whether `steer`, `move` and `manage` would all change nothing, until the next command.
/// Fast twin: `CacheFlag::may_idle`, in `filter_for_manage`.
bool is_idle(const Object& object);

}  // namespace cellstep::physics

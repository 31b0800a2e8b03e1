// The only writes of an object's cell and shadows. The store renews its index after each.
#pragma once

#include "space/cell_list.hpp"
#include "state/context.hpp"

namespace cellstep::physics {

/// Retail's flags for entering the world, as an object that a sweep lost does too.
inline constexpr PlacementFlags entering_world{PlacementFlag::placement, PlacementFlag::slide};

/// Stores a pose in a resident cell.
void move_into_cell(Object& object, const Pose& pose, const RuleContext& context);

void replace_shadows(Body& body, const CellList& cells);

/// Derives the shadows from the shape, where no sweep supplies them.
void recalculate_shadows(Body& body, const WorldGeometry& geometry);

/// A static, frozen or cell-less object stays asleep.
inline void wake(Body& body) {
  if (body.is_static() || body.is(Flag::frozen) || !body.is_resident()) return;
  body.states.set(State::awake);
  body.states.clear(State::dozing);
}

inline void fall_asleep(Object& object) {
  object.states = object.states - States{State::awake, State::dozing, State::follows_claims};
  // A pause is no stall, so the move is measured afresh when it goes on.
  if (object.agent != nullptr && object.agent->move.is_running()) object.agent->move.nearer_at = 0;
}

}  // namespace cellstep::physics

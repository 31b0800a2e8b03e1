// Holding an object at a target's edge: docs/rules/position-managers.md.
#pragma once

#include "state/context.hpp"
#include "state/offset.hpp"

namespace cellstep::physics {

/// Sticks to an object or, if it has one, to its parent. An unknown id is ignored.
void stick_to(Object& object, ObjectId target, const RuleContext& context);
/// Sticks to exactly this object, as MoveTo does on arrival. The object needs an agent.
void stick_to(Object& object, Handle target, float target_radius, const RuleContext& context);
void unstick(Object& object, const RuleContext& context);

void update_sticky(Object& object, ObjectId target, const Update& update,
                   const RuleContext& context);

/// What a stick that is in effect follows. Without one, it goes by its last update.
const Body* live_sticky_target(Agent& agent, const RuleContext& context);

/// Replaces the offset, for a stick that is in effect.
/// Fast twin: `find_sticky_offsets`.
void apply_sticky(Object& object, Offset& offset, const RuleContext& context);

void check_sticky_deadline(Object& object, const RuleContext& context);

}  // namespace cellstep::physics

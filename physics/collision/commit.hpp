// Storing the result of a sweep or placement: docs/rules/collision.md, section 9.
#pragma once

#include "collision/transition.hpp"

namespace cellstep::physics {

/// What a commit does with the shadows, given the cell list that was built last.
inline ShadowAction shadow_action_of(const Shape& shape, const CellList& cells) {
  if (!shape.mesh.empty()) return ShadowAction::recalculate;
  return cells.empty() ? ShadowAction::preserve : ShadowAction::replace;
}

/// Commits an accepted pose that has a cell. True if a new collision was reported.
bool commit(Object& object, const Pose& pose, const CollisionInfo& found, const CellList& cells,
            const RuleContext& context);

/// Commits a successful sweep, which may lose the object.
void commit_sweep(Object& object, const Transition& t, const RuleContext& context);

/// Reports and bounces. `before` holds the object's states from before the commit.
bool handle_collisions(Object& object, const CollisionInfo& found, States before,
                       const RuleContext& context);

/// Stores a contact plane or its absence, and tells the gait of any change of ground.
void set_contact(Object& object, const std::optional<Contact>& contact, const RuleContext& context);

void set_on_walkable(Object& object, bool on_walkable, const RuleContext& context);

void set_sliding_normal(Body& body, const std::optional<Vec3>& normal);

}  // namespace cellstep::physics

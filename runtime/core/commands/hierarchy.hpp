// Parents, children and the end of an object's life: the changes that span several objects.
#pragma once

#include "core/state/scene.hpp"

namespace cellstep::detail {

/// An error if attaching would make a family deeper than the limit.
physics::Fault check_family_depth(const Scene& scene, const Object& child, const Object& parent);

Refusal attach(Scene& scene, Object& child, const physics::Attachment& attachment,
               const physics::RuleContext& context);

/// Ends an attachment, if there is one. A child that has not been placed is left outside the world.
void detach(Scene& scene, Object& child, const physics::RuleContext& context);

void despawn(Scene& scene, Slot slot, bool expired, const physics::RuleContext& context);

/// Frees an object that never entered the world.
void discard(Scene& scene, Slot slot, const physics::RuleContext& context);

}  // namespace cellstep::detail

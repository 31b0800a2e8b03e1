// The few serial parts of a step.
#pragma once

#include "core/state/scene.hpp"

namespace cellstep::detail {

/// While the world has a viewer, wakes exactly the objects near it.
void apply_viewer_gate(Scene& scene);

/// For when much time has passed without a step. A motion cache's stamp holds only while steps look
/// at it.
void invalidate_caches(Scene& scene);

/// Places an object whose interpolation has given up, if it still wants that.
void blip(Scene& scene, Slot slot, const physics::RuleContext& context);

/// Reports the objects that have been lost for long, and despawns those whose lifetime is over.
void run_timers(Scene& scene, double now);

/// Lets a perched object fall if what held it up has gone.
void check_footing(Scene& scene, Slot slot);
/// The same for those whose turn it is in this tick, by id.
void check_footings(Scene& scene);

}  // namespace cellstep::detail

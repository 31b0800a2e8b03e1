// The two steps that each observer takes in a tick.
#pragma once

#include "core/state/scene.hpp"

namespace cellstep::detail {

/// in_view.cpp: fills `scratch.in_view`. False if the observer's room has no PVS yet.
bool list_in_view(const Scene& scene, const Body& observer, float range,
                  VisibilityScratch& scratch);

/// known_objects.cpp: brings an observer's memory into line with `scratch.in_view`, and reports
/// that.
void update_known_objects(const Scene& scene, Object& observer, ObserverCache& cache,
                          const DespawnFilter& despawned, double now, VisibilityScratch& scratch);

}  // namespace cellstep::detail

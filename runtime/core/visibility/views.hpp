// The two steps that each observer takes in a tick.
#pragma once

#include "core/state/scene.hpp"

namespace cellstep::detail {

/// look.cpp: fills `spotter.in_view`. False if the observer's room has no vista yet.
bool look(const Scene& scene, const Body& observer, float range, Spotter& spotter);

/// remember.cpp: brings an observer's memory into line with `spotter.in_view`, and reports that.
void remember(const Scene& scene, Object& observer, Lookout& lookout, const Departures& departures,
              double now, Spotter& spotter);

}  // namespace cellstep::detail

// Making an object's `Cruise`.
//
// A command or an update makes the object forget it. It is charted again after `manage`, or else
// before `steer`. A sweep that does more than coast renews the part that a sweep can change.
#pragma once

#include "object/object.hpp"

namespace cellstep::physics {

Stamp stamp_of(double time);

/// The whole cruise, but for what `chart_stance` takes to be its shadows.
void chart(Object& object, double now);

/// After a sweep from the cell `from`. `shadows` describes the shadows, if the caller knows them.
void chart_stance(Object& object, CellId from, double now, Traits shadows = {});

}  // namespace cellstep::physics

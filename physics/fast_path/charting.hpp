// Making an object's `Cruise`.
//
// A command or an update makes the object forget it. It is charted again after `manage`, or else
// before `steer`. A sweep that does more than coast renews the part that a sweep can change.
#pragma once

#include "state/object.hpp"

namespace cellstep::physics {

Stamp stamp_of(double time);

/// The whole cruise. It keeps what it knows of shadows beyond the object's own cell.
void chart(Object& object, double now);

/// After a sweep from the cell `from`. `shadows` describes the shadows, if the caller knows them.
void chart_stance(Object& object, CellId from, double now, Traits shadows = {});

}  // namespace cellstep::physics

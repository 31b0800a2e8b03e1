// Headings and orientations: docs/rules/space.md. Headings are degrees clockwise from north.
#pragma once

#include "math/functions.hpp"
#include "math/vector.hpp"

namespace cellstep::physics {

#include "math/rotation.inl"

/// The heading of a direction, from 0 up to 360.
float bearing_of(const Vec3& direction);

/// A difference of headings, from 0 up to 360.
float wrap(float degrees);

/// Any angle as a heading, from 0 up to 360.
float as_heading(float degrees);

/// A turn about +Z, clockwise seen from above.
Quat clockwise(double radians);

/// The same, not normalized, and quick for the small turn of one step. Under epsilon it is no turn.
CELLSTEP_INLINE Quat step_clockwise(float radians) {
  return abs(radians) > largest_small_turn ? clockwise(radians) : small_turn(radians);
}

/// A turn about `axis` by its length in radians.
Quat turn_about(const Vec3& axis);

/// The orientation without roll whose forward axis is the unit vector `direction`. A vertical one
/// takes `heading_if_vertical`.
Quat facing(const Vec3& direction, float heading_if_vertical = 0);

/// `fraction` of the way from one orientation to another, along the shorter arc.
Quat slerp(const Quat& from, const Quat& to, float fraction);

}  // namespace cellstep::physics

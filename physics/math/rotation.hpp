// Headings and orientations: docs/rules/space.md. Headings are degrees clockwise from north.
#pragma once

#include "math/vector.hpp"

namespace cellstep::physics {

CELLSTEP_INLINE Vec3 forward_of(const Quat& q) {
  return {2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z),
          2 * (q.y * q.z + q.w * q.x)};
}

inline bool is_upright(const Quat& q) { return is_zero({q.x, q.y, 0}); }

/// The horizontal part of a direction, or north if that is tiny.
CELLSTEP_INLINE Vec3 course_of(const Vec3& direction) {
  const Vec3 level = horizontal(direction);
  return is_tiny(level) ? Vec3{0, 1, 0} : level;
}

/// The heading of a direction, from 0 up to 360.
float bearing_of(const Vec3& direction);

/// The same to within `rough_bearing_error` degrees, from 0 to 360, for a fraction of the work.
inline constexpr float rough_bearing_error = 1;
CELLSTEP_INLINE float rough_bearing_of(const Vec3& direction) {
  const Vec3 course = course_of(direction);
  const float east = magnitude(course.x);
  const float north = magnitude(course.y);
  const float tangent = (east - north) / (east + north);  // of the angle from north-east
  const float quadrant = 45 + tangent * (56.25F - 11.25F * tangent * tangent);
  const float half = 90 - std::copysign(90 - quadrant, course.y);
  return 180 - std::copysign(180 - half, course.x);
}

/// A difference of headings, from 0 up to 360.
float wrap(float degrees);

/// Any angle as a heading, from 0 up to 360.
float as_heading(float degrees);

/// A turn about +Z, clockwise seen from above.
Quat clockwise(double radians);

/// The same, not normalized, and quick for the small turn of one step. Under epsilon it is no turn.
CELLSTEP_INLINE Quat step_clockwise(float radians) {
  if (magnitude(radians) > 0.5F) [[unlikely]] {
    return clockwise(radians);
  }
  const float half = radians * (0.5F * static_cast<float>(magnitude(radians) >= epsilon));
  const float x = half * half;
  const float series = (1.0F / 3 + x * (2.0F / 15)) + x * x * (17.0F / 315 + x * (62.0F / 2835));
  return {1, 0, 0, -(half + half * x * series)};  // the tangent of half the angle
}

/// The turn about +Z that takes one horizontal direction to another; not normalized.
Quat turn_between(const Vec3& from, const Vec3& to);

/// A turn about `axis` by its length in radians.
Quat turn_about(const Vec3& axis);

/// The orientation without roll whose forward axis is the unit vector `direction`. A vertical one
/// takes `heading_if_vertical`.
Quat facing(const Vec3& direction, float heading_if_vertical = 0);

/// `fraction` of the way from one orientation to another, along the shorter arc.
Quat blend(const Quat& from, const Quat& to, float fraction);

}  // namespace cellstep::physics

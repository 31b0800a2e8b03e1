#include "math/rotation.hpp"

#include "math/functions.hpp"

namespace cellstep {

Quat upright(float heading) {
  if (!std::isfinite(heading)) return {heading, 0, 0, heading};  // for the world to refuse
  return physics::clockwise(std::fmod(heading, 720.0F) * physics::radians_per_degree);
}

float heading_of(const Quat& rotation) {
  const Vec3 forward = physics::forward_of(rotation);
  return physics::is_finite(forward) ? physics::bearing_of(forward) : NAN;
}

namespace physics {

float bearing_of(const Vec3& direction) {
  const Vec3 course = course_of(direction);
  const double degrees = arctangent(course.x, course.y) * (180 / pi);
  const auto heading = static_cast<float>(degrees + (180 - std::copysign(180.0, degrees)));
  return heading < 360 ? heading : 0;
}

float wrap(float degrees) {
  if (std::fabs(degrees) < epsilon) return 0;
  return degrees < 0 ? degrees + 360 : degrees;
}

float as_heading(float degrees) {
  const float heading = wrap(std::fmod(degrees, 360.0F));
  return heading < 360 ? heading : 0;
}

CELLSTEP_OUT_OF_LINE Quat clockwise(double radians) {
  const auto [sine, cosine] = sine_cosine(radians / 2);
  return {static_cast<float>(cosine), 0, 0, static_cast<float>(-sine)};
}

Quat turn_about(const Vec3& axis) {
  const float angle = length(axis);
  const auto [sine, cosine] = sine_cosine(angle / 2.0);
  const Vec3 part = axis * static_cast<float>(sine / angle);
  return {static_cast<float>(cosine), part.x, part.y, part.z};
}

Quat facing(const Vec3& direction, float heading_if_vertical) {
  const bool vertical = is_tiny(horizontal(direction));
  const auto [sine, cosine] =
      sine_cosine(arctangent(direction.z, sqrt(horizontal_squared(direction))) / 2);
  const Quat pitch{static_cast<float>(cosine), static_cast<float>(sine), 0, 0};
  return normalized(upright(vertical ? heading_if_vertical : bearing_of(direction)) * pitch);
}

CELLSTEP_OUT_OF_LINE Quat slerp(const Quat& from, const Quat& to, float fraction) {
  const double cosine = std::fabs(dot(from, to));
  double from_weight = 1.0 - fraction;
  double to_weight = fraction;
  if (1 - cosine > epsilon) {
    const double sine = std::sqrt(1 - cosine * cosine);
    const double angle = arctangent(sine, cosine);
    from_weight = sine_cosine(from_weight * angle).sine / sine;
    to_weight = sine_cosine(to_weight * angle).sine / sine;
  }
  const auto a = static_cast<float>(from_weight);
  const auto b = static_cast<float>(dot(from, to) < 0 ? -to_weight : to_weight);
  return normalized(
      {from.w * a + to.w * b, from.x * a + to.x * b, from.y * a + to.y * b, from.z * a + to.z * b});
}

}  // namespace physics
}  // namespace cellstep

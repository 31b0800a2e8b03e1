#include "camera/controls.hpp"

#include "math/functions.hpp"
#include "math/rotation.hpp"

namespace cellstep::physics {
namespace {

constexpr double notch_angle = 8 * radians_per_degree;
constexpr float notch_zoom = 0.2F;

/// Adds to the elevation, short of either pole. An offset on a pole leaves it backwards.
std::optional<Vec3> elevated(const Vec3& offset, double radians) {
  const float level = sqrt(horizontal_squared(offset));
  const double elevation = arctangent(offset.z, level) + radians;
  if (!(std::fabs(elevation) < pi / 2)) return std::nullopt;
  const Vec3 bearing = level > 0 ? horizontal(offset) * (1 / level) : Vec3{0, -1, 0};
  const auto [sine, cosine] = sine_cosine(elevation);
  return (bearing * static_cast<float>(cosine) + up * static_cast<float>(sine)) * length(offset);
}

std::optional<Vec3> lowered(const Vec3& offset, double radians) {
  constexpr float nearest_below = 1.2F;  // m, seen from above
  const std::optional<Vec3> next = elevated(offset, -radians);
  if (next && next->z < 0 && sqrt(horizontal_squared(*next)) < nearest_below) return std::nullopt;
  return next;
}

std::optional<Vec3> brought_closer(const Vec3& offset, float factor) {
  constexpr float shortest = 0.5F;  // m
  return length(offset) * factor < shortest ? std::nullopt : std::optional(offset * factor);
}

std::optional<Vec3> taken_farther(const Vec3& offset, float factor) {
  constexpr float widest = 10;  // m
  constexpr float highest = 450;
  const Vec3 next = offset * factor;
  if (largest_component(horizontal(next)) > widest || abs(next.z) > highest) {
    return std::nullopt;
  }
  return next;
}

}  // namespace

std::optional<Vec3> adjusted_offset(const Vec3& offset, CameraInput input, float notches) {
  if (offset == first_person_offset) {
    constexpr Vec3 over_the_shoulder{0, -0.6F, 0.5F};
    return input == CameraInput::farther ? std::optional(over_the_shoulder) : std::nullopt;
  }
  switch (input) {
    case CameraInput::orbit: return rotate(clockwise(-notch_angle * notches), offset);
    case CameraInput::raise: return elevated(offset, notch_angle * notches);
    case CameraInput::lower: return lowered(offset, notch_angle * notches);
    case CameraInput::closer: return brought_closer(offset, 1 - notch_zoom * notches);
    case CameraInput::farther: break;
  }
  return taken_farther(offset, 1 + notch_zoom * notches);
}

}  // namespace cellstep::physics

#pragma once

#include <cstdint>

#include "state/body.hpp"

namespace cellstep::physics {

/// What an intent's sweep comes to, if no body is in the way. Each promises more than the last.
enum class Route : std::uint8_t {
  unknown,        ///< it takes the general sweep
  open_ground,    ///< it ends at the landing
  same_triangle,  ///< and its contact plane, cell and shadows all stay as they are
  coasting,       ///< and so does all but its pose and its reported velocity
};

/// What steering hands to the sweep.
struct Intent {
  static constexpr int shadows_shift = 8;
  static constexpr int route_shift = 16;

  Vec3 origin;  ///< wanted, as is the rotation
  std::uint32_t footing = 0;
  Vec3 landing;
  Quat rotation;

  /// Of its landblock's terrain, under `landing`.
  [[nodiscard]] int triangle() const { return static_cast<std::uint8_t>(footing); }
  [[nodiscard]] Traits shadows() const {
    return Traits::from_bits(footing >> shadows_shift & shadow_traits.bits());
  }
  [[nodiscard]] Route route() const { return static_cast<Route>(footing >> route_shift); }
};

}  // namespace cellstep::physics

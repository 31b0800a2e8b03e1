#pragma once

#include <cstdint>

#include "state/body.hpp"

namespace cellstep::physics {

/// What an intent's sweep comes to, if no body is in the way. Each promises more than the last.
enum class FastPath : std::uint8_t {
  none,           ///< it takes the general sweep
  open_ground,    ///< it ends at the landing
  same_triangle,  ///< and its contact plane, cell and shadows all stay as they are
  pose_only,      ///< and so does all but its pose and its reported velocity
};

/// What steering hands to the sweep.
struct Intent {
  static constexpr int shadows_shift = 8;
  static constexpr int fast_path_shift = 16;

  Vec3 origin;  ///< wanted, as is the rotation
  std::uint32_t packed = 0;
  Vec3 landing;
  Quat rotation;

  /// Of its landblock's terrain, under `landing`.
  [[nodiscard]] int triangle() const { return static_cast<std::uint8_t>(packed); }
  [[nodiscard]] CacheFlags shadows() const {
    return CacheFlags::from_bits(packed >> shadows_shift & shadow_flags.bits());
  }
  [[nodiscard]] FastPath fast_path() const {
    return static_cast<FastPath>(packed >> fast_path_shift);
  }
};

}  // namespace cellstep::physics

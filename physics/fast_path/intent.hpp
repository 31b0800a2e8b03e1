#pragma once

#include <cstdint>

#include "state/body.hpp"

namespace cellstep::physics {

/// How much of a sweep's result steering already knows, provided that no body is in the way.
enum class FastPath : std::uint8_t {
  none,         ///< nothing: it needs a sweep
  open_ground,  ///< it ends on the terrain, at `Intent::landing`
  same_floor,   ///< it ends there or in its plot, and keeps its contact plane, cell and shadows
  pose_only,    ///< it also has no latch to clear and no touch to end
};

/// What steering hands to the sweep.
struct Intent {
  static constexpr int place_shift = 8;
  static constexpr int fast_path_shift = 16;

  Vec3 origin;               ///< wanted, as is the rotation
  std::uint32_t packed = 0;  ///< the three values below
  Vec3 landing;
  Quat rotation;

  /// Of its landblock's terrain, under `landing`.
  [[nodiscard]] int triangle() const { return static_cast<std::uint8_t>(packed); }
  [[nodiscard]] CacheFlags place() const {
    return CacheFlags::from_bits(packed >> place_shift & place_flags.bits());
  }
  [[nodiscard]] Pose wanted_from(const Pose& pose) const { return {pose.cell, origin, rotation}; }
  [[nodiscard]] FastPath fast_path() const {
    return static_cast<FastPath>(packed >> fast_path_shift);
  }
};

}  // namespace cellstep::physics

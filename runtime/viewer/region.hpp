#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "viewer/page.hpp"

namespace cellstep::viewer {

inline constexpr double landblock_metres = 192;

/// Metres from the map's south-west corner.
struct MapPoint {
  double x = 0;
  double y = 0;

  static MapPoint of(const Position& position) {
    return {(position.cell >> 24U) * landblock_metres + position.origin.x,
            (position.cell >> 16U & 0xFFU) * landblock_metres + position.origin.y};
  }
  /// The distance along the worse axis.
  [[nodiscard]] double apart_from(const MapPoint& other) const {
    return std::max(std::abs(x - other.x), std::abs(y - other.y));
  }
};

/// An object that is out of the world has no place, whatever its pose holds.
[[nodiscard]] inline bool is_on_map(const ObjectState& object) {
  return object.presence != Presence::outside && object.pose.cell != 0;
}

/// A square of the map.
struct Region {
  MapPoint middle;
  double radius = 0;
  LandblockId landblock = 0;  ///< the one that it was chosen by

  [[nodiscard]] bool holds(const Position& position) const {
    return MapPoint::of(position).apart_from(middle) <= radius;
  }
};

/// The region for a world as it is now, or none if all of it can be kept. Throws `Failure`.
[[nodiscard]] std::optional<Region> choose_region(const World& world, const RegionChoice& choice);

}  // namespace cellstep::viewer

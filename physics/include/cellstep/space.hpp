// Places and orientations. Units are metres, seconds and degrees; +X is east, +Y north, +Z up.
#pragma once

#include <cstdint>

#include "cellstep/export.hpp"

namespace cellstep {

/// A point or a direction.
struct Vec3 {
  float x = 0, y = 0, z = 0;
  friend bool operator==(const Vec3&, const Vec3&) = default;
};

/// An orientation. The world normalizes what it is given.
struct Quat {
  float w = 1, x = 0, y = 0, z = 0;
  friend bool operator==(const Quat&, const Quat&) = default;
};

/// The points p for which normal·p + d = 0.
struct Plane {
  Vec3 normal{};
  float d = 0;
  friend bool operator==(const Plane&, const Plane&) = default;
};

/// A square of 192 m, `0xXXYY` for column XX and row YY of the map, each from 0 to 254.
using LandblockId = std::uint16_t;

/// A landblock in the high 16 bits, and in the low ones an outdoor cell (1 to 0x40) or an indoor
/// cell (0x100 to 0xFFFD). As an input, low bits of 0 mean the outdoor cell under the origin.
using CellId = std::uint32_t;

/// A point, measured from the south-west corner of its cell's landblock.
struct Position {
  CellId cell = 0;
  Vec3 origin{};
  friend bool operator==(const Position&, const Position&) = default;
};

/// A position and an orientation. An object's own axes are +X right, +Y forward and +Z up.
struct Pose {
  CellId cell = 0;
  Vec3 origin{};
  Quat rotation{};

  /// The pose without its orientation.
  [[nodiscard]] Position position() const { return {cell, origin}; }
  friend bool operator==(const Pose&, const Pose&) = default;
};

/// The upright orientation with a heading, in degrees clockwise from north.
[[nodiscard]] CELLSTEP_API Quat upright(float heading);

/// The heading of an orientation's forward axis, from 0 up to 360.
[[nodiscard]] CELLSTEP_API float heading_of(const Quat& rotation);

/// The vector from one position to another, across landblocks.
[[nodiscard]] CELLSTEP_API Vec3 offset_between(const Position& from, const Position& to);

}  // namespace cellstep

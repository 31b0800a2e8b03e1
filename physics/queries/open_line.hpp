// Early outs for points and lines over open terrain. Each gives the plain rule's answer, or else
// leaves the case to that rule.
#pragma once

#include <optional>

#include "queries/cast.hpp"

namespace cellstep::physics {

/// The bits of `locate_above_ground`, without a cell list for a point well inside an open cell.
std::optional<Position> locate_quickly(const WorldGeometry& geometry, const Position& point);

/// Whether a line of sight is so short that it has arrived wherever it stops.
inline bool is_speck(const Vec3& path) {
  return dot(path, path) < sight_tolerance * sight_tolerance / 4;
}

/// Whether a line may touch something that is within `extent` of `center`, seen from above.
inline bool passes_near(const Position& from, const Vec3& path, const Position& center,
                        float extent) {
  constexpr float slack = 0.125F;  // m; a polygon's tolerance grows with its mesh's scale
  const Vec3 point = offset(from, center);
  const float along = dot(horizontal(point), path) / max(horizontal_squared(path), 1e-12F);
  return horizontal_squared(point - path * std::clamp(along, 0.0F, 1.0F)) <=
         (extent + slack) * (extent + slack);
}

/// True only if a ray from a located point stays in published outdoor cells, and surely meets no
/// terrain, building, or static that would stop `caster`. Of a speck, only the cells count.
bool is_open_line(const WorldGeometry& geometry, const Caster& caster, const Position& from,
                  const Vec3& path);

}  // namespace cellstep::physics

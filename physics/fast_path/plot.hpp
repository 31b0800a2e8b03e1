// Where an indoor walker needs no geometry: docs/fast-paths.md, "Plots".
#pragma once

#include <optional>

#include "space/world_geometry.hpp"
#include "state/object.hpp"

namespace cellstep::physics {

/// A rectangle of origins, for one walker. While it stands on its floor with its origin in there,
/// it can meet nothing of the geometry but that floor, and its cell list is its own cell.
struct Plot {
  float west = 0;
  float south = 0;
  float east = 0;
  float north = 0;

  [[nodiscard]] bool holds(const Vec3& origin) const {
    return origin.x > west && origin.x < east && origin.y > south && origin.y < north;
  }
};

/// A plot around a point, if that is over the floor on which an indoor walker stands. The walker
/// must pass `walks_plainly`. The plot holds while it is upright, until its shape, its scale, its
/// floor or its landblock changes.
std::optional<Plot> find_plot(const Object& walker, const Vec3& point,
                              const WorldGeometry& geometry);

/// Whether a plot that was found earlier still suits its walker. It is a check for debug builds.
bool plot_holds(const Object& walker, const Plot& plot, const WorldGeometry& geometry);

}  // namespace cellstep::physics

// Where an indoor walker needs no geometry: docs/fast-paths.md, "Plots".
#pragma once

#include <optional>

#include "space/world_geometry.hpp"
#include "state/object.hpp"

namespace cellstep::physics {

/// A rectangle of origins, for one walker. While it stands on its floor with its origin in there,
/// it can meet nothing of the geometry but that floor, and its cell and its cell list stay the
/// same. The plot holds while the walker is upright, until its shape, its scale, its floor or its
/// landblock changes.
struct Plot {
  float west = 0;
  float south = 0;
  float east = 0;
  float north = 0;
  CellId beyond = 0;  ///< the second cell of its list, if it stands in a portal

  [[nodiscard]] bool holds(const Vec3& origin) const {
    return origin.x > west && origin.x < east && origin.y > south && origin.y < north;
  }
};

/// The walker must be indoors, and pass `walks_plainly`.
bool can_have_plot(const Object& walker);

/// A plot around a point that is well inside the walker's room, over the floor on which it stands.
std::optional<Plot> find_plot_in_prism(const Object& walker, const Vec3& point,
                                       const WorldGeometry& geometry);

struct PlotOnFloor {
  Plot plot;
  Plane floor;
};

/// A small one for a walker on a level floor, which may be close to a wall or in a portal. `own` is
/// the cell that holds the point, and `beyond` the other one that the walker reaches there, or 0.
std::optional<PlotOnFloor> find_plot_by_polygons(const Object& walker, const Vec3& point,
                                                 CellId own, CellId beyond,
                                                 const WorldGeometry& geometry);

/// Whether a walker that had a plot is still in it after a general sweep from that floor and cell.
bool is_still_in(const Plot& plot, const Object& walker, const Contact& before);

/// Whether a plot that was found earlier still suits its walker. It is a check for debug builds.
bool plot_holds(const Object& walker, const Plot& plot, const WorldGeometry& geometry);

}  // namespace cellstep::physics

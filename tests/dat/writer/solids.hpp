// Made-up meshes and rooms, with the BSP trees that the files store.
#pragma once

#include "dat/portal_records.hpp"

namespace cellstep::dat::writer {

using Outline = std::vector<Vec3>;  ///< a face's corners, counter-clockwise from its front
using Outlines = std::vector<Outline>;

/// A closed, upright solid about the z axis that narrows to `top_radius`.
Outlines frustum(int sides, float radius, float top_radius, float height);

GfxObj gfx_obj_of(const Outlines& faces);

/// A room that fits a square of 10 m about its origin. Its doorways are 3 m by 3 m, in the middle
/// of the square's sides, so any two rooms join. The way from its centre to each of them is clear.
struct RoomPlan {
  unsigned doors = 1;    ///< a bit each for north, east, south and west
  float half_width = 5;  ///< from the centre to each wall that has no doorway; at least 2
  float height = 4;
  float chamfer = 0;  ///< of its corners; less than `half_width` - 1.5
  int pillars = 0;    ///< up to 4, in a room of full width
  bool dado = false;  ///< walls are in two bands
  float rise = 0;     ///< from its south side to its north side
};

inline constexpr float room_side = 10;

/// Its portals are the drawn polygons 0 to 3, by side, and face in.
Environment::Shape room_shape_of(const RoomPlan& plan);

/// The outside of a room of full width, with a roof and with holes for its doorways.
Outlines house_shell(const RoomPlan& plan);

}  // namespace cellstep::dat::writer

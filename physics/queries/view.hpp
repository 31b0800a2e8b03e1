// What an observer can see: docs/queries.md. This is the plain rule.
#pragma once

#include <algorithm>
#include <span>

#include "space/world_geometry.hpp"
#include "state/body.hpp"

namespace cellstep::physics {

/// The view of a resident observer.
struct View {
  Position from;
  float range = 0;
  std::span<const CellId> rooms;  ///< indoors, its own cell and that cell's visible list, ascending

  [[nodiscard]] bool holds(const Body& body, const WorldGeometry& geometry) const {
    if (body.is(Flag::hidden)) return false;
    return std::binary_search(rooms.begin(), rooms.end(), body.pose.cell) ||
           sees_under_sky(body.position(), geometry);
  }

  [[nodiscard]] bool sees_under_sky(const Position& point, const WorldGeometry& geometry) const {
    return horizontal_squared(offset(from, point)) <= range * range &&
           geometry.is_under_sky(from.cell) && geometry.is_under_sky(point.cell);
  }
};

}  // namespace cellstep::physics

// Vertices, polygons and BSP trees as they are stored: docs/rules/data-files.md, section 4.
#pragma once

#include <map>

#include "dat/cursor.hpp"

namespace cellstep::dat {

/// By id.
using StoredVertices = std::map<std::uint16_t, Vec3>;
/// By id. Each is a list of vertex ids.
using StoredPolygons = std::map<std::uint16_t, std::vector<std::uint16_t>>;

enum class TreeKind : std::uint8_t { cell, physics, drawing };

struct StoredTree {
  /// The inner nodes, root first. A missing child is an empty leaf.
  std::vector<BspNode> nodes{};
  /// What a physics tree's leaves name, in the order stored and with repeats.
  std::vector<std::uint16_t> polygon_ids{};
  Sphere bounds{};  ///< of the root
};

StoredVertices read_vertices(Cursor& in);
StoredPolygons read_polygons(Cursor& in, std::size_t count);
StoredTree read_tree(Cursor& in, TreeKind kind);

}  // namespace cellstep::dat

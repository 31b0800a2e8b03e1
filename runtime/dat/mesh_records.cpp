#include "dat/mesh_records.hpp"

#include "cellstep/limits.hpp"

namespace cellstep::dat {
namespace {

constexpr std::uint32_t leaf_tag = 0x4C454146;    // LEAF
constexpr std::uint32_t portal_tag = 0x504F5254;  // PORT

/// An inner node whose children are still being read.
struct OpenNode {
  std::size_t index = 0;
  bool is_portal = false;
  bool wants_front = false;
  bool wants_back = false;
};

OpenNode open_node(std::size_t index, std::uint32_t tag) {
  switch (tag) {
    case portal_tag: return {index, true, true, true};
    case 0x42506E6E:                                      // BPnn
    case 0x4250496E: return {index, false, true, false};  // BPIn
    case 0x4270494E:                                      // BpIN
    case 0x42706E4E: return {index, false, false, true};  // BpnN
    case 0x4250494E:                                      // BPIN
    case 0x42506E4E: return {index, false, true, true};   // BPnN
    default: return {index};
  }
}

std::int32_t read_leaf(Cursor& in, TreeKind kind, StoredTree& tree) {
  in.skip(4);
  if (kind != TreeKind::physics) return BspNode::empty;
  const bool solid = in.u32() != 0;
  tree.bounds = in.read<Sphere>();
  const std::size_t count = in.count(2);
  for (std::size_t k = 0; k < count; ++k) tree.polygon_ids.push_back(in.u16());
  return solid && count > 0 ? BspNode::solid : BspNode::empty;
}

/// Reads what follows a node's children. The root's sphere comes last, so it is the one that stays.
void close_node(Cursor& in, TreeKind kind, const OpenNode& node, StoredTree& tree) {
  if (kind == TreeKind::cell) return;
  tree.bounds = in.read<Sphere>();
  if (kind == TreeKind::physics) return;
  const std::uint32_t polygons = in.u32();
  if (node.is_portal) in.skip_list(4);
  in.skip_array(polygons, 2);
}

}  // namespace

StoredVertices read_vertices(Cursor& in) {
  if (const std::uint32_t type = in.u32(); type != 1) {
    refuse("its vertices are of the unknown type " + std::to_string(type));
  }
  StoredVertices vertices;
  for (std::size_t left = in.count(28); left > 0; --left) {
    const std::uint16_t id = in.u16();
    const std::uint16_t texture_coordinates = in.u16();
    vertices.emplace_hint(vertices.end(), id, in.read<Vec3>());
    in.skip(sizeof(Vec3));
    in.skip_array(texture_coordinates, 8);
  }
  return vertices;
}

StoredPolygons read_polygons(Cursor& in, std::size_t count) {
  StoredPolygons polygons;
  for (std::size_t left = in.bounded(count, 12); left > 0; --left) {
    const std::uint16_t id = in.u16();
    const std::uint8_t corners = in.u8();
    const std::uint8_t stipple = in.u8();
    const std::uint32_t sides = in.u32();
    in.skip(4);  // surfaces
    polygons.emplace_hint(polygons.end(), id, in.array<std::uint16_t>(corners));
    if ((stipple & 4U) == 0) in.skip(corners);
    if (sides == 2 && (stipple & 8U) == 0) in.skip(corners);
  }
  return polygons;
}

StoredTree read_tree(Cursor& in, TreeKind kind) {
  StoredTree tree;
  std::vector<OpenNode> path;
  do {
    const std::uint32_t tag = in.u32();
    if (tag == portal_tag && kind != TreeKind::drawing) {
      refuse("a tree that is not for drawing has a portal node");
    }
    const std::int32_t child =
        tag == leaf_tag ? read_leaf(in, kind, tree) : static_cast<std::int32_t>(tree.nodes.size());
    if (!path.empty()) {
      OpenNode& parent = path.back();
      BspNode& node = tree.nodes[parent.index];
      (parent.wants_front ? node.front : node.back) = child;
      (parent.wants_front ? parent.wants_front : parent.wants_back) = false;
    } else if (tag == leaf_tag && kind == TreeKind::physics) {
      tree.nodes.push_back({{}, child, child});  // a MeshDef's root cannot be a leaf
    }
    if (tag != leaf_tag) {
      path.push_back(open_node(tree.nodes.size(), tag));
      tree.nodes.push_back({in.read<Plane>()});
      refuse_if(physics::check_count("levels of a tree", path.size(), limits::max_tree_depth));
    }
    while (!path.empty() && !path.back().wants_front && !path.back().wants_back) {
      close_node(in, kind, path.back(), tree);
      path.pop_back();
    }
  } while (!path.empty());
  return tree;
}

}  // namespace cellstep::dat

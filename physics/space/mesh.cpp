#include "space/mesh.hpp"

#include <algorithm>

#include "math/functions.hpp"

namespace cellstep::physics {

Mesh::Mesh(std::span<const Vec3> vertices, std::span<const Face> faces) {
  std::vector<Entry> entries;
  std::vector<Vec3> corners;
  std::vector<Node> leaves;
  entries.reserve(faces.size());
  corners.reserve(4 * faces.size());
  leaves.reserve(faces.size());
  for (const Face& face : faces) {
    const std::size_t first = corners.size();
    Aabb box;
    for (const std::uint32_t vertex : face) box.add(corners.emplace_back(vertices[vertex]));
    bounds_.add(box);
    leaves.push_back({box, 0, static_cast<std::uint32_t>(entries.size())});
    entries.push_back({plane_of(std::span(corners).subspan(first)),
                       static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(face.size())});
  }

  constexpr std::size_t longest_plain_list = 32;
  std::vector<Node> nodes;
  if (faces.size() > longest_plain_list) build_nodes(leaves, nodes);

  faces_ = entries;
  corners_ = corners;
  nodes_ = nodes;
  parts_ = Arena(bytes());
  MeshView::operator=(copied_to(parts_));
}

void Mesh::build_nodes(std::span<Node> leaves, std::vector<Node>& nodes) {
  const std::size_t self = nodes.size();
  Node node = leaves.front();
  for (const Node& leaf : leaves) node.bounds.add(leaf.bounds);
  nodes.push_back(node);
  if (leaves.size() > 1) {
    const Vec3 size = node.bounds.high - node.bounds.low;
    const float longest = largest_component(size);
    const auto axis = size.x == longest ? &Vec3::x : (size.y == longest ? &Vec3::y : &Vec3::z);
    const std::size_t half = leaves.size() / 2;
    std::nth_element(leaves.begin(), leaves.begin() + static_cast<std::ptrdiff_t>(half),
                     leaves.end(), [axis](const Node& a, const Node& b) {
                       return a.bounds.center().*axis < b.bounds.center().*axis;
                     });
    build_nodes(leaves.first(half), nodes);
    build_nodes(leaves.subspan(half), nodes);
  }
  nodes[self].after = static_cast<std::uint32_t>(nodes.size());
}

std::size_t MeshView::bytes() const {
  return Arena::bytes_for(faces_) + Arena::bytes_for(corners_) + Arena::bytes_for(nodes_);
}

MeshView MeshView::copied_to(Arena& arena) const {
  MeshView copy = *this;
  copy.faces_ = arena.keep(faces_);
  copy.corners_ = arena.keep(corners_);
  copy.nodes_ = arena.keep(nodes_);
  return copy;
}

CELLSTEP_OUT_OF_LINE MeshView::Indexes MeshView::candidates(const Aabb& region) const {
  Indexes found;
  if (nodes_.empty()) {
    for (std::uint32_t index = 0; index < faces_.size(); ++index) found.push_back(index);
    return found;
  }
  for (std::uint32_t at = 0; at < nodes_.size();) {
    const Node& node = nodes_[at];
    const bool meets = node.bounds.overlaps(region);
    if (meets && node.after == at + 1) found.push_back(node.polygon);
    at = meets ? at + 1 : node.after;
  }
  std::sort(found.begin(), found.end());
  return found;
}

CELLSTEP_OUT_OF_LINE bool MeshView::hides(const Vec3& point) const {
  for (std::uint32_t index = 0; index < faces_.size(); ++index) {
    if (distance_to(faces_[index].plane, point) < 0 && !(*this)[index].edge_outside(point)) {
      return true;
    }
  }
  return false;
}

bool MeshView::is_in_solid_leaf(const Vec3& point) const {
  std::int32_t next = 0;
  while (next >= 0) {
    const BspNode& node = bsp_[static_cast<std::size_t>(next)];
    next = distance_to(node.plane, point) >= 0 ? node.front : node.back;
  }
  return next == BspNode::solid;
}

bool MeshView::may_have_solid_leaf_in(const Aabb& box) const {
  constexpr int max_visits = 256;
  if (bsp_.empty()) return false;
  const Vec3 half = (box.high - box.low) * 0.5F;
  absl::InlinedVector<std::int32_t, 32> open{0};
  for (int visits = 0; !open.empty(); ++visits) {
    const std::int32_t next = open.back();
    open.pop_back();
    if (next == BspNode::solid || visits == max_visits) return true;
    if (next < 0) continue;
    const BspNode& node = bsp_[static_cast<std::size_t>(next)];
    const Vec3& n = node.plane.normal;
    const float gap = distance_to(node.plane, box.center());
    const float spread = dot(half, {abs(n.x), abs(n.y), abs(n.z)}) + cull_slack;
    if (gap > -spread) open.push_back(node.front);
    if (gap < spread) open.push_back(node.back);
  }
  return false;
}

/// The angle, in radians, that the backs of the polygons fill around a point, less that which their
/// fronts fill, in the level slice through it.
double MeshView::winding_angle(const Vec3& point) const {
  const Aabb slice{{-INFINITY, -INFINITY, point.z}, {INFINITY, INFINITY, point.z}};
  double angle = 0;
  for (const std::uint32_t index : candidates(slice)) {
    const std::span<const Vec3> corners = (*this)[index].vertices;
    Vec3 rising;  // where its edges cross the slice; both stay zero if they do not
    Vec3 falling;
    Vec3 from = corners.back() - point;
    for (const Vec3& corner : corners) {
      const Vec3 to = corner - point;
      if ((from.z > 0) != (to.z > 0)) {
        (to.z > 0 ? rising : falling) = horizontal(from + (to - from) * (from.z / (from.z - to.z)));
      }
      from = to;
    }
    if (rising != falling) angle += arctangent(cross(falling, rising).z, dot(falling, rising));
  }
  return angle;
}

// Without a tree this is the generalized winding number (Jacobson, Kavan and Sorkine-Hornung,
// 2013), which a door or a window only lowers a little. It is taken in a level slice, since a shell
// may have no floor or roof. A lone face fills under half a turn, and so encloses nothing.
CELLSTEP_OUT_OF_LINE bool MeshView::encloses(const Vec3& point) const {
  if (!bounds_.overlaps({point, point})) return false;
  return bsp_.empty() ? winding_angle(point) > pi : is_in_solid_leaf(point);
}

}  // namespace cellstep::physics

#include "space/mesh.hpp"

#include <algorithm>
#include <tuple>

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
    Box box;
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

CELLSTEP_OUT_OF_LINE MeshView::Indexes MeshView::candidates(const Box& region) const {
  Indexes found;
  if (nodes_.empty()) {
    for (std::uint32_t index = 0; index < faces_.size(); ++index) found.push_back(index);
    return found;
  }
  for (std::uint32_t at = 0; at < nodes_.size();) {
    const Node& node = nodes_[at];
    const bool meets = node.bounds.meets(region);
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

bool MeshView::first_meets_back(const Vec3& from, const Vec3& ray) const {
  Box path = Box::around(from, cull_slack);
  path.add(Box::around(from + ray, cull_slack));
  float nearest = INFINITY;
  bool back = false;
  for (const std::uint32_t index : candidates(path)) {
    const Polygon polygon = (*this)[index];
    const float closing = dot(polygon.plane.normal, ray);
    if (closing == 0) continue;
    const float fraction = -distance_to(polygon.plane, from) / closing;
    if (fraction < 0 || fraction > 1 || fraction >= nearest) continue;
    if (!polygon.is_within(from + ray * fraction, 5 * epsilon)) continue;
    nearest = fraction;
    back = closing > 0;
  }
  return back;
}

CELLSTEP_OUT_OF_LINE bool MeshView::encloses(const Vec3& point) const {
  if (!bounds_.meets({point, point})) return false;
  // Level rays, since a shell may have no floor; both ways, since a lone face encloses nothing;
  // and skewed, to miss the edges of anything built on a grid.
  const Vec3 ray = Vec3{1, 0.0137F, 0} * (bounds_.high.x - bounds_.low.x + 1);
  return first_meets_back(point, ray) && first_meets_back(point, -ray);
}

}  // namespace cellstep::physics

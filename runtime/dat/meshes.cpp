#include "dat/meshes.hpp"

#include <algorithm>
#include <set>

#include "cellstep/limits.hpp"

namespace cellstep::dat {
namespace {

using namespace physics;

constexpr std::size_t box_sides = 6;

/// A tree that cannot be used is left out. The polygons then decide what is inside.
void drop_unusable_tree(std::vector<BspNode>& nodes, const Reporter& report) {
  const auto check_node = [](const BspNode& node) { return check_plane(node.plane); };
  if (const Fault fault = check_count("nodes", nodes.size(), limits::max_bsp_nodes)) {
    report(DataProblemKind::over_limit, "the physics tree is left out: " + fault->message);
    nodes.clear();
  } else if (const Fault bad_plane = check_each("nodes", nodes, check_node)) {
    report(DataProblemKind::dropped, "the physics tree is left out: " + bad_plane->message);
    nodes.clear();
  }
}

Plane placed(const Plane& plane, const MeshPart& part) {
  const Vec3 normal = rotate(part.frame.rotation, plane.normal);
  return {normal, plane.d * part.scale - dot(normal, part.frame.origin)};
}

/// A tree is right only near its own polygons, so it is put behind the sides of their box. Whatever
/// is not solid in this part goes on to `next`.
void append_tree(std::vector<BspNode>& nodes, const MeshPart& part, bool is_last) {
  const MeshDef& mesh = part.mesh->def;
  const auto root = static_cast<std::int32_t>(nodes.size() + box_sides);
  const std::int32_t next =
      is_last ? BspNode::empty : root + static_cast<std::int32_t>(mesh.bsp.size());
  Aabb box;
  for (const Vec3& vertex : mesh.vertices) box.add(vertex);
  const std::array<Plane, box_sides> sides{{{{1, 0, 0}, -box.low.x},
                                            {{-1, 0, 0}, box.high.x},
                                            {{0, 1, 0}, -box.low.y},
                                            {{0, -1, 0}, box.high.y},
                                            {{0, 0, 1}, -box.low.z},
                                            {{0, 0, -1}, box.high.z}}};
  for (const Plane& side : sides) {
    nodes.push_back({placed(side, part), static_cast<std::int32_t>(nodes.size() + 1), next});
  }
  const auto moved = [&](std::int32_t child) {
    if (child == BspNode::solid) return child;
    return child == BspNode::empty ? next : root + child;
  };
  for (const BspNode& node : mesh.bsp) {
    nodes.push_back({placed(node.plane, part), moved(node.front), moved(node.back)});
  }
}

std::vector<BspNode> joined_tree(std::span<const MeshPart> parts) {
  std::vector<BspNode> nodes;
  const auto lacks_tree = [](const MeshPart& part) { return part.mesh->def.bsp.empty(); };
  if (std::ranges::any_of(parts, lacks_tree)) return nodes;
  // The world itself asks a tree only within the mesh's box, which is the part's if it is unturned.
  if (parts.size() == 1 && parts[0].frame.rotation == Quat{}) {
    nodes = parts[0].mesh->def.bsp;
    for (BspNode& node : nodes) node.plane = placed(node.plane, parts[0]);
    return nodes;
  }
  for (const MeshPart& part : parts) {
    if (nodes.size() > limits::max_bsp_nodes) break;  // too large already
    append_tree(nodes, part, &part == &parts.back());
  }
  return nodes;
}

}  // namespace

Face VertexIndexer::face_of(std::span<const std::uint16_t> ids) {
  Face face;
  face.reserve(ids.size());
  for (const std::uint16_t id : ids) {
    const auto [index, is_new] = indexes_.try_emplace(id, UINT32_MAX);
    const auto vertex = is_new ? stored_.find(id) : stored_.end();
    if (vertex != stored_.end() && !check_vector({}, vertex->second, limits::max_coordinate)) {
      index->second = static_cast<std::uint32_t>(vertices_.size());
      vertices_.push_back(vertex->second);
    }
    face.push_back(index->second);
  }
  return face;
}

void fill_in_tree_order(RawMesh& mesh, VertexIndexer& indexer, const StoredPolygons& polygons,
                        const StoredTree& tree, const Reporter& report) {
  std::set<std::uint16_t> taken;
  for (const std::uint16_t id : tree.polygon_ids) {
    if (!taken.insert(id).second) continue;
    const auto polygon = polygons.find(id);
    if (polygon == polygons.end()) {
      report(DataProblemKind::dropped,
             "polygon " + std::to_string(id) + " is left out: only the physics tree names it");
      continue;
    }
    mesh.def.polygons.push_back(indexer.face_of(polygon->second));
    mesh.polygon_ids.push_back(id);
  }
  mesh.def.bsp = tree.nodes;
  drop_unusable_tree(mesh.def.bsp, report);
}

MeshDef sound_mesh(RawMesh mesh, const Reporter& report) {
  std::vector<Face> faces;
  for (std::size_t index = 0; index < mesh.polygon_ids.size(); ++index) {
    std::ranges::move(sound_faces(mesh.def.vertices, std::move(mesh.def.polygons[index]),
                                  mesh.polygon_ids[index], report),
                      std::back_inserter(faces));
  }
  mesh.def.polygons = std::move(faces);
  if (mesh.def.polygons.empty()) mesh.def.bsp.clear();
  return std::move(mesh.def);
}

MeshDef merged_mesh(std::span<const MeshPart> parts, const Reporter& report) {
  MeshDef merged;
  std::size_t stored_polygons = 0;
  for (const MeshPart& part : parts) {
    RawMesh raw{{part.mesh->def.vertices, part.mesh->def.polygons}, part.mesh->polygon_ids};
    const auto first = static_cast<std::uint32_t>(merged.vertices.size());
    stored_polygons += raw.polygon_ids.size();
    if (const Fault fault = first_fault(
            [&] {
              return check_count("vertices", first + raw.def.vertices.size(),
                                 limits::max_mesh_vertices);
            },
            [&] {
              return check_count("polygons", std::max(stored_polygons, merged.polygons.size()),
                                 limits::max_mesh_polygons);
            })) {
      throw Failure(*fault);
    }
    // Faces are checked where they end up, since a part's scale can make one fail.
    for (Vec3& vertex : raw.def.vertices) {
      vertex = part.frame.origin + rotate(part.frame.rotation, vertex * part.scale);
    }
    MeshDef sound = sound_mesh(std::move(raw), {report.log, part.source});
    merged.vertices.insert(merged.vertices.end(), sound.vertices.begin(), sound.vertices.end());
    for (Face& face : sound.polygons) {
      for (std::uint32_t& corner : face) corner += first;
      merged.polygons.push_back(std::move(face));
    }
  }
  if (merged.polygons.empty()) return {};
  merged.bsp = joined_tree(parts);
  drop_unusable_tree(merged.bsp, report);
  return merged;
}

}  // namespace cellstep::dat

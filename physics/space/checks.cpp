#include "space/checks.hpp"

#include <array>
#include <charconv>

#include "cellstep/limits.hpp"
#include "space/polygon.hpp"

namespace cellstep::physics {
namespace {

std::string decimal(double value) {
  std::array<char, 32> text{};
  constexpr int digits = 7;
  char* end =
      std::to_chars(text.begin(), text.end(), value, std::chars_format::general, digits).ptr;
  return {text.data(), end};
}

/// Children come after their parents, so every descent ends.
Fault check_bsp(std::span<const BspNode> nodes) {
  if (Fault fault = check_count("BSP nodes", nodes.size(), limits::max_bsp_nodes)) return fault;
  return check_each("bsp", nodes, [&](const BspNode& node) -> Fault {
    for (const std::int32_t child : {node.front, node.back}) {
      const bool is_later = child > &node - nodes.data() && child < std::ssize(nodes);
      if (!is_later && child != BspNode::empty && child != BspNode::solid) {
        return broken_geometry("child " + std::to_string(child) +
                               " is neither a leaf nor a later node");
      }
    }
    return check_plane(node.plane);
  });
}

}  // namespace

std::string hex(std::uint32_t value, int digits) {
  std::string text;
  for (; digits > 0 || value != 0; --digits, value >>= 4U) {
    text.insert(text.begin(), "0123456789ABCDEF"[value & 15U]);
  }
  return "0x" + text;
}

Error located(const std::string& place, Error fault) {
  fault.message = place + ": " + fault.message;
  return fault;
}

Error broken_geometry(std::string message) {
  return {ErrorCode::broken_geometry, std::move(message)};
}

Error range_error(std::string_view name, double value, double least, double most) {
  const std::string cause = std::isfinite(value) ? " is " + decimal(value) + ", but must be from " +
                                                       decimal(least) + " to " + decimal(most)
                                                 : " is not a finite number";
  return {ErrorCode::invalid_argument, std::string(name) + cause};
}

Fault check_count(std::string_view name, std::size_t count, std::size_t most) {
  if (count <= most) return std::nullopt;
  return Error{ErrorCode::over_limit, std::to_string(count) + " " + std::string(name) +
                                          " are over the limit of " + std::to_string(most)};
}

Fault check_vector(std::string_view name, const Vec3& vector, float most) {
  for (const auto& [axis, value] :
       {std::pair{".x", vector.x}, {".y", vector.y}, {".z", vector.z}}) {
    if (!(abs(value) <= most)) return range_error(std::string(name) + axis, value, -most, most);
  }
  return std::nullopt;
}

Fault check_rotation(std::string_view name, const Quat& rotation) {
  const float size = sqrt(dot(rotation, rotation));
  if (size >= 0.001F && size <= 1000) return std::nullopt;
  return Error{ErrorCode::invalid_argument,
               std::string(name) + " must be a finite quaternion, of length 0.001 to 1000"};
}

Fault check_vertices(std::span<const Vec3> vertices, std::size_t most) {
  if (Fault fault = check_count("vertices", vertices.size(), most)) return fault;
  return check_each("vertices", vertices, [](const Vec3& vertex) {
    return check_vector("vertex", vertex, limits::max_coordinate);
  });
}

Fault check_face(std::span<const Vec3> vertices, const Face& face) {
  constexpr float tolerance = 0.02F;  // m
  if (face.size() < 3) return broken_geometry("a face needs at least 3 vertices");
  if (Fault fault = check_count("vertices", face.size(), limits::max_polygon_vertices)) {
    return fault;
  }
  std::array<Vec3, limits::max_polygon_vertices> storage;
  const std::span corners(storage.data(), face.size());
  for (std::size_t k = 0; k < face.size(); ++k) {
    if (face[k] >= vertices.size()) {
      return broken_geometry("there is no vertex " + std::to_string(face[k]) + ", only " +
                             std::to_string(vertices.size()) + " vertices");
    }
    corners[k] = vertices[face[k]];
  }
  const Plane plane = plane_of(corners);
  if (is_tiny(plane.normal)) return broken_geometry("the face has no area");
  const Vec3* from = &corners.back();
  for (const Vec3& to : corners) {
    if (abs(distance_to(plane, to)) > tolerance) return broken_geometry("the face is not flat");
    const std::optional<Vec3> outward = try_normalize(cross(to - *from, plane.normal));
    if (!outward) return broken_geometry("the face repeats a vertex");
    for (const Vec3& corner : corners) {
      if (dot(*outward, corner - to) > tolerance) return broken_geometry("the face is not convex");
    }
    from = &to;
  }
  return std::nullopt;
}

Fault check_faces(std::span<const Vec3> vertices, std::span<const Face> faces) {
  if (Fault fault = check_count("polygons", faces.size(), limits::max_mesh_polygons)) return fault;
  return check_each("polygons", faces,
                    [&](const Face& face) { return check_face(vertices, face); });
}

Fault check_plane(const Plane& plane) {
  constexpr float most = 1e9F;
  if (Fault fault = check_vector("normal", plane.normal, most)) return fault;
  return check_range("d", plane.d, -most, most);
}

Fault check_mesh(const MeshDef& mesh) {
  return first_fault([&] { return check_vertices(mesh.vertices, limits::max_mesh_vertices); },
                     [&] { return check_faces(mesh.vertices, mesh.polygons); },
                     [&] { return check_bsp(mesh.bsp); });
}

}  // namespace cellstep::physics

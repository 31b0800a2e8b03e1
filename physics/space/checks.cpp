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

Error broken(std::string message) { return {ErrorCode::broken_geometry, std::move(message)}; }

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
    if (!(magnitude(value) <= most))
      return range_error(std::string(name) + axis, value, -most, most);
  }
  return std::nullopt;
}

Fault check_rotation(std::string_view name, const Quat& rotation) {
  const float size = root(dot(rotation, rotation));
  if (size >= 0.001F && size <= 1000) return std::nullopt;
  return Error{ErrorCode::invalid_argument,
               std::string(name) + " must be a finite quaternion, of length 0.001 to 1000"};
}

Fault check_vertices(std::span<const Vec3> vertices, std::size_t most) {
  if (Fault fault = check_count("vertices", vertices.size(), most)) return fault;
  for (std::size_t index = 0; index < vertices.size(); ++index) {
    if (Fault fault = check_vector("vertex", vertices[index], limits::max_coordinate)) {
      return located("vertices[" + std::to_string(index) + "]", *fault);
    }
  }
  return std::nullopt;
}

Fault check_face(std::span<const Vec3> vertices, const Face& face) {
  constexpr float tolerance = 0.02F;  // m
  if (face.size() < 3) return broken("a face needs at least 3 vertices");
  if (Fault fault = check_count("vertices", face.size(), limits::max_polygon_vertices)) {
    return fault;
  }
  std::array<Vec3, limits::max_polygon_vertices> storage;
  const std::span corners(storage.data(), face.size());
  for (std::size_t k = 0; k < face.size(); ++k) {
    if (face[k] >= vertices.size()) {
      return broken("there is no vertex " + std::to_string(face[k]) + ", only " +
                    std::to_string(vertices.size()) + " vertices");
    }
    corners[k] = vertices[face[k]];
  }
  const Plane plane = plane_of(corners);
  if (is_tiny(plane.normal)) return broken("the face has no area");
  const Vec3* from = &corners.back();
  for (const Vec3& to : corners) {
    if (magnitude(distance_to(plane, to)) > tolerance) return broken("the face is not flat");
    const std::optional<Vec3> outward = unit(cross(to - *from, plane.normal));
    if (!outward) return broken("the face repeats a vertex");
    for (const Vec3& corner : corners) {
      if (dot(*outward, corner - to) > tolerance) return broken("the face is not convex");
    }
    from = &to;
  }
  return std::nullopt;
}

Fault check_faces(std::span<const Vec3> vertices, std::span<const Face> faces) {
  if (Fault fault = check_count("polygons", faces.size(), limits::max_mesh_polygons)) return fault;
  for (std::size_t index = 0; index < faces.size(); ++index) {
    if (Fault fault = check_face(vertices, faces[index])) {
      return located("polygons[" + std::to_string(index) + "]", *fault);
    }
  }
  return std::nullopt;
}

Fault check_mesh(const MeshDef& mesh) {
  if (Fault fault = check_vertices(mesh.vertices, limits::max_mesh_vertices)) return fault;
  return check_faces(mesh.vertices, mesh.polygons);
}

}  // namespace cellstep::physics

#include "dat/repair.hpp"

#include <algorithm>

#include "cellstep/limits.hpp"
#include "space/polygon.hpp"

namespace cellstep::dat {
namespace {

using namespace physics;

Face without_repeats(std::span<const Vec3> vertices, const Face& face) {
  Face kept;
  const auto same = [&](std::uint32_t a, std::uint32_t b) {
    return is_tiny(vertices[a] - vertices[b]);
  };
  for (const std::uint32_t corner : face) {
    if (kept.empty() || !same(corner, kept.back())) kept.push_back(corner);
  }
  while (kept.size() > 1 && same(kept.front(), kept.back())) kept.pop_back();
  return kept;
}

/// Twice the area, along the normal.
Vec3 area_of(std::span<const Vec3> vertices, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  return cross(vertices[b] - vertices[a], vertices[c] - vertices[a]);
}

/// A fan covers a concave face only from a corner that sees all of it, so this looks for one. If
/// there is none, the triangles that would face backwards are left out.
std::vector<Face> fan_of(std::span<const Vec3> vertices, const Face& face) {
  const std::size_t count = face.size();
  const auto corner = [&](std::size_t index) { return face[index % count]; };
  const auto area = [&](std::size_t apex, std::size_t k) {
    return area_of(vertices, corner(apex), corner(apex + k), corner(apex + k + 1));
  };
  Vec3 normal{};
  for (std::size_t k = 1; k + 1 < count; ++k) normal += area(0, k);
  const auto sees_all = [&](std::size_t apex) {
    for (std::size_t k = 1; k + 1 < count; ++k) {
      if (dot(area(apex, k), normal) < 0) return false;
    }
    return true;
  };
  std::size_t apex = 0;
  while (apex < count && !sees_all(apex)) ++apex;
  std::vector<Face> triangles;
  for (std::size_t k = 1; k + 1 < count; ++k) {
    Face triangle{corner(apex), corner(apex + k), corner(apex + k + 1)};
    if (dot(area(apex, k), normal) > 0 && !check_face(vertices, triangle)) {
      triangles.push_back(std::move(triangle));
    }
  }
  return triangles;
}

bool has_every_vertex(std::span<const Vec3> vertices, const Face& face) {
  return std::ranges::all_of(face, [&](std::uint32_t corner) { return corner < vertices.size(); });
}

void clamp_size(const std::string& name, float& size, float min, float max,
                const Reporter& report) {
  if (size >= min && !(size > max)) return;
  report(DataProblemKind::repaired,
         range_error(name, size, min, limits::max_shape_size).message + "; it is clamped");
  size = size > max ? max : min;
}

template <class Part>
void repair_parts(const std::string& name, std::vector<Part>& parts, const Reporter& report) {
  if (const Fault fault = check_count(name, parts.size(), limits::max_shape_parts)) {
    report(DataProblemKind::over_limit, fault->message + "; the rest are left out");
    parts.resize(limits::max_shape_parts);
  }
  for (std::size_t index = 0; index < parts.size(); ++index) {
    // A part that is too large is not shrunk, since that would change where it blocks.
    const std::string part = name + "[" + std::to_string(index) + "]";
    clamp_size(part + ".radius", parts[index].radius, limits::min_sphere_radius, INFINITY, report);
    if constexpr (std::is_same_v<Part, Cylinder>) {
      clamp_size(part + ".height", parts[index].height, 0, limits::max_shape_size, report);
    }
  }
}

}  // namespace

std::vector<Face> repaired_face(std::span<const Vec3> vertices, const Face& face) {
  if (!has_every_vertex(vertices, face)) return {};
  const Face kept = without_repeats(vertices, face);
  if (!check_face(vertices, kept)) return {kept};
  return fan_of(vertices, kept);
}

std::vector<Face> sound_faces(std::span<const Vec3> vertices, Face face, std::uint16_t polygon_id,
                              const Reporter& report) {
  std::vector<Face> faces;
  const Fault fault = check_face(vertices, face);
  if (!fault) {
    faces.push_back(std::move(face));
    return faces;
  }
  faces = repaired_face(vertices, face);
  const std::string cause =
      has_every_vertex(vertices, face) ? fault->message : "a vertex is missing or out of range";
  report(faces.empty() ? DataProblemKind::dropped : DataProblemKind::repaired,
         "polygon " + std::to_string(polygon_id) +
             (faces.empty() ? " is left out: " : " is repaired: ") + cause);
  return faces;
}

Face sound_portal(std::span<const Vec3> vertices, Face face, std::uint16_t polygon_id,
                  const Reporter& report) {
  if (!check_face(vertices, face)) return face;
  const std::vector<Face> faces =
      sound_faces(vertices, std::move(face), polygon_id,
                  {report.log, report.record, report.prefix + "portal "});
  if (faces.empty()) return {};
  return std::ranges::max(faces, {}, [&](const Face& piece) {
    return length(area_of(vertices, piece[0], piece[1], piece[2]));
  });
}

void repair_body(ShapeDef& body, const Reporter& report) {
  clamp_size("radius", body.radius, 0, limits::max_shape_size, report);
  clamp_size("height", body.height, 0, limits::max_shape_size, report);
  clamp_size("step_up", body.step_up, 0, limits::max_shape_size, report);
  clamp_size("step_down", body.step_down, 0, limits::max_shape_size, report);
  repair_parts("spheres", body.spheres, report);
  repair_parts("cylinders", body.cylinders, report);
}

}  // namespace cellstep::dat

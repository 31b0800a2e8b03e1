// Checks on input that the rules then rely on. Each answers with the fault, or nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "cellstep/geometry.hpp"
#include "cellstep/result.hpp"

namespace cellstep::physics {

using Fault = std::optional<Error>;

/// `0xA9B40001`, with at least `digits` digits.
std::string hex(std::uint32_t value, int digits = 8);

/// The fault, with its place in front of its message.
Error located(const std::string& place, Error fault);

Error broken_geometry(std::string message);
Error range_error(std::string_view name, double value, double least, double most);

inline Fault check_range(std::string_view name, double value, double least, double most) {
  if (value >= least && value <= most) return std::nullopt;
  return range_error(name, value, least, most);
}
Fault check_count(std::string_view name, std::size_t count, std::size_t most);
Fault check_vector(std::string_view name, const Vec3& vector, float most);
Fault check_rotation(std::string_view name, const Quat& rotation);
Fault check_vertices(std::span<const Vec3> vertices, std::size_t most);

/// A face must name real vertices, and be flat and convex, with some area.
Fault check_face(std::span<const Vec3> vertices, const Face& face);
Fault check_faces(std::span<const Vec3> vertices, std::span<const Face> faces);
/// A plane need not be of unit length, but its numbers must be far from overflowing.
Fault check_plane(const Plane& plane);
Fault check_mesh(const MeshDef& mesh);

/// The first fault that `check` finds in a list, with `name[index]` in front.
template <class Items, class Check>
Fault check_each(std::string_view name, const Items& items, Check&& check) {
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (Fault fault = check(items[index])) {
      return located(std::string(name) + "[" + std::to_string(index) + "]", *fault);
    }
  }
  return std::nullopt;
}

/// The first fault that these checks find; later ones are not run.
template <class... Checks>
Fault first_fault(Checks&&... checks) {
  Fault fault;
  (void)(... || (fault = checks()).has_value());
  return fault;
}

}  // namespace cellstep::physics

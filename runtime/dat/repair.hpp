// Makes stored faces pass the checks that cellstep puts on all geometry.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "cellstep/geometry.hpp"
#include "dat/problems.hpp"

namespace cellstep::dat {

/// Where faults are reported: a record and, in an Environment, one of its shapes.
struct Reporter {
  ProblemLog& log;
  RecordId record{};
  std::string prefix{};

  void operator()(DataProblemKind kind, const std::string& cause) const {
    log.add(kind, record, prefix + cause);
  }
};

/// The faces that take the place of one that fails `check_face`: itself without its repeated
/// corners, or else a fan of triangles, or else none.
std::vector<Face> repaired_face(std::span<const Vec3> vertices, const Face& face);

/// The face if it is sound. Otherwise this reports it, and returns `repaired_face`.
std::vector<Face> sound_faces(std::span<const Vec3> vertices, Face face, std::uint16_t polygon_id,
                              const Reporter& report);

/// One face for a portal, or an empty one. Only a portal's plane matters to the rules, so of a fan
/// the largest triangle is enough.
Face sound_portal(std::span<const Vec3> vertices, Face face, std::uint16_t polygon_id,
                  const Reporter& report);

/// Brings a Setup's sizes, spheres and cylinders within the limits, where little is lost by it.
void repair_body(ShapeDef& body, const Reporter& report);

}  // namespace cellstep::dat

#include "dat/models.hpp"

#include <algorithm>

#include "cellstep/limits.hpp"

namespace cellstep::dat {
namespace {

using namespace physics;

Fault check_frame(const Frame& frame) {
  return first_fault([&] { return check_vector("origin", frame.origin, limits::max_coordinate); },
                     [&] { return check_rotation("rotation", frame.rotation); });
}

Fault check_placement(const Setup::Part& part) {
  return first_fault(
      [&] { return check_frame(part.frame); },
      [&] { return check_range("scale", part.scale, epsilon, limits::max_coordinate); });
}

/// The parts that have polygons. `has_physics` is also set by one whose polygons are all gone.
std::vector<MeshPart> solid_parts(Reader& reader, RecordId record, const Setup& setup,
                                  bool& has_physics) {
  std::vector<MeshPart> parts;
  for (std::size_t index = 0; index < setup.parts.size(); ++index) {
    const Setup::Part& part = setup.parts[index];
    const RecordId source{DataFile::portal, part.gfx_obj};
    const auto name = [&] { return "part " + std::to_string(index); };
    if (kind_of(part.gfx_obj) != RecordKind::gfx_obj) {
      reader.log().add(DataProblemKind::dropped, record,
                       name() + " is left out: " + hex(part.gfx_obj) + " is not a GfxObj's id");
      continue;
    }
    const Result<PartMesh>& mesh = reader.part_mesh(part.gfx_obj);
    if (!mesh && mesh.error().code == ErrorCode::invalid_argument) {
      reader.log().add_dropped(record, name(), mesh.error());
      continue;
    }
    // Without a damaged part there is no telling whether the model collides as a mesh.
    if (!mesh) throw Failure(located(name(), mesh.error()));
    has_physics = has_physics || mesh->has_physics;
    if (mesh->mesh.def.vertices.empty() && mesh->mesh.polygon_ids.empty()) continue;
    if (const Fault fault = check_placement(part)) {
      reader.log().add_dropped(record, name(), *fault);
      continue;
    }
    parts.push_back(
        {&mesh->mesh, {part.frame.origin, normalized(part.frame.rotation)}, part.scale, source});
  }
  return parts;
}

CollidesAs collision_of(const ShapeDef& def, bool has_physics) {
  if (has_physics) return def.mesh.polygons.empty() ? CollidesAs::nothing : CollidesAs::mesh;
  if (!def.cylinders.empty()) return CollidesAs::cylinders;
  return def.spheres.empty() ? CollidesAs::nothing : CollidesAs::spheres;
}

}  // namespace

Setup setup_of(Reader& reader, std::uint32_t model) {
  if (kind_of(model) == RecordKind::setup) return reader.read<Setup>(model);
  const Result<PartMesh>& part = reader.part_mesh(model);
  if (!part) throw Failure(part.error());
  return {.parts = {{model}}, .sorting_sphere = part->bounds};
}

Model build_model(Reader& reader, std::uint32_t id, Setup setup) {
  const Reporter report{reader.log(), {DataFile::portal, id}};
  return in_record(report.record, [&] {
    bool has_physics = false;
    ShapeDef& def = setup.body;
    def.mesh = merged_mesh(solid_parts(reader, report.record, setup, has_physics), report);
    repair_body(def, report);
    const CollidesAs collides_as = collision_of(def, has_physics);
    Result<SharedShape> shape = SharedShape::build(std::move(def));
    if (!shape && shape.error().code == ErrorCode::invalid_argument) {
      throw Failure(ErrorCode::over_limit, shape.error().message);  // a number out of range
    }
    return Model{must(std::move(shape)), collides_as, setup.sorting_sphere, setup.motion_table};
  });
}

std::vector<HoldingLocation> holding_locations_of(std::uint32_t id, const Setup& setup) {
  std::vector<HoldingLocation> locations;
  for (const auto& [key, part, frame] : setup.holding_locations) {
    const Frame parent = part < setup.parts.size() ? setup.parts[part].frame : Frame{};
    for (const Frame& used : {frame, parent}) {
      if (const Fault fault = check_frame(used)) {
        refuse(name_of({DataFile::portal, id}) + ": holding location " + std::to_string(key) +
               ": " + fault->message);
      }
    }
    const Quat turn = normalized(parent.rotation);
    locations.push_back(
        {key, parent.origin + rotate(turn, frame.origin), normalized(turn * frame.rotation)});
  }
  std::ranges::stable_sort(locations, {}, &HoldingLocation::key);
  return locations;
}

Fault check_model_id(std::uint32_t id) {
  if (is_model(id)) return std::nullopt;
  return Error{ErrorCode::invalid_argument,
               hex(id) + " is the id of neither a Setup (0x0200....) nor a GfxObj (0x0100....)"};
}

}  // namespace cellstep::dat

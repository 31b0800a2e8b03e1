#include "ground.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <string>

namespace cellstep::viewer {
namespace {

template <class Numbers>
void write_numbers(const Numbers& numbers, formats::JsonWriter& json) {
  json.open('[');
  for (const auto number : numbers) json.number(static_cast<float>(number));
  json.close(']');
}

template <class Mesh>
void write_mesh(const Mesh& mesh, formats::JsonWriter& json) {
  json.key("vertices").open('[');
  for (const auto [x, y, z] : mesh.vertices) write_numbers(std::array{x, y, z}, json);
  json.close(']').key("polygons").open('[');
  for (const Face& face : mesh.polygons) write_numbers(face, json);
  json.close(']');
}

void write_placement(const Vec3& origin, const Quat& rotation, formats::JsonWriter& json) {
  const auto& [w, x, y, z] = rotation;
  write_numbers(std::array{origin.x, origin.y, origin.z}, json.key("origin"));
  write_numbers(std::array{w, x, y, z}, json.key("rotation"));
}

void write_model(const RoomShape& shape, formats::JsonWriter& json) {
  write_mesh(shape.def().walls, json);
}

void write_model(const SharedShape& shape, formats::JsonWriter& json) {
  write_collision_shape(shape.def(), json);
}

}  // namespace

void write_collision_shape(const ShapeDef& def, formats::JsonWriter& json) {
  write_mesh(def.mesh, json);
  if (!def.mesh.polygons.empty()) return;
  const auto write_disc = [&](const Vec3& at, float radius) {
    write_numbers(std::array{at.x, at.y, at.z, radius}, json);
  };
  json.key("discs").open('[');
  for (const Cylinder& cylinder : def.cylinders) write_disc(cylinder.base, cylinder.radius);
  if (def.cylinders.empty()) {
    for (const Sphere& sphere : def.spheres) write_disc(sphere.center, sphere.radius);
  }
  json.close(']');
}

template <class Shape>
std::size_t GroundWatch::model_index(const Shape& shape) {
  const auto [known, is_new] = model_indexes_.try_emplace(&shape.def(), models_.size());
  if (is_new) models_.emplace_back(shape);
  return known->second;
}

// Much cheaper than writing a landblock out, and covers all that is drawn of it.
std::size_t GroundWatch::fingerprint(const LandblockDef& def) {
  std::string bytes;
  const auto add = [&](const auto& values) {
    const auto raw = std::as_bytes(std::span(values));
    bytes.append(reinterpret_cast<const char*>(raw.data()), raw.size());
  };
  const auto add_each = [&](const auto&... value) { (add(std::array{value}), ...); };
  const auto add_placed = [&](const auto& placed, const auto& own_mesh) {
    add(own_mesh.vertices);
    for (const Face& face : own_mesh.polygons) add(face);
    add_each(placed.origin, placed.rotation);
    if (placed.shape) add_each(model_index(placed.shape));
  };
  if (def.terrain) {
    add(def.terrain->heights);
    bytes += def.terrain->wet.to_string();
  }
  for (const CellDef& cell : def.cells) {
    add_placed(cell, cell);
    add_each(cell.id);
    for (const PortalDef& portal : cell.portals) add(portal.polygon);
  }
  for (const BuildingDef& building : def.buildings) add_placed(building, building.shell);
  for (const StaticDef& one : def.statics) add_each(model_index(one.shape), one.pose, one.scale);
  return bytes.empty() ? 0 : std::hash<std::string>()(bytes);
}

void GroundWatch::write_landblock(const LandblockDef& def, formats::JsonWriter& json) {
  const auto open_model = [&](const auto& shape, const auto& frame) {
    json.open('{').key("model").whole(model_index(shape));
    write_placement(frame.origin, frame.rotation, json);
  };
  json.open('{').key("id").whole(def.id);
  if (def.terrain) {
    write_numbers(def.terrain->heights, json.key("heights"));
    std::string wet = def.terrain->wet.to_string();
    std::reverse(wet.begin(), wet.end());
    json.key("wet").string(wet);
  }
  json.key("rooms").open('[');
  for (const CellDef& cell : def.cells) {
    if (cell.shape) {
      open_model(cell.shape, cell);
    } else {
      write_mesh(cell, json.open('{'));
      write_placement(cell.origin, cell.rotation, json);
    }
    json.key("cell").hex(cell.id, 8).key("portals").open('[');
    for (const PortalDef& portal : cell.portals) write_numbers(portal.polygon, json);
    json.close(']').close('}');
  }
  json.close(']').key("buildings").open('[');
  for (const BuildingDef& building : def.buildings) {
    if (building.shape) {
      open_model(building.shape, building);
    } else {
      write_mesh(building.shell, json.open('{'));
    }
    json.close('}');
  }
  json.close(']').key("statics").open('[');
  for (const StaticDef& one : def.statics) {
    open_model(one.shape, one.pose);
    json.key("cell").hex(one.pose.cell, 8).key("scale").number(one.scale).close('}');
  }
  json.close(']').close('}');
}

void GroundWatch::watch_about(LandblockId landblock) {
  if (!visited_.insert(landblock).second) return;
  const int column = landblock / 256;
  const int row = landblock % 256;
  for (int x = std::max(column - 1, 0); x <= std::min(column + 1, 254); ++x) {
    for (int y = std::max(row - 1, 0); y <= std::min(row + 1, 254); ++y) {
      fingerprints_.try_emplace(static_cast<LandblockId>(x * 256 + y));
    }
  }
}

void GroundWatch::write_frame(const World& world, formats::JsonWriter& json) {
  const std::size_t models_before = models_.size();
  json.key("ground").open('[');
  for (auto& [id, last] : fingerprints_) {
    const LandblockDef def = world.geometry(id).value_or(LandblockDef{.id = id});
    const std::size_t now = fingerprint(def);
    if (now != last) write_landblock(def, json);
    last = now;
  }
  json.close(']');
  if (models_.size() == models_before) return;
  json.key("models").open('[');
  for (const Model& model : std::span(models_).subspan(models_before)) {
    std::visit([&](const auto& shape) { write_model(shape, json.open('{')); }, model);
    json.close('}');
  }
  json.close(']');
}

}  // namespace cellstep::viewer

#include "ground.hpp"

#include <algorithm>
#include <functional>
#include <string>

namespace cellstep::viewer {
namespace {

/// Much cheaper than writing a landblock out, and covers all that is drawn of it.
std::size_t fingerprint(const LandblockDef& def) {
  std::string bytes;
  const auto add = [&](const auto& values) {
    const auto raw = std::as_bytes(std::span(values));
    bytes.append(reinterpret_cast<const char*>(raw.data()), raw.size());
  };
  const auto add_mesh = [&](const auto& mesh) {
    add(mesh.vertices);
    for (const Face& face : mesh.polygons) add(face);
  };
  if (def.terrain) {
    add(def.terrain->heights);
    bytes += def.terrain->wet.to_string();
  }
  for (const CellDef& cell : def.cells) {
    add_mesh(cell);
    add(std::array{cell.origin});
    add(std::array{cell.rotation});
    for (const PortalDef& portal : cell.portals) add(portal.polygon);
  }
  for (const BuildingDef& building : def.buildings) add_mesh(building.shell);
  return bytes.empty() ? 0 : std::hash<std::string>()(bytes);
}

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

void write_room(const CellDef& cell, formats::JsonWriter& json) {
  const auto& [w, x, y, z] = cell.rotation;
  write_mesh(cell, json.open('{'));
  write_numbers(std::array{cell.origin.x, cell.origin.y, cell.origin.z}, json.key("origin"));
  write_numbers(std::array{w, x, y, z}, json.key("rotation"));
  json.key("portals").open('[');
  for (const PortalDef& portal : cell.portals) write_numbers(portal.polygon, json);
  json.close(']').close('}');
}

void write_landblock(const LandblockDef& def, formats::JsonWriter& json) {
  json.open('{').key("id").whole(def.id);
  if (def.terrain) {
    write_numbers(def.terrain->heights, json.key("heights"));
    std::string wet = def.terrain->wet.to_string();
    std::reverse(wet.begin(), wet.end());
    json.key("wet").string(wet);
  }
  json.key("rooms").open('[');
  for (const CellDef& cell : def.cells) write_room(cell, json);
  json.close(']').key("buildings").open('[');
  for (const BuildingDef& building : def.buildings) {
    write_mesh(building.shell, json.open('{'));
    json.close('}');
  }
  json.close(']').close('}');
}

}  // namespace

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
  json.key("ground").open('[');
  for (auto& [id, last] : fingerprints_) {
    const LandblockDef def = world.geometry(id).value_or(LandblockDef{.id = id});
    const std::size_t now = fingerprint(def);
    if (now != last) write_landblock(def, json);
    last = now;
  }
  json.close(']');
}

}  // namespace cellstep::viewer

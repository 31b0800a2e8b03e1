// What physics needs of the portal file's records: docs/rules/data-files.md, section 5.
// Each `parse` starts after the record's id.
#pragma once

#include <array>

#include "dat/mesh_records.hpp"

namespace cellstep::dat {

/// The first id of each kind of record. There are at most 0x10000 of a kind.
enum class RecordKind : std::uint32_t {
  gfx_obj = 0x01000000,
  setup = 0x02000000,
  environment = 0x0D000000,
  scene = 0x12000000,
  region = 0x13000000,
};

inline RecordKind kind_of(std::uint32_t id) { return RecordKind{id & 0xFFFF0000}; }
inline bool is_model(std::uint32_t id) {
  return kind_of(id) == RecordKind::gfx_obj || kind_of(id) == RecordKind::setup;
}

/// One rigid mesh.
struct GfxObj {
  static GfxObj parse(Cursor& in);

  bool has_physics = false;
  StoredVertices vertices{};
  StoredPolygons polygons{};  ///< the physics ones
  StoredTree tree{};
};

/// A body made of GfxObj parts.
struct Setup {
  static Setup parse(Cursor& in);

  struct Part {
    std::uint32_t gfx_obj = 0;
    Frame frame{};  ///< at rest
    float scale = 1;
  };
  struct Location {
    std::uint32_t key = 0;
    std::uint32_t part = 0;  ///< the frame is relative to this part, if there is such a part
    Frame frame{};
  };

  std::vector<Part> parts{};
  std::vector<Location> holding_locations{};
  ShapeDef body{};  ///< all but the mesh
  Sphere sorting_sphere{};
  std::uint32_t motion_table = 0;  ///< the default one, or 0 for none
};

/// A set of room shapes.
struct Environment {
  static Environment parse(Cursor& in);

  struct Shape {
    std::uint32_t id = 0;
    StoredVertices vertices{};
    StoredPolygons drawn{};
    std::vector<std::uint16_t> portal_ids{};  ///< of drawn polygons
    StoredTree cell_tree{};
    StoredPolygons polygons{};
    StoredTree tree{};
  };

  std::vector<Shape> shapes{};
};

/// A recipe for trees and rocks.
struct Scene {
  static Scene parse(Cursor& in);

  struct Item {
    std::uint32_t model = 0;
    Frame base{};
    float frequency = 0;
    float spread_x = 0;
    float spread_y = 0;
    float min_scale = 1;
    float max_scale = 1;
    float max_heading = 0;
    float min_slope = 0;  ///< the z of the ground's normal, as is the next
    float max_slope = 1;
    std::uint32_t aligned = 0;
    std::uint32_t unused = 0;
    std::uint32_t server_object = 0;
  };

  std::vector<Item> items{};
};

/// The tables that give terrain words their meaning.
struct Region {
  static Region parse(Cursor& in);

  std::array<float, 256> heights{};
  std::vector<std::vector<std::uint32_t>> scene_lists{};    ///< of Scene ids
  std::vector<std::vector<std::uint32_t>> terrain_types{};  ///< of indexes of scene lists
};

}  // namespace cellstep::dat

// The geometry of a page. ground.js draws what this writes.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <variant>
#include <vector>

#include "cellstep/world.hpp"
#include "formats/text/json_writer.hpp"

namespace cellstep::viewer {

/// Writes the keys of what others collide with: a mesh, or else cylinders or spheres as `discs`.
void write_collision_shape(const ShapeDef& def, formats::JsonWriter& json);

/// Watches landblocks, and writes each whenever what is resident in it has changed.
class GroundWatch {
 public:
  /// Watches a landblock and its eight neighbours from now on.
  void watch_about(LandblockId landblock);
  /// Writes a frame's `ground`, and as `models` the shared shapes that it is the first to use.
  void write_frame(const World& world, formats::JsonWriter& json);

 private:
  using Model = std::variant<SharedShape, RoomShape>;

  template <class Shape>
  std::size_t model_index(const Shape& shape);
  std::size_t fingerprint(const LandblockDef& def);
  void write_landblock(const LandblockDef& def, formats::JsonWriter& json);

  std::vector<Model> models_;  ///< kept alive, so that no other shape can take their addresses
  std::map<const void*, std::size_t> model_indexes_;  ///< by the address of the definition
  std::set<LandblockId> visited_;
  std::map<LandblockId, std::size_t> fingerprints_;  ///< of what was last written; 0 for nothing
};

}  // namespace cellstep::viewer

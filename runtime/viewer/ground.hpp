// The geometry of a page. ground.js draws what this writes.
#pragma once

#include <cstddef>
#include <map>
#include <set>

#include "cellstep/world.hpp"
#include "formats/json_writer.hpp"

namespace cellstep::viewer {

/// Watches landblocks, and writes each whenever what is resident in it has changed.
class GroundWatch {
 public:
  /// Watches a landblock and its eight neighbours from now on.
  void watch_about(LandblockId landblock);
  /// Writes a frame's `ground`.
  void write_frame(const World& world, formats::JsonWriter& json);

 private:
  std::set<LandblockId> visited_;
  std::map<LandblockId, std::size_t> fingerprints_;  ///< of what was last written; 0 for nothing
};

}  // namespace cellstep::viewer

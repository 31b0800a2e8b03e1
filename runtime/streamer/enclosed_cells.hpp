#pragma once

#include <unordered_map>
#include <vector>

#include "cellstep/world.hpp"

namespace cellstep::streaming {

/// Tells the rooms of dungeons and cellars from those that open on the landscape. It asks the world
/// once for each landblock, and only when someone is indoors there.
class EnclosedCells {
 public:
  /// Whether a resident indoor cell has no portal to the outside, and is not seen from there.
  [[nodiscard]] bool contains(const World& world, CellId cell);
  /// Call this when a landblock's geometry changes, or is no longer of interest.
  void forget(LandblockId id) { by_landblock_.erase(id); }

 private:
  std::unordered_map<LandblockId, std::vector<CellId>> by_landblock_;  ///< each ascending
};

}  // namespace cellstep::streaming

#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "cellstep/geometry.hpp"
#include "cellstep/result.hpp"
#include "space/room.hpp"
#include "space/terrain.hpp"

namespace cellstep::physics {

/// A checked LandblockDef, and what collision derives from it. Its parts point into `def`.
struct BuiltLandblock {
  LandblockDef def;
  std::optional<Terrain> terrain;
  Arena arena;  ///< holds the rooms
  std::vector<const Room*> rooms;
  std::vector<Building> buildings;
  std::size_t bytes = 0;
};

Result<std::shared_ptr<const BuiltLandblock>> build_landblock(LandblockDef def);

}  // namespace cellstep::physics

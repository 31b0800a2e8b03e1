#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "cellstep/geometry.hpp"
#include "cellstep/result.hpp"
#include "space/room.hpp"
#include "space/statics.hpp"
#include "space/terrain.hpp"

namespace cellstep::physics {

/// A checked LandblockDef, and what collision derives from it.
struct BuiltLandblock {
  /// Its parts point into this. It lacks the statics and the cells with a shape, which a whole map
  /// has too many of to keep twice.
  LandblockDef def;
  std::optional<Terrain> terrain;
  Arena arena;  ///< holds the rooms
  std::vector<const Room*> rooms;
  std::vector<Building> buildings;
  std::vector<Static> statics;
  std::vector<RoomShape> room_shapes;      ///< those in use, once each
  std::vector<SharedShape> static_shapes;  ///< likewise
  std::uint64_t statics_hash = 0;          ///< the runtime fills it in
  std::size_t bytes = 0;                   ///< without the shared shapes

  [[nodiscard]] bool def_is_whole() const { return statics.empty() && room_shapes.empty(); }
  /// A definition that builds all of it again.
  [[nodiscard]] LandblockDef definition() const;
};

Result<std::shared_ptr<BuiltLandblock>> build_landblock(LandblockDef def);

}  // namespace cellstep::physics

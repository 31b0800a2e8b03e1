// What `World`'s queries take and give. docs/queries.md explains them.
#pragma once

#include <span>

#include "cellstep/object.hpp"

namespace cellstep {

/// Which objects a query considers. Lost, attached and hidden ones never count.
///
///     world.line_of_sight(eye, mark, {.kinds = Kinds::all() - creature_kinds});
struct Filter {
  Kinds kinds = Kinds::all();
  std::span<const ObjectId> ignore{};
  bool through_walls = false;  ///< a radius or a cone also finds what is out of sight
};

/// The kinds that have a gait.
inline constexpr Kinds creature_kinds{Kind::creature, Kind::player};

/// Where a cast ended.
struct Cast {
  bool hit = false;     ///< false if it went the whole way
  ObjectId object = 0;  ///< what it hit; 0 for terrain, a wall, or the end of published space
  float distance = 0;   ///< metres travelled
  Position position{};  ///< of the sphere's centre
  Vec3 normal{};        ///< of the surface, if it hit
};

/// An object that a radius or a cone found.
struct Nearby {
  ObjectId object = 0;
  float distance = 0;  ///< to the nearest point of its body
  friend bool operator==(const Nearby&, const Nearby&) = default;
};

/// The surface under a point.
struct Ground {
  bool found = false;
  float height = 0;
  Vec3 normal{};
  bool walkable = false;
};

}  // namespace cellstep

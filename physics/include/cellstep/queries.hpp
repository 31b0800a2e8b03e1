// What `World`'s queries take and give. docs/queries.md explains them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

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

/// One line of sight of a batch.
struct SightQuery {
  Position from{};
  Position to{};
  ObjectId from_object = 0;  ///< who looks; ignored as if the filter named it. 0 for none
  ObjectId to_object = 0;    ///< what it looks at; the same
};

/// One radius search of a batch.
struct RadiusQuery {
  Position center{};
  float radius = 0;
  ObjectId center_object = 0;  ///< who searches; ignored as if the filter named it. 0 for none
};

/// What a batch of radius searches found. Keep one for the next batch, which reuses its memory.
struct NearbyLists {
  std::vector<Nearby> found{};          ///< the lists, end to end, in the order of the queries
  std::vector<std::uint32_t> starts{};  ///< where each begins in `found`, and where the last ends

  /// The list of one query.
  [[nodiscard]] std::span<const Nearby> operator[](std::size_t query) const {
    return {found.data() + starts[query], found.data() + starts[query + 1]};
  }
};

/// The surface under a point.
struct Ground {
  bool found = false;
  float height = 0;
  Vec3 normal{};
  bool walkable = false;
};

}  // namespace cellstep

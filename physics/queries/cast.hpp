// Casts, which follow a straight line from cell to cell: docs/queries.md.
#pragma once

#include <vector>

#include "cellstep/queries.hpp"
#include "queries/ray.hpp"
#include "space/cell_list.hpp"
#include "state/context.hpp"

namespace cellstep::physics {

/// Whether a filter lets a query consider a resident body.
bool passes(const Body& body, const Filter& filter);

/// Runs casts for one thread. Every position that it is given must have been located.
class Caster {
 public:
  /// Which of the filter's solid objects stop a cast.
  enum class Blockers : std::uint8_t {
    all,
    meshes,
    fronts,  ///< all, but no polygon blocks from behind
  };

  Caster(const WorldGeometry& geometry, const ObjectLookup& others, const Filter& filter,
         Blockers blockers = Blockers::all)
      : geometry_(geometry), others_(others), filter_(filter), blockers_(blockers) {}

  Cast cast(const Position& from, const Vec3& path, float radius);
  /// Whether a ray gets to a point, and is then in or beside one of `cells`. `spared` never blocks.
  bool reaches(const Position& from, const Position& to, std::span<const CellId> cells,
               ObjectId spared = 0);
  Ground ground_under(const Position& point);

 private:
  [[nodiscard]] bool can_block(const Shape& shape) const {
    return blockers_ != Blockers::meshes || !shape.mesh.empty();
  }
  [[nodiscard]] bool blocks(const Body& body) const;
  [[nodiscard]] RayHit cast_against_statics(CellId own, const Ray& ray,
                                            const CellList& cells) const;

  const WorldGeometry& geometry_;
  const ObjectLookup& others_;
  Filter filter_;
  Blockers blockers_;
  ObjectId spared_ = 0;
  bool left_all_cells_ = false;  ///< that is what stopped the last cast
  std::vector<const Body*> nearby_;
};

}  // namespace cellstep::physics

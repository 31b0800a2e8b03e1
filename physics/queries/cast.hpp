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

/// A line of sight may stop this far short of its point, which may lie on a surface.
inline constexpr float sight_tolerance = 0.005F;  // m

/// What a caller has already found out about a line, which spares a cast its own searches.
struct Shortlist {
  std::span<const Body* const> bodies;  ///< at least every one that can block it
  bool is_open = false;                 ///< nothing else can, and those are all outdoors
};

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

  Cast cast(const Position& from, const Vec3& path, float radius,
            const Shortlist* shortlist = nullptr);
  /// Whether a ray gets to a point, and is then in or beside one of `cells`. `spared` never blocks.
  bool reaches(const Position& from, const Position& to, std::span<const CellId> cells,
               ObjectId spared = 0, const Shortlist* shortlist = nullptr);
  Ground ground_under(const Position& point);

  [[nodiscard]] bool can_block(const Shape& shape) const {
    return blockers_ != Blockers::meshes || !shape.mesh.empty();
  }
  [[nodiscard]] bool blocks(const Body& body) const;
  /// Statics count as scenery.
  [[nodiscard]] bool blocks(const Static& one) const {
    return filter_.kinds.has(Kind::scenery) && can_block(*one.shape);
  }

 private:
  [[nodiscard]] RayHit cast_against_statics(CellId own, const Ray& ray,
                                            const CellList& cells) const;
  /// The first thing that one leg meets. `cells` is working memory.
  RayHit cast_leg(CellId cell, const Ray& ray, const Shortlist* shortlist, CellList& cells);

  const WorldGeometry& geometry_;
  const ObjectLookup& others_;
  Filter filter_;
  Blockers blockers_;
  ObjectId spared_ = 0;
  bool left_all_cells_ = false;  ///< that is what stopped the last cast
  std::vector<const Body*> nearby_;
};

}  // namespace cellstep::physics

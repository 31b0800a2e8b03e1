// The fast twins of a line of sight and a radius search, which batches run. They find out what
// cannot be in the way, and leave every hit and every distance to the plain rules.
#pragma once

#include <array>
#include <vector>

#include "queries/area.hpp"

namespace cellstep::physics {

/// The objects that one query ignores beyond those of its filter; 0 for none.
using OwnObjects = std::array<ObjectId, 2>;

/// A spatial index that can search along a line.
class CapsuleLookup {
 public:
  virtual ~CapsuleLookup() = default;

  /// Appends at least every resident object with a part within `radius` of a line, but never one of
  /// `own`. Some may not be resident. It may leave out what is in another sealed landblock.
  virtual void gather(const Position& from, const Vec3& path, float radius, const OwnObjects& own,
                      std::vector<const Body*>& found) const = 0;
};

/// What a `Searcher` reuses from query to query.
struct SearchScratch {
  std::vector<const Body*> in_range;
  std::vector<const Body*> meshes;
  std::vector<const Body*> in_line;
  CellList joined;
};

/// Answers queries with one filter, for one thread. Each must start from a located point.
class Searcher {
 public:
  Searcher(const WorldGeometry& geometry, const ObjectLookup& others, const CapsuleLookup& index,
           const Filter& filter, SearchScratch& scratch)
      : geometry_(geometry),
        index_(index),
        filter_(filter),
        scratch_(scratch),
        solids_(geometry, others, filter),
        walls_(walls_for(filter, geometry, others)) {}

  bool line_of_sight(const Position& from, const Position& to, const OwnObjects& own);
  /// Appends to `found`.
  void objects_within(const Area& area, const OwnObjects& own, std::vector<Nearby>& found);

 private:
  /// `Caster::reaches`, to a point that is not yet located, and that is on `target` if there is
  /// one. `gather(path, bodies)` lists at least the bodies that may block.
  template <class Gather>
  bool reaches(Caster& caster, const Position& from, const Position& to, const Body* target,
               Gather&& gather);

  const WorldGeometry& geometry_;
  const CapsuleLookup& index_;
  Filter filter_;
  SearchScratch& scratch_;
  Caster solids_;
  Caster walls_;
};

}  // namespace cellstep::physics

#pragma once

#include <map>
#include <vector>

#include "jobs/batches.hpp"
#include "space/world_geometry.hpp"

namespace cellstep::detail {

/// Where the indoor cells are on the index's grid. It derives from the world's geometry, and is
/// filled in only when an observer needs it.
class RoomMap {
 public:
  /// What can be seen from one room.
  struct Pvs {
    std::vector<CellId> rooms;  ///< itself included, ascending
    jobs::Rect bounds;
  };

  /// Notes that a landblock's geometry has changed.
  void invalidate(LandblockId id);
  /// Catches up with the world's geometry.
  void survey(const physics::WorldGeometry& geometry);

  /// A rectangle that holds at least the parts of rooms that lie within `bounds`.
  [[nodiscard]] jobs::Rect rooms_within(const jobs::Rect& bounds) const;
  /// Null until `add_pvs`.
  [[nodiscard]] const Pvs* find_pvs(CellId room) const;
  void add_pvs(const physics::WorldGeometry& geometry, CellId room);

  [[nodiscard]] std::size_t bytes() const;

 private:
  bool surveyed_ = false;
  std::vector<LandblockId> changed_;
  std::map<LandblockId, jobs::Rect> spreads_;  ///< of each landblock's rooms
  jobs::Vector<jobs::Rect> by_square_;         ///< those that reach each square; empty if none do
  std::map<CellId, Pvs> pvs_by_room_;
};

}  // namespace cellstep::detail

#pragma once

#include <deque>
#include <unordered_map>
#include <vector>

#include "jobs/batch.hpp"
#include "space/world_geometry.hpp"

namespace cellstep::detail {

/// What can be seen from one room: its potentially visible set.
class Pvs {
 public:
  Pvs(const physics::WorldGeometry& geometry, CellId room);

  /// Itself included, ascending.
  [[nodiscard]] std::span<const CellId> rooms() const { return rooms_; }
  /// What their occupants' discs meet, on the index's grid.
  [[nodiscard]] const jobs::Rect& bounds() const { return bounds_; }
  [[nodiscard]] bool holds(CellId cell) const {
    const CellId place = cell - rooms_.front();
    return place < held_.size() && held_[place];
  }
  [[nodiscard]] std::size_t bytes() const;

 private:
  std::vector<CellId> rooms_;
  std::vector<bool> held_;  // from the first of them
  jobs::Rect bounds_;
};

/// The PVS of each room that an observer has been in. It derives from the world's geometry.
class RoomMap {
 public:
  /// Notes that a landblock's geometry has changed.
  void invalidate(LandblockId id);
  /// It changes whenever a PVS is dropped.
  [[nodiscard]] std::uint64_t version() const { return version_; }

  /// Null until `add_pvs`.
  [[nodiscard]] const Pvs* find_pvs(CellId room) const;
  void add_pvs(const physics::WorldGeometry& geometry, CellId room);

  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Landblock {
    std::deque<Pvs> sets;
    std::unordered_map<CellId, const Pvs*> by_room;
  };

  std::unordered_map<LandblockId, Landblock> landblocks_;
  std::uint64_t version_ = 1;
};

}  // namespace cellstep::detail

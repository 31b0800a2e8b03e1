#include "core/state/room_map.hpp"

#include "core/state/object_index.hpp"
#include "space/cell_list.hpp"

namespace cellstep::detail {
namespace {

constexpr std::int32_t squares_per_side = 256;

/// Visits the landblock-sized squares that a rectangle meets. The outer ones reach to infinity.
template <class Visit>
void for_each_square(const jobs::Rect& rect, Visit&& visit) {
  const auto square_at = [](std::int32_t coordinate) {
    constexpr std::int32_t size = physics::grid_landblock;
    return std::clamp(coordinate / size, 0, squares_per_side - 1);
  };
  for (std::int32_t x = square_at(rect.west); x <= square_at(rect.east); ++x) {
    for (std::int32_t y = square_at(rect.south); y <= square_at(rect.north); ++y) {
      visit(static_cast<std::size_t>(x) * squares_per_side + static_cast<std::size_t>(y));
    }
  }
}

/// An object's foot is centred in its room, so its disc always meets this.
jobs::Rect footprint_of(const physics::Room& room) {
  jobs::Rect rect = jobs::Rect::around(disc_about({room.id, room.bounds.low}, 0));
  rect.add(jobs::Rect::around(disc_about({room.id, room.bounds.high}, 0)));
  return rect;
}

}  // namespace

void RoomMap::invalidate(LandblockId id) {
  if (!surveyed_) return;
  physics::add_once(changed_, id);
  pvs_by_room_.erase(pvs_by_room_.lower_bound(physics::cell_in(id, 0)),
                     pvs_by_room_.upper_bound(physics::cell_in(id, 0xFFFF)));
}

void RoomMap::survey(const physics::WorldGeometry& geometry) {
  if (!surveyed_) changed_ = geometry.landblocks();
  surveyed_ = true;
  bool rooms_changed = false;
  for (const LandblockId id : changed_) {
    rooms_changed |= spreads_.erase(id) != 0;
    const physics::WorldGeometry::Block* block = geometry.block(id);
    if (block == nullptr) continue;
    for (const physics::Room* room : block->rooms) {
      if (room == nullptr) continue;
      spreads_[id].add(footprint_of(*room));
      rooms_changed = true;
    }
  }
  changed_.clear();
  if (!rooms_changed) return;
  by_square_.assign(spreads_.empty() ? 0 : squares_per_side * squares_per_side, {});
  for (const auto& entry : spreads_) {
    const jobs::Rect& spread = entry.second;
    for_each_square(spread, [&](std::size_t square) { by_square_[square].add(spread); });
  }
}

jobs::Rect RoomMap::rooms_within(const jobs::Rect& bounds) const {
  jobs::Rect rooms;
  if (by_square_.empty()) return rooms;
  for_each_square(bounds, [&](std::size_t square) {
    if (by_square_[square].overlaps(bounds)) rooms.add(by_square_[square]);
  });
  return rooms;
}

const RoomMap::Pvs* RoomMap::find_pvs(CellId room) const {
  const auto found = pvs_by_room_.find(room);
  return found != pvs_by_room_.end() ? &found->second : nullptr;
}

void RoomMap::add_pvs(const physics::WorldGeometry& geometry, CellId room) {
  if (pvs_by_room_.contains(room)) return;
  Pvs pvs;
  if (const physics::Room* own = geometry.room(room)) pvs.rooms = geometry.visible_from(*own);
  pvs.rooms.push_back(room);
  std::sort(pvs.rooms.begin(), pvs.rooms.end());
  for (const CellId id : pvs.rooms) {
    if (const physics::Room* seen = geometry.room(id)) pvs.bounds.add(footprint_of(*seen));
  }
  pvs_by_room_.emplace(room, std::move(pvs));
}

std::size_t RoomMap::bytes() const {
  std::size_t bytes =
      jobs::capacity_bytes(changed_, by_square_) + spreads_.size() * sizeof(jobs::Rect);
  for (const auto& [room, pvs] : pvs_by_room_)
    bytes += sizeof pvs + jobs::capacity_bytes(pvs.rooms);
  return bytes;
}

}  // namespace cellstep::detail

#include "core/state/room_map.hpp"

#include <algorithm>

#include "core/state/object_index.hpp"

namespace cellstep::detail {
namespace {

/// An object's foot is centred in its room, so its disc always meets this.
jobs::Rect footprint_of(const physics::Room& room) {
  jobs::Rect rect = jobs::Rect::around(disc_about({room.id, room.bounds.low}, 0));
  rect.add(jobs::Rect::around(disc_about({room.id, room.bounds.high}, 0)));
  return rect;
}

/// Whether each portal between some resident rooms has a twin that leads back. Then the same rooms
/// can be reached from any of them.
bool portals_lead_back(const physics::WorldGeometry& geometry, std::span<const CellId> rooms) {
  return std::ranges::all_of(rooms, [&](CellId id) {
    const physics::Room* const room = geometry.room(id);
    return room == nullptr ||
           std::ranges::all_of(room->portals, [&](const physics::Portal& portal) {
             const physics::Room* const next = portal.to != 0 ? geometry.room(portal.to) : nullptr;
             return next == nullptr || std::ranges::find(next->portals, id, &physics::Portal::to) !=
                                           next->portals.end();
           });
  });
}

}  // namespace

Pvs::Pvs(const physics::WorldGeometry& geometry, CellId room) {
  if (const physics::Room* own = geometry.room(room)) rooms_ = geometry.visible_from(*own);
  rooms_.push_back(room);
  std::ranges::sort(rooms_);
  held_.resize(rooms_.back() - rooms_.front() + 1);
  for (const CellId id : rooms_) {
    held_[id - rooms_.front()] = true;
    if (const physics::Room* seen = geometry.room(id)) bounds_.add(footprint_of(*seen));
  }
}

std::size_t Pvs::bytes() const {
  return sizeof *this + jobs::capacity_bytes(rooms_) + held_.capacity() / 8;
}

void RoomMap::invalidate(LandblockId id) { version_ += landblocks_.erase(id); }

const Pvs* RoomMap::find_pvs(CellId room) const {
  const auto landblock = landblocks_.find(physics::landblock_of(room));
  if (landblock == landblocks_.end()) return nullptr;
  const auto found = landblock->second.by_room.find(room);
  return found != landblock->second.by_room.end() ? found->second : nullptr;
}

void RoomMap::add_pvs(const physics::WorldGeometry& geometry, CellId room) {
  Landblock& landblock = landblocks_[physics::landblock_of(room)];
  if (landblock.by_room.contains(room)) return;
  const Pvs& pvs = landblock.sets.emplace_back(geometry, room);
  landblock.by_room.emplace(room, &pvs);

  // Rooms without visible lists see all that their portals reach, so they can share one set.
  const auto sees_by_portals = [&](CellId id) {
    return geometry.room(id) != nullptr && !geometry.room(id)->has_visible_list;
  };
  if (!sees_by_portals(room) || !portals_lead_back(geometry, pvs.rooms())) return;
  for (const CellId id : pvs.rooms()) {
    if (sees_by_portals(id)) landblock.by_room.emplace(id, &pvs);
  }
}

std::size_t RoomMap::bytes() const {
  constexpr std::size_t map_node = 32;
  std::size_t bytes = 0;
  for (const auto& [id, landblock] : landblocks_) {
    bytes += sizeof landblock + map_node * landblock.by_room.size();
    for (const Pvs& pvs : landblock.sets) bytes += pvs.bytes();
  }
  return bytes;
}

}  // namespace cellstep::detail

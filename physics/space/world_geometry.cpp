#include "space/world_geometry.hpp"

#include <algorithm>
#include <cassert>
#include <functional>
#include <utility>

namespace cellstep::physics {
namespace {

/// The (outdoor cell, entrance) pairs that a landblock's parts give rise to.
std::vector<std::pair<CellId, CellId>> entrances_of(const WorldGeometry::Block& block) {
  std::vector<std::pair<CellId, CellId>> pairs;
  for (const auto& [cell, building] : block.buildings) {
    for (const CellId entrance : building->def->entrances) pairs.emplace_back(cell, entrance);
  }
  for (const Room* room : block.rooms) {
    if (room == nullptr || !room->leads_outside) continue;
    // No farther than the next landblock, so that a vast room cannot claim the whole map.
    const auto nearby = [](const Vec3& point) {
      const auto bound = [](float v) { return std::clamp(v, -landblock_size, 2 * landblock_size); };
      return Vec3{bound(point.x), bound(point.y), 0};
    };
    const MapCell first = MapCell::under(room->id, nearby(room->bounds.low));
    const MapCell last = MapCell::under(room->id, nearby(room->bounds.high));
    for (MapCell at = first; at.x <= last.x; ++at.x) {
      for (at.y = first.y; at.y <= last.y; ++at.y) {
        if (at.on_map()) pairs.emplace_back(at.id(), room->id);
      }
    }
  }
  return pairs;
}

bool is_shut_off(const WorldGeometry::Block& block) {
  const auto is_open = [](const Room* room) {
    return room != nullptr && (room->leads_outside || room->seen_outside);
  };
  const auto has_entrances = [](const auto& entry) {
    return !entry.second->def->entrances.empty();
  };
  return std::ranges::none_of(block.rooms, is_open) &&
         std::ranges::none_of(block.buildings, has_entrances);
}

bool supplies(const BuiltLandblock& owner, const WorldGeometry::Block& block,
              const WorldGeometry& geometry) {
  const auto any_of = [](const auto& parts, auto in_use) {
    return std::any_of(parts.begin(), parts.end(), in_use);
  };
  return (owner.terrain && block.terrain == &*owner.terrain) || block.statics_owner == &owner ||
         (!block.restrictions.empty() &&
          block.restrictions.data() == owner.def.restrictions.data()) ||
         any_of(owner.rooms, [&](const Room* room) { return geometry.room(room->id) == room; }) ||
         any_of(owner.buildings,
                [&](const Building& b) { return geometry.building(b.def->cell) == &b; });
}

}  // namespace

WorldGeometry::Block& WorldGeometry::block_for(LandblockId id) {
  std::unique_ptr<Column>& column = columns_[id >> 8U];
  if (!column) column = std::make_unique<Column>();
  std::unique_ptr<Block>& block = (*column)[id & 0xFFU];
  if (!block) block = std::make_unique<Block>();
  return *block;
}

template <class Edit>
void WorldGeometry::change(LandblockId id, Edit edit) {
  const bool had_entrances = link_entrances(id, false);
  Block& block = block_for(id);
  edit(block);
  // A static's shadows pass through entrances, whichever landblock it and they belong to.
  std::vector<LandblockId> stale;
  if (link_entrances(id, true) || had_entrances) {
    for_each_landblock_around(id, [&](LandblockId near) { stale.push_back(near); });
  }
  for (const StaticShadow& shadow : block.spilled_shadows)
    stale.push_back(landblock_of(shadow.cell));
  stale.push_back(id);
  tidy(id);
  // The old publications stay alive until no index points to their statics.
  std::vector<std::shared_ptr<const BuiltLandblock>> old_owners;
  if (this->block(id) != nullptr) {
    old_owners = block.owners;
    block.is_sealed = is_shut_off(block);
    std::erase_if(block.owners, [&](const auto& owner) { return !supplies(*owner, block, *this); });
    block.has_sibling_rooms =
        std::ranges::count_if(block.owners, [](const auto& o) { return !o->rooms.empty(); }) == 1;
  }
  index_statics(std::move(stale));
  assert(statics_are_indexed_around(id));
}

bool WorldGeometry::link_entrances(LandblockId id, bool linked) {
  const std::vector<std::pair<CellId, CellId>> pairs = entrances_of(block_for(id));
  for (const auto& [outdoor, entrance] : pairs) {
    Block& holder = block_for(landblock_of(outdoor));
    std::vector<CellId>& list = holder.entrances[outdoor];
    std::erase(list, entrance);
    if (linked) list.insert(std::lower_bound(list.begin(), list.end(), entrance), entrance);
    if (list.empty()) holder.entrances.erase(outdoor);
    if (landblock_of(outdoor) != id) tidy(landblock_of(outdoor));
  }
  return !pairs.empty() || !block_for(id).entrances.empty();
}

void WorldGeometry::tidy(LandblockId id) {
  Block& block = block_for(id);
  block.built_up = 0;
  const auto mark = [&](CellId cell) {
    block.built_up |= std::uint64_t{1} << (low_bits(cell) - 1);
  };
  for (const auto& entry : block.buildings) mark(entry.first);
  for (const auto& entry : block.entrances) mark(entry.first);
  while (!block.rooms.empty() && block.rooms.back() == nullptr) block.rooms.pop_back();
  if (block.terrain == nullptr && block.rooms.empty() && block.built_up == 0 &&
      block.statics_owner == nullptr && block.restrictions.empty()) {
    (*columns_[id >> 8U])[id & 0xFFU].reset();
  }
}

void WorldGeometry::publish(const std::shared_ptr<const BuiltLandblock>& built) {
  change(built->def.id, [&](Block& block) {
    if (std::find(block.owners.begin(), block.owners.end(), built) == block.owners.end()) {
      block.owners.push_back(built);
    }
    if (built->terrain) block.terrain = &*built->terrain;
    for (const Room* room : built->rooms) {
      const std::size_t index = low_bits(room->id) - first_room;
      if (index >= block.rooms.size()) block.rooms.resize(index + 1);
      block.rooms[index] = room;
    }
    for (const Building& building : built->buildings) {
      block.buildings[building.def->cell] = &building;
    }
    if (!built->statics.empty()) block.statics_owner = built.get();
    if (!built->def.restrictions.empty()) block.restrictions = built->def.restrictions;
  });
}

void WorldGeometry::withdraw_landblock(LandblockId id) {
  change(id, [](Block& block) {
    block.terrain = nullptr;
    block.rooms = {};
    block.buildings.clear();
    block.statics_owner = nullptr;
    block.restrictions = {};
  });
}

void WorldGeometry::withdraw_room(CellId id) {
  if (room(id) == nullptr) return;
  change(landblock_of(id), [&](Block& block) { block.rooms[low_bits(id) - first_room] = nullptr; });
}

std::uint32_t WorldGeometry::house_of(CellId cell) const {
  const Block* found = block(landblock_of(cell));
  if (found == nullptr) return 0;
  const auto restriction = std::ranges::find(found->restrictions, cell, &RestrictionDef::cell);
  return restriction != found->restrictions.end() ? restriction->object : 0;
}

const Building* WorldGeometry::building(CellId outdoor) const {
  if (!is_built_up(outdoor)) return nullptr;
  const auto& buildings = block(landblock_of(outdoor))->buildings;
  const auto found = buildings.find(outdoor);
  return found != buildings.end() ? found->second : nullptr;
}

std::span<const CellId> WorldGeometry::entrances(CellId outdoor) const {
  if (!is_built_up(outdoor)) return {};
  const auto& lists = block(landblock_of(outdoor))->entrances;
  const auto found = lists.find(outdoor);
  return found != lists.end() ? std::span<const CellId>(found->second) : std::span<const CellId>();
}

std::vector<CellId> WorldGeometry::visible_from(const Room& room) const {
  if (room.has_visible_list) return room.visible_list();
  std::vector<bool> reached(low_bits(room.id) + 1);
  reached.back() = true;
  std::vector<const Room*> open{&room};
  while (!open.empty()) {
    const Room& from = *open.back();
    open.pop_back();
    for (const Portal& portal : from.portals) {
      const unsigned low = low_bits(portal.to);
      if (low >= reached.size()) reached.resize(2 * std::size_t{low});
      if (portal.to == 0 || reached[low]) continue;
      reached[low] = true;
      if (const Room* next = this->room(portal.to)) open.push_back(next);
    }
  }
  reached[low_bits(room.id)] = false;
  std::vector<CellId> cells;
  for (unsigned low = first_room; low < reached.size(); ++low) {
    if (reached[low]) cells.push_back(cell_in(landblock_of(room.id), low));
  }
  return cells;
}

bool WorldGeometry::share_space(CellId a, CellId b) const {
  return (same_landblock(a, b) && is_indoor(a) && is_indoor(b)) ||
         (is_under_sky(a) && is_under_sky(b));
}

std::vector<LandblockId> WorldGeometry::landblocks() const {
  std::vector<LandblockId> ids;
  for (unsigned column = 0; column < columns_.size(); ++column) {
    for (unsigned row = 0; columns_[column] && row < columns_[column]->size(); ++row) {
      const Block* found = (*columns_[column])[row].get();
      if (found != nullptr && !found->owners.empty()) {
        ids.push_back(static_cast<LandblockId>(column << 8U | row));
      }
    }
  }
  return ids;
}

std::size_t WorldGeometry::bytes() const {
  std::size_t bytes = 0;
  for (const auto& column : columns_) bytes += column ? sizeof(Column) : 0;
  for (const LandblockId id : landblocks()) {
    bytes +=
        sizeof(Block) + block(id)->rooms.capacity() * sizeof(void*) + block(id)->statics.bytes();
    for (const auto& owner : block(id)->owners) {
      bytes += owner->bytes;
    }
  }
  return bytes;
}

}  // namespace cellstep::physics

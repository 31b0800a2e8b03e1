#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "space/built_landblock.hpp"

namespace cellstep::physics {

/// The geometry that a world has published, by cell. It changes only between ticks.
class WorldGeometry {
 public:
  /// What is resident in one landblock. Its parts may come from several publications.
  struct Block {
    const Terrain* terrain = nullptr;
    std::uint64_t built_up = 0;      ///< a bit for each outdoor cell with a building or entrance
    StaticIndex statics;             ///< its own, and those that reach in from its neighbours
    std::vector<const Room*> rooms;  ///< at an id's low bits less 0x100; null where absent
    bool has_sibling_rooms = false;  ///< they were all built together
    bool is_sealed = false;          ///< none of them can be entered or seen from outdoors
    std::map<CellId, const Building*> buildings;
    std::map<CellId, std::vector<CellId>> entrances;  ///< of outdoor cells, ascending
    const BuiltLandblock* statics_owner = nullptr;    ///< the last publication that had any
    std::vector<StaticShadow> spilled_shadows;        ///< of those, in other landblocks
    std::span<const RestrictionDef> restrictions;
    std::vector<std::shared_ptr<const BuiltLandblock>> owners;

    [[nodiscard]] const Room& room(CellId resident) const {
      return *rooms[low_bits(resident) - first_room];
    }
    [[nodiscard]] const Room* find_room(CellId cell) const {
      const std::size_t index = low_bits(cell) - first_room;
      return index < rooms.size() ? rooms[index] : nullptr;
    }
    [[nodiscard]] std::span<const Static> own_statics() const {
      return statics_owner != nullptr ? statics_owner->statics : std::span<const Static>();
    }
    /// A bit for each outdoor cell that has more than its terrain.
    [[nodiscard]] std::uint64_t cluttered() const { return built_up | statics.outdoor_cells(); }

    [[nodiscard]] bool is_built_up(CellId outdoor) const {
      return (built_up >> (low_bits(outdoor) - 1) & 1U) != 0;
    }
  };

  void publish(const std::shared_ptr<const BuiltLandblock>& built);
  void withdraw_landblock(LandblockId id);
  void withdraw_room(CellId id);

  [[nodiscard]] const Block* block(LandblockId id) const {
    const Column* column = columns_[id >> 8U].get();
    return column != nullptr ? (*column)[id & 0xFFU].get() : nullptr;
  }
  /// The terrain of an outdoor cell, or null if that is absent.
  [[nodiscard]] const Terrain* terrain(CellId cell) const {
    const Block* found = block(landblock_of(cell));
    return found != nullptr ? found->terrain : nullptr;
  }
  /// An indoor cell, or null if it is absent.
  [[nodiscard]] const Room* room(CellId cell) const {
    const Block* found = block(landblock_of(cell));
    return found != nullptr ? found->find_room(cell) : nullptr;
  }
  /// Whether the cull planes and free prisms of a resident room hold: all the rooms of its
  /// landblock were built together.
  [[nodiscard]] bool has_sibling_rooms(CellId resident) const {
    return block(landblock_of(resident))->has_sibling_rooms;
  }
  /// Whether a cell is in a dungeon whose occupants can meet or see only each other.
  [[nodiscard]] bool is_sealed(CellId cell) const {
    if (is_outdoor(cell)) return false;
    const Block* found = block(landblock_of(cell));
    return found != nullptr && found->is_sealed;
  }

  [[nodiscard]] bool is_resident(CellId cell) const {
    return is_outdoor(cell) ? terrain(cell) != nullptr : room(cell) != nullptr;
  }
  /// Whether an outdoor cell has a building or an entrance.
  [[nodiscard]] bool is_built_up(CellId outdoor) const {
    const Block* found = block(landblock_of(outdoor));
    return found != nullptr && found->is_built_up(outdoor);
  }
  /// Whether it has one of those, or a static's shadow.
  [[nodiscard]] bool is_cluttered(CellId outdoor) const {
    const Block* found = block(landblock_of(outdoor));
    return found != nullptr && (found->cluttered() >> (low_bits(outdoor) - 1) & 1U) != 0;
  }
  /// The object that decides who may enter a cell, or 0 if anyone may.
  [[nodiscard]] std::uint32_t house_of(CellId cell) const;
  [[nodiscard]] const Building* building(CellId outdoor) const;
  [[nodiscard]] std::span<const CellId> entrances(CellId outdoor) const;
  /// The statics that have a shadow in a resident cell, in the order in which it tests them.
  [[nodiscard]] std::span<const Static* const> statics_in(CellId resident) const {
    return block(landblock_of(resident))->statics.in(resident);
  }

  /// A room's visible list: its own, or else every cell that its portals reach, ascending.
  [[nodiscard]] std::vector<CellId> visible_from(const Room& room) const;

  /// Whether a cell is outdoors, leads there, or is seen from there.
  [[nodiscard]] bool is_under_sky(CellId cell) const {
    if (is_outdoor(cell)) return true;
    const Room* found = room(cell);
    return found != nullptr && (found->leads_outside || found->seen_outside);
  }
  /// Whether distances between two cells mean anything. Dungeons overlap other landblocks.
  [[nodiscard]] bool share_space(CellId a, CellId b) const;

  /// The landblocks with anything resident, ascending.
  [[nodiscard]] std::vector<LandblockId> landblocks() const;
  [[nodiscard]] std::size_t bytes() const;

 private:
  using Column = std::array<std::unique_ptr<Block>, 256>;
  static constexpr unsigned first_room = 0x100;

  Block& block_for(LandblockId id);
  /// Runs `edit` on a landblock, and then renews all that derives from its parts.
  template <class Edit>
  void change(LandblockId id, Edit edit);
  /// False if the landblock has no entrances, of its own cells or to them.
  bool link_entrances(LandblockId id, bool linked);
  void tidy(LandblockId id);

  // static_shadows.cpp
  /// Works out the static index of each of these landblocks, and of any whose guests then change.
  void index_statics(std::vector<LandblockId> pending);
  [[nodiscard]] std::vector<StaticShadow> cast_shadows(LandblockId id) const;
  struct SortedShadows {
    std::vector<StaticShadow> inside;   ///< in its cells, those of its neighbours' statics included
    std::vector<StaticShadow> spilled;  ///< of its own statics, in other landblocks
  };
  [[nodiscard]] SortedShadows sort_shadows(LandblockId id) const;
  [[nodiscard]] bool statics_are_indexed_around(LandblockId id) const;

  std::array<std::unique_ptr<Column>, 256> columns_;
};

}  // namespace cellstep::physics

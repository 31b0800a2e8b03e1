// What physics needs of the cell file's records: docs/rules/data-files.md, section 6.
// Each `parse` starts after the record's id.
#pragma once

#include <array>

#include "dat/cursor.hpp"

namespace cellstep::dat {

// The low 16 bits of a landblock's two records.
inline constexpr unsigned ground_record = 0xFFFF;
inline constexpr unsigned info_record = 0xFFFE;

/// A static object, in the landblock's coordinates.
struct Stab {
  std::uint32_t model = 0;
  Frame frame{};
};

/// A LandBlock record: 9 by 9 vertices, at index `x * 9 + y`.
struct Ground {
  static Ground parse(Cursor& in);

  [[nodiscard]] bool is_paved(std::size_t vertex) const { return (words[vertex] & 3U) != 0; }
  [[nodiscard]] unsigned terrain_type(std::size_t vertex) const {
    return words[vertex] >> 2U & 31U;
  }
  [[nodiscard]] unsigned scene_slot(std::size_t vertex) const { return words[vertex] >> 11U; }
  [[nodiscard]] bool is_wet(std::size_t vertex) const {
    return terrain_type(vertex) >= 16 && terrain_type(vertex) <= 20;
  }

  std::array<std::uint16_t, 81> words{};
  std::array<std::uint8_t, 81> height_indexes{};
};

/// What stands outdoors in a landblock.
struct LandblockInfo {
  static LandblockInfo parse(Cursor& in);

  struct Doorway {
    std::uint16_t cell = 0;
    std::int16_t portal = 0;
  };
  struct Building {
    Stab stab{};
    std::vector<Doorway> doorways{};
  };

  std::vector<Stab> statics{};
  std::vector<Building> buildings{};
  std::vector<RestrictionDef> restrictions{};
};

/// One indoor cell. The cells that it names are in its own landblock.
struct EnvCell {
  static EnvCell parse(Cursor& in);

  struct Portal {
    std::uint16_t flags = 0;
    std::uint16_t polygon = 0;
    std::uint16_t to = 0;
    std::int16_t other_portal = 0;

    [[nodiscard]] bool faces_in() const { return (flags & 2U) != 0; }
    [[nodiscard]] bool leads_outside() const { return (flags & 4U) != 0 || to == 0xFFFF; }
  };

  bool seen_outside = false;
  std::uint32_t environment = 0;
  std::uint16_t shape = 0;
  Frame frame{};
  std::vector<Portal> portals{};
  std::vector<std::uint16_t> visible{};
  std::vector<Stab> statics{};
  std::uint32_t restriction = 0;
};

}  // namespace cellstep::dat

// One landblock with one of everything, for tests that damage a record and for the fuzzer's seeds.
#pragma once

#include "dat/cell_records.hpp"
#include "dat/portal_records.hpp"
#include "dat/writer/container.hpp"

namespace cellstep::dat::writer {

/// Level woods at a height of 0, with a house, a rock and a tree. Below them are two rooms, one
/// north of the other and each with a rock. No id is in both files.
struct TinyWorld {
  static constexpr LandblockId id = 0x8080;
  static constexpr std::uint32_t rock_id = 0x01000001;
  static constexpr std::uint32_t shell_id = 0x01000002;
  static constexpr std::uint32_t tree_id = 0x02000002;
  static constexpr std::uint32_t cairn_id = 0x02000003;  ///< a Setup of two rocks
  static constexpr std::uint32_t room_id = 0x0D000001;
  static constexpr std::uint32_t scene_id = 0x12000001;
  static constexpr std::uint32_t region_id = 0x13000000;
  static constexpr CellId south_id = 0x80800100;
  static constexpr CellId north_id = 0x80800101;
  static constexpr std::uint32_t info_id = 0x8080FFFE;
  static constexpr std::uint32_t ground_id = 0x8080FFFF;

  TinyWorld();
  [[nodiscard]] Records records() const;

  GfxObj rock;  ///< a cube with sides of 1 m, which stands on its origin
  GfxObj shell;
  Setup tree;
  Setup cairn;
  Environment room;
  Scene scene;
  Region region;
  EnvCell south;
  EnvCell north;
  LandblockInfo info;
  Ground ground;
};

}  // namespace cellstep::dat::writer

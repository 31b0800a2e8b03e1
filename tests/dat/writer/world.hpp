// A made-up world of any size: an island with hills, roads, woods and towns, and dungeons in the
// westmost columns of the map, where retail has most of its own.
#pragma once

#include "dat/writer/container.hpp"

namespace cellstep::dat::writer {

inline constexpr std::uint32_t human_setup = 0x02000001;
/// The dungeon with the most cells.
inline constexpr LandblockId largest_dungeon = 0x0000;

/// The defaults give a small world.
struct WorldPlan {
  std::uint32_t side = 6;  ///< landblocks each way, from the map's south-west corner
  std::uint32_t dungeons = 2;
  std::uint32_t largest_dungeon_cells = 100;
  std::uint32_t towns = 3;  ///< landblocks with buildings and outdoor statics
  std::uint32_t buildings = 12;
  std::uint32_t outdoor_statics = 66;
  std::uint32_t cells = 160;  ///< with one for each building
  std::uint32_t environments = 36;
  std::uint32_t gfx_objs = 60;
  std::uint32_t setups = 40;
  std::uint32_t scenes = 6;
  std::uint32_t portal_records = 160;  ///< the rest are of a kind that physics does not read
  bool themed_dungeons = true;         ///< else each draws on every room and every model
};

/// The counts of docs/rules/data-files.md, section 10.
inline constexpr WorldPlan retail_size{.side = 255,
                                       .dungeons = 3400,
                                       .largest_dungeon_cells = 4213,
                                       .towns = 1946,
                                       .buildings = 6979,
                                       .outdoor_statics = 42'942,
                                       .cells = 734'976,
                                       .environments = 772,
                                       .gfx_objs = 15'318,
                                       .setups = 5935,
                                       .scenes = 179,
                                       .portal_records = 79'694};

/// The same plan always gives the same records.
void make_world(const WorldPlan& plan, const RecordSink& add);

}  // namespace cellstep::dat::writer

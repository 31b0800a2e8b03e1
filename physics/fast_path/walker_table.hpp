// What the scalar and the vector halves of `Walkers` hand to each other.
#pragma once

#include "fast_path/intent.hpp"
#include "fast_path/object_run.hpp"
#include "space/world_geometry.hpp"
#include "state/offset.hpp"

namespace cellstep::physics {

/// What an object needs of the sweep phase.
enum class SweepKind : std::uint8_t {
  done,      ///< nothing
  isolated,  ///< only `commit_pose_only`, if no body is in the way
  general,   ///< perhaps more
};

struct OffsetColumns {
  VectorColumns translation;
  QuatColumns turn;

  [[nodiscard]] Offset get(std::size_t place) const {
    return {translation.get(place), turn.get(place)};
  }
  void set(std::size_t place, const Offset& offset) {
    translation.set(place, offset.translation);
    turn.set(place, offset.turn);
  }
};

/// The result of steering a run, by place. Discs are on the grid.
struct SteerResult {
  Column<std::int32_t> x;
  Column<std::int32_t> y;
  Column<std::int32_t> reach;  ///< see `reach_of`
  Column<std::int32_t> core;   ///< it stays within this unless something deflects it
  Column<std::int32_t> sweep_kind;
  /// The indoor movers that may change their height, which all do but on the level floor of a plot.
  IndexList climbers;
  /// Those that `manage` may change, if they stay or keep their floors as planned.
  IndexList needs_manage;
  Intent* intents = nullptr;  ///< the caller's, with room for a multiple of `max_simd_width`
};

/// Those of a run whose sticks are in effect.
struct StuckTable {
  std::size_t size = 0;
  Column<const Object*> objects;
  Column<const Shape*> shapes;
  Column<const Body*> targets;
  OffsetColumns offsets;
};

struct WalkerTable {
  OffsetColumns offsets;
  SteerResult steered;

  IndexList stuck;
  IndexList leashed;
  IndexList animated;
  IndexList unusual_offsets;  ///< left to `rebuild_cache` and `steer_offset`
  IndexList turners;          ///< round objects that only turn, which no other sweep can notice
  IndexList unusual_moves;    ///< left to `finish_steering`
  IndexList near_clutter;     ///< they keep their cells, which have more than terrain

  // What the later loops pass to each other.
  bool any_on_terrain;
  bool any_in_plot;
  MaskColumn on_terrain;  ///< it may still stride there, as for the next
  MaskColumn in_plot;
  MaskColumn keeps_cells;
  MaskColumn keeps_floor;  ///< and so is planned to land at `end`
  Column<std::int32_t> packed;
  Column<const Plane*> planes;
  VectorColumns start;
  VectorColumns path;
  QuatColumns rotation;
  VectorColumns foot;
  VectorColumns end;
  Column<float> radius;
  Column<float> extent;
  Column<float> depth;
};

/// The landblock that most of a run stands in. The others take the general sweep.
struct HomeBlock {
  LandblockId id = 0;
  const WorldGeometry::Block* block = nullptr;
};

// walkers_simd.cpp, in order.
void find_gait_offsets(ObjectRun& run, WalkerTable& table, float quantum);
void find_sticky_offsets(StuckTable& table, float quantum);
void find_wanted_poses(ObjectRun& run, WalkerTable& table, LandblockId home);
void find_landings(ObjectRun& run, WalkerTable& table, const HomeBlock& home, TimeStamp now);

}  // namespace cellstep::physics

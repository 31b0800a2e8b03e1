// Made-up motion tables. A real shard takes its own from `DataFiles::motion_table`.
#pragma once

#include <vector>

#include "map.hpp"

namespace shard {

inline constexpr std::uint32_t monster_table = 1;
inline constexpr std::uint32_t door_table = 2;

/// An animation of 20 frames that moves forward at `speed`, at the usual 30 frames a second.
inline AnimationDef stride(std::uint32_t id, float speed) {
  return {id, 20, std::vector<PositionFrame>(20, {{0, speed / 30, 0}})};
}

/// It stands, walks, runs, turns and falls, and has a slash of one second that lands halfway.
inline MotionTable make_monster_table() {
  enum : std::uint32_t { still = 1, walk, run, slash };
  constexpr MotionId style = motions::non_combat;
  constexpr Vec3 right_turn{0, 0, -1.5F};
  const AttackCone reach{.left_x = -0.5F,
                         .left_y = 0.87F,
                         .right_x = 0.5F,
                         .right_y = 0.87F,
                         .radius = 1.5F,
                         .height = 1.3F};
  return must(MotionTable::build({
      .id = monster_table,
      .styles = {{style, motions::ready}},
      .cycles = {{.style = style, .motion = motions::ready, .clips = {{still}}},
                 {.style = style, .motion = motions::falling, .clips = {{still}}},
                 {.style = style, .motion = motions::walk, .clips = {{walk}}},
                 {.style = style, .motion = motions::run, .clips = {{run}}},
                 {.style = style,
                  .motion = motions::turn_right,
                  .clips = {{still}},
                  .omega = right_turn,
                  .from_default_only = true}},
      .modifiers = {{.motion = motions::turn_right, .omega = right_turn}},
      .links = {{style, motions::ready, motions::slash_high, {{slash}}}},
      .animations = {{still, 20},
                     stride(walk, 2.6F),
                     stride(run, 4),
                     {.id = slash, .frames = 30, .hooks = {{.frame = 14, .attack = reach}}}},
  }));
}

/// One animation swings it both ways. It is passable once it is half open, until it is half shut.
inline MotionTable make_door_table() {
  constexpr std::uint32_t swing = 1;
  constexpr MotionId style = motions::non_combat;
  const HookDef opens{7, HookKind::ethereal, HookDirection::forward, true};
  const HookDef shuts{7, HookKind::ethereal, HookDirection::backward, false};
  return must(MotionTable::build({
      .id = door_table,
      .styles = {{style, motions::off}},
      .cycles = {{.style = style, .motion = motions::off, .clips = {{swing, 0, 0, 0}}},
                 {.style = style, .motion = motions::on, .clips = {{swing, 14, 14, 0}}}},
      .links = {{style, motions::off, motions::on, {{.animation = swing, .rate = 30}}},
                {style, motions::on, motions::off, {{.animation = swing, .rate = -30}}}},
      .animations = {{.id = swing, .frames = 15, .hooks = {opens, shuts}}},
  }));
}

}  // namespace shard

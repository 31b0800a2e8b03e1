// The motion table of the worked examples in docs/rules/animation.md.
#pragma once

#include "cellstep/animation.hpp"

namespace cellstep::scenes {

inline constexpr std::uint32_t sample_table_id = 0x0900'0201;
inline constexpr std::uint32_t idle_animation = 0x0300'0201;
inline constexpr std::uint32_t walk_animation = 0x0300'0202;
inline constexpr std::uint32_t begin_walk_animation = 0x0300'0203;
inline constexpr std::uint32_t end_walk_animation = 0x0300'0204;
inline constexpr std::uint32_t slash_animation = 0x0300'0205;
inline constexpr std::uint32_t death_animation = 0x0300'0206;

MotionTableDef sample_table();

}  // namespace cellstep::scenes

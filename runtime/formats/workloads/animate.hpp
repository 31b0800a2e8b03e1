// Animated creatures for any scene: `cellstep run --animated`.
#pragma once

#include <cstdint>

#include "formats/scenario/scenario.hpp"

namespace cellstep::formats {

inline constexpr std::uint32_t human_table_id = 0x09FF'0001;

/// A made-up human at 30 frames a second. As retail's does, it walks at 2.602 m/s and runs at 4 m/s
/// by position frames. It can also turn, sidestep, fall, die, and attack with `slash_high`.
[[nodiscard]] MotionTableDef human_table();

/// Gives that table to each creature and player that has none, spawned ones included, and turns
/// their timed actions into its attack. If the scenario has a table with its id, it takes the next
/// free one. Throws `Failure`.
void animate(Scenario& scenario);

}  // namespace cellstep::formats

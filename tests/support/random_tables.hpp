#pragma once

#include <array>

#include "cellstep/motion_table.hpp"
#include "support/chance.hpp"

namespace cellstep::test {

/// The motions that random tables know, but for the last, which has every class at once.
inline constexpr auto random_motions =
    std::to_array<MotionId>({motions::non_combat, motions::hand_combat, motions::magic,
                             motions::ready,      motions::walk,        motions::back,
                             motions::run,        motions::on,          motions::off,
                             motions::dead,       motions::sit,         motions::falling,
                             motions::turn_right, motions::turn_left,   motions::sidestep_right,
                             motions::slash_high, motions::slash_high,  motions::thrust_med,
                             motions::wave,       0xF000'000D});

/// A table with some of every kind of entry, clip and hook. Every number is legal, if only just.
MotionTable random_table(std::uint32_t id, Chance& chance);

}  // namespace cellstep::test

// Seeded scenarios that try to break a world.
#pragma once

#include <cstdint>
#include <vector>

#include "formats/scenario/scenario.hpp"
#include "support/chance.hpp"

namespace cellstep::test {

/// Hills, cliffs, water, dungeons and a house where four landblocks meet; objects of every kind,
/// shape and flag, in half of the worlds with motion tables; and commands of every kind, in any
/// order. Every number is legal, if only just.
formats::Scenario random_scenario(std::uint64_t seed, std::uint32_t ticks = 120);

/// Gives a scenario with geometry and shapes its objects and commands, mostly around some spots.
void populate(formats::Scenario& scenario, const std::vector<Position>& spots, Chance& chance);

}  // namespace cellstep::test

// The map's one integer grid, on which neighbours are found.
#pragma once

#include "space/cell.hpp"

namespace cellstep::physics {

inline constexpr float grid_steps = 64;  // in a metre
inline constexpr auto grid_landblock = static_cast<std::int32_t>(landblock_size * grid_steps);

#include "space/grid.inl"

}  // namespace cellstep::physics

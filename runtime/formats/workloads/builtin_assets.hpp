// Shapes, rooms and orders for the scenes that we make up: workloads and imports.
#pragma once

#include <cstdint>

#include "formats/scenario/map.hpp"
#include "formats/scenario/scenario.hpp"

namespace cellstep::formats {

inline constexpr std::uint32_t made_up_ticks = 300;

/// Retail's human.
[[nodiscard]] ShapeDef human_shape();

/// An upright box between two corners, with its faces looking out, or in for a room.
enum class Facing : std::uint8_t { out, in };
[[nodiscard]] MeshDef box_mesh(const Vec3& low, const Vec3& high, Facing facing);

/// From `tick` on, every 2 s: turn for 20 ticks at a run, then run straight.
void order_circling(Script& script, std::uint32_t tick, ObjectId runner, Motion turn);

/// Runs to the target and sticks to it.
[[nodiscard]] MoveToObject chase(ObjectId target);

}  // namespace cellstep::formats

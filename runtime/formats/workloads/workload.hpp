// The standard scenes of the benchmarks, the tests and `cellstep run --workload`.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "formats/scenario/scenario.hpp"

namespace cellstep::formats {

/// docs/command-line.md describes each.
inline constexpr std::array<std::string_view, 8> workload_names{
    "field", "siege", "hub", "churn", "idle", "dungeon", "streaming", "shard"};

/// A scene of 300 ticks with exactly so many objects, whose ids count from 1. `shard` rounds the
/// number to whole packs of five, and adds its trees and pillars. The same arguments give the same
/// bits on every machine.
[[nodiscard]] Result<Scenario> make_workload(std::string_view name, std::uint32_t objects,
                                             std::uint64_t seed = 1);

}  // namespace cellstep::formats

#pragma once

#include <cstdint>

#include "core/state/scene.hpp"
#include "jobs/executor.hpp"

namespace cellstep::detail {

/// A hash of the whole state. With an executor, objects are hashed in parallel.
std::uint64_t hash_scene(const Scene& scene, jobs::Executor* executor = nullptr);

/// Of what is resident in a landblock, however it was published.
std::uint64_t hash_geometry(const physics::Atlas::Block& block, LandblockId id);

/// Of the shapes so far, given the hash of those before this one.
std::uint64_t hash_shape(const ShapeDef& def, std::uint64_t earlier);

}  // namespace cellstep::detail

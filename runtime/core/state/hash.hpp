#pragma once

#include <cstdint>

#include "core/state/scene.hpp"
#include "jobs/executor.hpp"

namespace cellstep::detail {

/// A hash of the whole state, as a version of the storage knew it. With an executor, objects are
/// hashed in parallel.
std::uint64_t hash_scene(const Scene& scene, jobs::Executor* executor = nullptr,
                         std::uint32_t version = storage_version);

/// Of the clock, the random state, the number of objects, and those with the given ids.
std::uint64_t hash_sample(const Scene& scene, std::span<const ObjectId> ids);

/// Of what is resident in a landblock, however it was published.
std::uint64_t hash_geometry(const physics::WorldGeometry::Block& block, LandblockId id);

/// Of what one cell's occupants stand on and against.
std::uint64_t hash_cell(const physics::WorldGeometry& geometry, CellId resident);

std::uint64_t hash_statics(std::span<const physics::Static> statics);

/// Of the shapes so far, given the hash of those before this one.
std::uint64_t hash_shape(const ShapeDef& def, std::uint64_t earlier = 0);
std::uint64_t hash_shape(const RoomShapeDef& def);

std::uint64_t hash_motion_table(const MotionTableDef& def);

}  // namespace cellstep::detail

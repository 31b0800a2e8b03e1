// A scene as blocks: docs/snapshots.md. Every function throws `Failure`.
#pragma once

#include <vector>

#include "core/state/scene.hpp"
#include "core/storage/blocks.hpp"
#include "core/storage/shared_shapes.hpp"
#include "jobs/executor.hpp"

namespace cellstep::detail {

/// Equal states give equal bytes, on any number of threads.
/// Answers the shared shapes that it wrote.
SharedShapes write_snapshot(const Scene& scene, jobs::Executor& executor, BlockWriter& writer);

/// Fills an empty scene, checks it, and rebuilds all that derives from its state.
/// Answers its shared shapes, which the rest of a recording may refer to.
SharedShapes read_snapshot(BlockReader& reader, Scene& scene);

/// The content of the `world` block.
void put_world(Encoder& encoder, const Scene& scene);

/// What is resident in a landblock, as the `LandblockDef` that would publish it.
void put_resident(Encoder& encoder, const physics::WorldGeometry& geometry, LandblockId id);

/// Asks for what an object points to. The object itself should have been asked for earlier.
inline void prefetch_parts_to_encode(const ObjectStore& objects, Slot slot) {
  objects.prefetch_agent(slot);
  objects.prefetch_voyeurs(slot);
  physics::prefetch(objects[slot].touches.get());
}

/// The events that wait for the next tick, in the order in which it will publish them.
[[nodiscard]] std::vector<Event> pending_events(const Scene& scene);

}  // namespace cellstep::detail

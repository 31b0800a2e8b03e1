#include "core/state/hash.hpp"

#include <xxhash.h>

#include <atomic>

#include "core/state/encoder.hpp"

namespace cellstep::detail {
namespace {

std::uint64_t digest(const Encoder& encoder, std::uint64_t seed = 0) {
  return XXH3_64bits_withSeed(encoder.bytes().data(), encoder.bytes().size(), seed);
}

}  // namespace

// Objects and landblocks are hashed apart and summed, so that their order in memory is of no
// account.
std::uint64_t hash_scene(const Scene& scene, jobs::Executor* executor) {
  constexpr Slot slots_per_job = 4096;
  const Slot slots = scene.objects.slots();
  std::atomic<std::uint64_t> objects = 0;
  const auto hash_objects = [&](std::size_t job, unsigned /*worker*/) {
    Encoder encoder(&scene);
    std::uint64_t sum = 0;
    const auto first = static_cast<Slot>(job * slots_per_job);
    for (Slot slot = first; slot < std::min(slots, first + slots_per_job); ++slot) {
      if (scene.objects[slot].id() == 0) continue;
      encoder.clear();
      encoder.put(scene.objects[slot]);
      sum += digest(encoder);
    }
    objects.fetch_add(sum, std::memory_order_relaxed);
  };
  const std::size_t job_count = (slots + slots_per_job - 1) / slots_per_job;
  if (executor != nullptr) {
    executor->run(job_count, hash_objects);
  } else {
    for (std::size_t job = 0; job < job_count; ++job) hash_objects(job, 0);
  }

  std::uint64_t geometry = 0;
  for (const auto& [id, hash] : scene.geometry_hashes) geometry += hash;
  Encoder encoder;
  encoder.put(scene.clock);
  encoder.put(scene.dice.state);
  encoder.put(scene.viewer);
  encoder.put(scene.shapes_hash);
  encoder.put(geometry);
  encoder.put(objects.load());
  return digest(encoder);
}

std::uint64_t hash_geometry(const physics::Atlas::Block& block, LandblockId id) {
  Encoder encoder;
  encoder.put(block.terrain != nullptr ? &block.terrain->def() : nullptr);
  for (const physics::Room* room : block.rooms) {
    if (room != nullptr) encoder.put(*room->def);
  }
  for (const auto& [cell, building] : block.buildings) encoder.put(*building->def);
  return digest(encoder, id);
}

std::uint64_t hash_shape(const ShapeDef& def, std::uint64_t earlier) {
  Encoder encoder;
  encoder.put(def);
  return digest(encoder, earlier);
}

}  // namespace cellstep::detail

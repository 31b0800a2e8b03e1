#include "core/state/hash.hpp"

#include <xxhash.h>

#include <atomic>

#include "core/state/encoder.hpp"

namespace cellstep::detail {
namespace {

std::uint64_t digest(const Encoder& encoder, std::uint64_t seed = 0) {
  return XXH3_64bits_withSeed(encoder.bytes().data(), encoder.bytes().size(), seed);
}

std::uint64_t digest_of(const auto& value, std::uint64_t seed = 0) {
  Encoder encoder = Encoder::for_hash();
  encoder.put(value);
  return digest(encoder, seed);
}

std::uint64_t statics_hash(const physics::WorldGeometry::Block& block) {
  return block.statics_owner != nullptr ? block.statics_owner->statics_hash : 0;
}

}  // namespace

// Objects and landblocks are hashed apart and summed, so that their order in memory is of no
// account.
std::uint64_t hash_scene(const Scene& scene, jobs::Executor* executor, std::uint32_t version) {
  constexpr Slot slots_per_job = 4096;
  const Slot slots = scene.objects.slots();
  std::atomic<std::uint64_t> objects = 0;
  const auto hash_objects = [&](std::size_t job, unsigned /*worker*/) {
    Encoder encoder = Encoder::for_hash(&scene, version);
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
  Encoder encoder = Encoder::for_hash(nullptr, version);
  encoder.put(scene.clock);
  encoder.put(scene.random.state);
  encoder.put(scene.viewer);
  encoder.put(scene.shapes_hash);
  encoder.put(geometry);
  encoder.put(objects.load());
  std::uint64_t tables = 0;
  for (const auto& [id, table] : scene.motion_tables) tables += table->hash;
  since<2>(encoder, "rules", scene.rules);
  since<2>(encoder, "motion_tables", tables);
  return digest(encoder);
}

std::uint64_t hash_sample(const Scene& scene, std::span<const ObjectId> ids) {
  Encoder encoder = Encoder::for_hash(&scene, scene.version);
  encoder.put(scene.clock);
  encoder.put(scene.random.state);
  encoder.put(std::uint64_t{scene.objects.size()});
  std::uint64_t hash = digest(encoder);
  for (const ObjectId id : ids) {
    encoder.clear();
    encoder.put(scene.find(id));
    hash = digest(encoder, hash);
  }
  return hash;
}

std::uint64_t hash_geometry(const physics::WorldGeometry::Block& block, LandblockId id) {
  Encoder encoder = Encoder::for_hash();
  encoder.put(block.terrain != nullptr ? &block.terrain->def() : nullptr);
  for (const physics::Room* room : block.rooms) {
    if (room != nullptr) encoder.put(*room);
  }
  for (const auto& [cell, building] : block.buildings) encoder.put(*building->def);
  const std::uint64_t statics = statics_hash(block);
  since<2>(encoder, "statics", statics);
  since<2>(encoder, "restrictions", block.restrictions);
  return digest(encoder, id);
}

std::uint64_t hash_cell(const physics::WorldGeometry& geometry, CellId resident) {
  const std::uint64_t statics = statics_hash(*geometry.block(physics::landblock_of(resident)));
  if (const physics::Room* room = geometry.room(resident)) return digest_of(*room, statics);
  const physics::Building* building = geometry.building(resident);
  return digest_of(geometry.terrain(resident)->def(),
                   digest_of(building != nullptr ? building->def : nullptr, statics));
}

std::uint64_t hash_statics(std::span<const physics::Static> statics) { return digest_of(statics); }

std::uint64_t hash_shape(const ShapeDef& def, std::uint64_t earlier) {
  return digest_of(def, earlier);
}

std::uint64_t hash_shape(const RoomShapeDef& def) { return digest_of(def); }

std::uint64_t hash_motion_table(const MotionTableDef& def) { return digest_of(def); }

}  // namespace cellstep::detail

#include <algorithm>

#include "cellstep/limits.hpp"
#include "core/state/event_merger.hpp"
#include "core/storage/failure.hpp"
#include "core/storage/message_fields.hpp"
#include "core/storage/snapshot.hpp"

namespace cellstep::detail {
namespace {

/// A run of records that one job turns into one block.
struct Portion {
  BlockKind kind;
  std::size_t first;
  std::size_t last;
};

class SnapshotRecords {
 public:
  explicit SnapshotRecords(const Scene& scene)
      : scene_(scene),
        landblocks_(scene.geometry.landblocks()),
        objects_(scene.objects.by_id()),
        events_(pending_events(scene)) {
    for (const LandblockId id : landblocks_) collect_shapes(*scene.geometry.block(id), shared);
    for (const auto& entry : shared) shared_by_hash_.push_back(&entry);
    for (const auto& [id, table] : scene.motion_tables) tables_.push_back(&table->def);
  }

  SharedShapes shared;

  /// Blocks are small enough to stay in the cache between encoding and compression.
  [[nodiscard]] std::vector<Portion> portions() const {
    std::vector<Portion> all;
    const auto cut = [&](BlockKind kind, std::size_t records, std::size_t per_block) {
      for (std::size_t first = 0; first < records; first += per_block) {
        all.push_back({kind, first, std::min(records, first + per_block)});
      }
    };
    cut(BlockKind::world, 1, 1);
    cut(BlockKind::shapes, scene_.shapes.size(), 32);
    cut(BlockKind::shared_shapes, shared.size(), 32);
    cut(BlockKind::motion_tables, tables_.size(), 8);
    cut(BlockKind::landblocks, landblocks_.size(), 16);
    cut(BlockKind::ids, objects_.size(), 65'536);
    cut(BlockKind::objects, objects_.size(), 512);
    cut(BlockKind::events, events_.size(), 4096);
    cut(BlockKind::end_of_snapshot, 1, 1);
    return all;
  }

  void put(Encoder& encoder, BlockKind kind, std::size_t index) const {
    switch (kind) {
      case BlockKind::world: return put_world(encoder, scene_);
      case BlockKind::shapes: return encoder.put(scene_.shapes[index].def);
      case BlockKind::shared_shapes: return put_shared_shape(encoder, *shared_by_hash_[index]);
      case BlockKind::motion_tables: return encoder.put(*tables_[index]);
      case BlockKind::landblocks: return put_resident(encoder, scene_.geometry, landblocks_[index]);
      case BlockKind::ids: return encoder.put(objects_[index].id);
      case BlockKind::objects: return put_object(encoder, index);
      case BlockKind::events: return encoder.put(events_[index]);
      default: return;
    }
  }

 private:
  void put_object(Encoder& encoder, std::size_t index) const {
    const auto slot_at = [&](std::size_t ahead) {
      return objects_[std::min(index + ahead, objects_.size() - 1)].slot;
    };
    scene_.objects.prefetch_object(slot_at(4));
    prefetch_parts_to_encode(scene_.objects, slot_at(2));
    encoder.put(scene_.objects[slot_at(0)]);
  }

  const Scene& scene_;
  std::vector<LandblockId> landblocks_;
  jobs::Vector<ObjectStore::Entry> objects_;
  std::vector<Event> events_;
  std::vector<const SharedShapes::value_type*> shared_by_hash_;
  std::vector<const MotionTableDef*> tables_;
};

}  // namespace

void put_world(Encoder& encoder, const Scene& scene) {
  encoder.put(scene.clock);
  encoder.put(scene.random.state);
  encoder.put(scene.viewer);
  encoder.put(scene.outbox.wanted);
  encoder.put(scene.rules);
}

void put_resident(Encoder& encoder, const physics::WorldGeometry& geometry, LandblockId id) {
  const physics::WorldGeometry::Block& block = *geometry.block(id);
  const auto absent = std::count(block.rooms.begin(), block.rooms.end(), nullptr);
  encoder.put(id);
  encoder.put(block.terrain != nullptr ? &block.terrain->def() : nullptr);
  encoder.put(static_cast<std::uint32_t>(std::ssize(block.rooms) - absent));
  for (const physics::Room* room : block.rooms) {
    if (room != nullptr) encoder.put(*room);
  }
  encoder.put(static_cast<std::uint32_t>(block.buildings.size()));
  for (const auto& [cell, building] : block.buildings) encoder.put(*building->def);
  encoder.put(block.own_statics());
  encoder.put(block.restrictions);
}

std::vector<Event> pending_events(const Scene& scene) {
  EventMerger merger;
  std::vector<Event> events(merger.begin(scene.outbox.log, scene.job_logs));
  if (events.empty()) return events;
  merger.cut(1);
  for (std::size_t log = 0; log < merger.log_count(); ++log) merger.deal(log);
  merger.merge(0, events);
  return events;
}

SharedShapes write_snapshot(const Scene& scene, jobs::Executor& executor, BlockWriter& writer) {
  struct alignas(jobs::cache_line) Tools {
    Encoder encoder;
    BlockPacker packer;
  };
  std::vector<Tools> tools;
  while (tools.size() < executor.worker_count()) tools.push_back({Encoder(&scene), {}});

  SnapshotRecords records(scene);
  const std::vector<Portion> portions = records.portions();
  std::vector<PackedBlock> blocks(portions.size());
  executor.run(portions.size(), [&](std::size_t job, unsigned worker) {
    auto& [encoder, packer] = tools[worker];
    const auto [kind, first, last] = portions[job];
    encoder.clear();
    for (std::size_t index = first; index < last; ++index) records.put(encoder, kind, index);
    blocks[job] = packer.pack(kind, encoder.bytes());
  });

  std::size_t size = 0;
  for (const PackedBlock& block : blocks) size += block.size;
  if (physics::Fault fault = physics::check_count("bytes", size, limits::max_file_bytes)) {
    throw Failure(*fault);
  }
  writer.add(blocks);
  return std::move(records.shared);
}

}  // namespace cellstep::detail

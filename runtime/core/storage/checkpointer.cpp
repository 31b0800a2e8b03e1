#include "core/storage/checkpointer.hpp"

#include "core/storage/message_fields.hpp"
#include "core/storage/snapshot.hpp"

namespace cellstep::detail {

Checkpointer::Checkpointer(const Scene& scene) : scene_(scene) {
  for (const LandblockId id : scene.geometry.landblocks()) pack_landblock(id);
  catch_up();
}

Checkpointer::Block Checkpointer::pack(BlockKind kind, SharedShapes shapes) {
  PackedBlock packed = packer_.pack(kind, encoder_.bytes());
  encoder_.clear();
  return std::make_shared<KeptBlock>(KeptBlock{std::move(packed), std::move(shapes)});
}

void Checkpointer::pack_landblock(LandblockId id) {
  if (!scene_.geometry_hashes.contains(id)) {
    landblocks_.erase(id);
    return;
  }
  SharedShapes shapes;
  collect_shapes(*scene_.geometry.block(id), shapes);
  put_resident(encoder_, scene_.geometry, id);
  landblocks_[id] = pack(BlockKind::landblocks, std::move(shapes));
}

void Checkpointer::will_change(LandblockId id) {
  if (changed_ && changed_ != id) pack_landblock(*changed_);
  changed_ = id;
}

void Checkpointer::catch_up() {
  if (const std::optional<LandblockId> id = std::exchange(changed_, {})) pack_landblock(*id);
  while (shapes_.size() < scene_.shapes.size()) {
    encoder_.put(scene_.shapes[shapes_.size()].def);
    shapes_.push_back(pack(BlockKind::shapes));
  }
  if (tables_.size() == scene_.motion_tables.size()) return;
  for (const auto& [id, table] : scene_.motion_tables) {
    if (tables_.contains(id)) continue;
    encoder_.put(table->def);
    tables_[id] = pack(BlockKind::motion_tables);
  }
}

void Checkpointer::add(const Block& block, std::size_t& bytes) {
  next_.blocks.push_back(block);
  bytes += block->bytes();
}

void Checkpointer::capture(jobs::Executor& executor) {
  put_world(encoder_, scene_);
  add(pack(BlockKind::world), next_.own_bytes);
  for (const Block& shape : shapes_) add(shape, next_.shared_bytes);
  for (const auto& [id, table] : tables_) add(table, next_.shared_bytes);
  for (const auto& [id, landblock] : landblocks_) add(landblock, next_.shared_bytes);
  for (const Event& event : pending_events(scene_)) encoder_.put(event);
  events_ = pack(BlockKind::events);
  objects_.capture(scene_, executor);
  is_packing_ = true;
}

std::optional<Checkpoint> Checkpointer::pack_some() {
  if (std::optional<PackedBlock> packed = objects_.pack_some(packer_)) {
    add(std::make_shared<KeptBlock>(KeptBlock{*std::move(packed)}), next_.own_bytes);
  }
  if (!objects_.is_done()) return std::nullopt;
  add(std::exchange(events_, {}), next_.own_bytes);
  add(pack(BlockKind::end_of_snapshot), next_.own_bytes);
  is_packing_ = false;
  return std::exchange(next_, {});
}

}  // namespace cellstep::detail

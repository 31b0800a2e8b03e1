// The reads that tools need, and a game does not.
#include "cellstep/world.hpp"
#include "core/tick/access.hpp"

namespace cellstep {

std::optional<LandblockDef> World::geometry(LandblockId id) const {
  const auto* const block = engine_->failed ? nullptr : engine_->scene.geometry.block(id);
  // A neighbour's entrance is enough to keep a block.
  if (block == nullptr || block->owners.empty()) return std::nullopt;
  LandblockDef def{.id = id};
  if (block->terrain != nullptr) def.terrain = block->terrain->def();
  for (const physics::Room* room : block->rooms) {
    if (room != nullptr) def.cells.push_back(room->definition());
  }
  for (const auto& [cell, building] : block->buildings) def.buildings.push_back(*building->def);
  for (const physics::Static& one : block->own_statics()) def.statics.push_back(one.definition());
  def.restrictions.assign(block->restrictions.begin(), block->restrictions.end());
  return def;
}

std::optional<std::uint32_t> World::batch_of(ObjectId id) const {
  const detail::Scene& scene = engine_->scene;
  const auto* const entry = engine_->failed ? nullptr : scene.objects.entry(id);
  if (entry == nullptr || !scene.index.batches.holds(entry->slot)) return std::nullopt;
  return scene.index.batches.batch_of(entry->slot);
}

}  // namespace cellstep

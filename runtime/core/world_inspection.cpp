// The reads that tools need, and a game does not.
#include "cellstep/world.hpp"
#include "core/access.hpp"

namespace cellstep {

std::optional<LandblockDef> World::geometry(LandblockId id) const {
  const auto* const block = engine_->failed ? nullptr : engine_->scene.atlas.block(id);
  if (block == nullptr) return std::nullopt;
  LandblockDef def{.id = id};
  if (block->terrain != nullptr) def.terrain = block->terrain->def();
  for (const physics::Room* room : block->rooms) {
    if (room != nullptr) def.cells.push_back(*room->def);
  }
  for (const auto& [cell, building] : block->buildings) def.buildings.push_back(*building->def);
  // A neighbour's entrance is enough to keep a block.
  if (!def.terrain && def.cells.empty() && def.buildings.empty()) return std::nullopt;
  return def;
}

std::optional<std::uint32_t> World::batch_of(ObjectId id) const {
  const detail::Scene& scene = engine_->scene;
  const auto* const entry = engine_->failed ? nullptr : scene.objects.entry(id);
  if (entry == nullptr || !scene.index.batches.holds(entry->slot)) return std::nullopt;
  return scene.index.batches.batch_of(entry->slot);
}

}  // namespace cellstep

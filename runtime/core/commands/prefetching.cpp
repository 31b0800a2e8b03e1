#include "core/commands/prefetching.hpp"

#include "cellstep/limits.hpp"
#include "core/commands/apply.hpp"

namespace cellstep::detail {
namespace {

/// Where a command will place its object, or null. The command has not been checked yet.
const Pose* destination_of(const Command& command) {
  const Pose* pose = nullptr;
  if (const auto* spawn = std::get_if<Spawn>(&command.action)) pose = &spawn->def.pose;
  if (const auto* set = std::get_if<SetPosition>(&command.action)) pose = &set->pose;
  if (const auto* enter = std::get_if<EnterWorld>(&command.action)) pose = &enter->pose;
  if (const auto* move = std::get_if<ClientMove>(&command.action)) pose = &move->pose;
  const auto in_range = [](float metres) { return std::abs(metres) <= limits::max_coordinate; };
  return pose != nullptr && in_range(pose->origin.x) && in_range(pose->origin.y) ? pose : nullptr;
}

bool despawns(const Command& command) { return std::holds_alternative<Despawn>(command.action); }

void prefetch_columns(const jobs::Batch& batch, std::size_t size) {
  for (const void* column : {batch.x.data(), batch.y.data(), batch.radius.data()}) {
    physics::prefetch(column, size * sizeof(std::int32_t));
  }
  for (const void* column : {batch.key.data(), batch.item.data()}) {
    physics::prefetch(column, size * sizeof(std::uint32_t));
  }
}

/// About as far as a placement looks.
jobs::Rect area_around(const Pose& pose) {
  constexpr float range = 7;  // m
  return jobs::Rect::around(disc_about(pose.position(), range));
}

}  // namespace

void prefetch_entries(const Scene& scene, const Command& command) {
  scene.objects.prefetch_entry(command.object);
  if (const ObjectId target = target_of(command)) scene.objects.prefetch_entry(target);
}

void prefetch_objects(const Scene& scene, const Command& command) {
  const ObjectStore& store = scene.objects;
  if (const Slot slot = store.find_slot(command.object); slot != no_slot) {
    store.prefetch_object(slot);
    scene.index.prefetch(slot);
  }
  if (const Slot slot = store.find_slot(target_of(command)); slot != no_slot) {
    store.prefetch_object(slot);
  }
  if (const Pose* pose = destination_of(command)) {
    physics::prefetch(scene.geometry.block(physics::landblock_of(pose->cell)));
  }
}

void prefetch_parts(const Scene& scene, const Command& command) {
  const ObjectStore& store = scene.objects;
  const jobs::Batches& batches = scene.index.batches;
  const Pose* const pose = destination_of(command);
  if (const Slot slot = store.find_slot(command.object); slot != no_slot) {
    store.prefetch_agent(slot);
    if (pose != nullptr || despawns(command)) {
      store.prefetch_voyeurs(slot);
      physics::prefetch(store[slot].touches.get());
      if (store[slot].extras) physics::prefetch(store[slot].extras.get(), sizeof(physics::Extras));
    }
    if (despawns(command) && batches.holds(slot)) {
      const std::uint32_t batch = batches.batch_of(slot);
      prefetch_columns(batches[batch], batches.summary(batch).size);
    }
  }
  if (const Slot slot = store.find_slot(target_of(command)); slot != no_slot) {
    store.prefetch_voyeurs(slot);
  }
  if (pose == nullptr) return;
  const jobs::Levels levels = levels_around(scene.geometry, pose->cell);
  batches.search_batches(area_around(*pose), levels, [&](std::uint32_t batch) {
    prefetch_columns(batches[batch], batches.summary(batch).size);
  });
}

void prefetch_surroundings(const Scene& scene, const Command& command) {
  const Pose* const pose = destination_of(command);
  if (pose == nullptr) return;
  physics::prefetch(scene.geometry.terrain(pose->cell));
  if (const physics::Room* room = scene.geometry.room(pose->cell))
    physics::prefetch(room, physics::Room::usual_bytes);
  const jobs::Batches& batches = scene.index.batches;
  const auto prefetch_body = [&](std::uint32_t batch, std::uint32_t member) {
    const Object& object = scene.objects[batches[batch].item[member]];
    physics::prefetch(&object);
    physics::prefetch(&object.handle);
  };
  batches.search(area_around(*pose), prefetch_body, levels_around(scene.geometry, pose->cell));
}

}  // namespace cellstep::detail

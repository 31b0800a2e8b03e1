#include "core/state/object_index.hpp"

#include "collision/ground.hpp"
#include "collision/mover.hpp"
#include "step/step.hpp"

namespace cellstep::detail {

jobs::Levels levels_of(const physics::WorldGeometry& geometry, const Body& body, float length,
                       bool strides) {
  const jobs::Levels all = levels_around(geometry, body.pose.cell);
  if (all.high == 0) return all;
  constexpr float drift = 0.25F;  // m; a walker on a level floor keeps its levels
  const bool from_walkable = strides || physics::starts_on_walkable(body);
  const float reach =
      physics::vertical_reach_of(body, length, from_walkable) + drift + physics::plot_clearance;
  return levels_between(all, body.pose.origin.z - reach, body.pose.origin.z + reach);
}

void ObjectIndex::add_slots(Slot count) {
  watches.add_slots(count);
  batches.add_items(count);
  dirty.resize(count);
  needs_manage.resize((count + jobs::batch_capacity - 1) / jobs::batch_capacity *
                      jobs::batch_capacity);
}

void ObjectIndex::relocate(Slot slot, const Object& object,
                           const physics::WorldGeometry& geometry) {
  const std::uint32_t key = sweep_key(object.id());
  if (object.is_resident()) {
    batches.file({disc_about(object.position(), object.extent()), key, slot,
                  levels_of(geometry, object, 0), object.pose.cell,
                  physics::passes_players(object)});
  } else if (batches.holds(slot)) {
    batches.erase(slot, key);
  }
}

void ObjectIndex::mark_ordered(Slot slot, Object& object) {
  object.cache.invalidate_managers();
  watches.set(slot, physics::next_watch(object));
  dirty[slot] = 1;
  if (!batches.is_busy(slot) && !physics::is_idle(object)) batches.mark_busy(slot);
}

std::size_t ObjectIndex::bytes() const {
  return batches.bytes() + watches.bytes() + jobs::capacity_bytes(dirty, needs_manage, plots);
}

}  // namespace cellstep::detail

#include "core/state/object_index.hpp"

#include "collision/ground.hpp"
#include "collision/mover.hpp"
#include "step/step.hpp"

namespace cellstep::detail {

jobs::Levels levels_of(const physics::WorldGeometry& geometry, const Body& body, float length) {
  const jobs::Levels all = levels_around(geometry, body.pose.cell);
  if (all.high == 0) return all;
  const auto level_at = [&](float height) {
    const auto half = static_cast<float>(all.height() / 2);  // NOLINT(bugprone-integer-division)
    return all.low + static_cast<std::int32_t>(std::clamp(height, -half, half) + half);
  };
  constexpr float drift = 0.25F;  // m; a walker on a level floor keeps its levels
  // Only steering passes a length, and the cache then spares it a look at the colder fields.
  const bool from_walkable = (length > 0 && body.cache.flags.has(physics::CacheFlag::strides)) ||
                             physics::starts_on_walkable(body);
  const float reach =
      physics::vertical_reach_of(body, length, from_walkable) + drift + physics::plot_clearance;
  return {level_at(body.pose.origin.z - reach), level_at(body.pose.origin.z + reach)};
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

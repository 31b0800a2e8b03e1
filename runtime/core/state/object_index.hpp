#pragma once

#include <cstdint>
#include <vector>

#include "core/state/object_store.hpp"
#include "core/state/watch_times.hpp"
#include "jobs/batches.hpp"
#include "space/grid.hpp"

namespace cellstep::detail {

/// Sweeps happen as if one by one, by ascending key. Scrambling the ids keeps chains of neighbours
/// that must wait for each other short.
inline std::uint32_t sweep_key(ObjectId id) { return id * 2654435761U; }

using physics::grid_steps;

/// A disc on the map-wide grid that holds the given one. Its numbers must be under 50 km.
inline jobs::Disc disc_about(const Position& center, float radius) {
  const auto cell = static_cast<physics::IntV>(center.cell);
  return {physics::grid_x(cell, center.origin.x), physics::grid_y(cell, center.origin.y),
          physics::grid_radius(radius)};
}

/// Where the resident objects are, and which of them need a tick's attention. None of it is state.
///
/// An object's disc always holds its body. During a step it is the object's reach, so it stays
/// true as the object moves, and no sweep has to write anything that is shared.
struct ObjectIndex {
  explicit ObjectIndex(std::uint32_t largest_batch)
      : batches(physics::grid_landblock, largest_batch) {}

  jobs::Batches batches;
  WatchTimes watches;
  /// By slot: it may have changed since the last tick was published.
  jobs::Vector<std::uint8_t> dirty;
  /// By slot: this step's `manage` may change it, or find it idle.
  jobs::Vector<std::uint8_t> needs_manage;

  void add_slots(Slot count);
  /// Files an object under its present pose, or takes it out if it is not resident.
  void relocate(Slot slot, const Object& object);
  /// Makes the next step look at an object. Jobs may call this at once, for different objects.
  void mark_changed(Slot slot, Object& object);
  /// Asks for what `mark_changed` will touch.
  void prefetch(Slot slot) const {
    watches.prefetch(slot);
    physics::prefetch(&dirty[slot]);
    for (const void* address : batches.addresses_of(slot)) physics::prefetch(address);
  }

  void gather(const ObjectStore& store, const Position& center, float radius,
              std::vector<const Body*>& found) const;
  [[nodiscard]] std::size_t bytes() const;
};

}  // namespace cellstep::detail

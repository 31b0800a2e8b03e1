#pragma once

#include <cstdint>
#include <vector>

#include "core/state/object_store.hpp"
#include "core/state/watch_times.hpp"
#include "jobs/batches.hpp"

namespace cellstep::detail {

/// Sweeps happen as if one by one, by ascending key. Scrambling the ids keeps chains of neighbours
/// that must wait for each other short.
inline std::uint32_t sweep_key(ObjectId id) { return id * 2654435761U; }

/// The index's grid, in steps a metre.
inline constexpr float grid_steps = 64;

/// A radius on the grid that holds the given one, about a centre that was rounded to the grid.
inline std::int32_t grid_radius(float radius) {
  constexpr std::int32_t slack = 4;  // covers the truncations, and `extent_slack`
  return static_cast<std::int32_t>(radius * grid_steps) + slack;
}

/// A disc on the map-wide grid that holds the given one. Its numbers must be under 50 km.
inline jobs::Disc disc_about(const Position& center, float radius) {
  constexpr auto block = static_cast<std::int32_t>(physics::landblock_size * grid_steps);
  const auto steps = [](float metres) { return static_cast<std::int32_t>(metres * grid_steps); };
  return {physics::landblock_column(center.cell) * block + steps(center.origin.x),
          physics::landblock_row(center.cell) * block + steps(center.origin.y),
          grid_radius(radius)};
}

/// Where the resident objects are, and which of them need a tick's attention. None of it is state.
///
/// An object's disc always holds its body. During a step it is the object's reach, so it stays
/// true as the object moves, and no sweep has to write anything that is shared.
struct ObjectIndex {
  explicit ObjectIndex(std::uint32_t largest_batch)
      : batches(static_cast<std::int32_t>(physics::landblock_size * grid_steps), largest_batch) {}

  jobs::Batches batches;
  WatchTimes watches;
  /// By slot: it may have changed since the last tick was published.
  jobs::Vector<std::uint8_t> stirred;

  void add_slots(Slot count);
  /// Files an object under its present pose, or takes it out if it is not resident.
  void relocate(Slot slot, const Object& object);
  /// Makes the next step look at an object. Jobs may call this at once, for different objects.
  void attend(Slot slot, const Object& object);
  /// Asks for what `attend` will touch.
  void prefetch(Slot slot) const {
    watches.prefetch(slot);
    jobs::prefetch(&stirred[slot]);
    batches.prefetch_item(slot);
  }

  void gather(const ObjectStore& store, const Position& center, float radius,
              std::vector<const Body*>& found) const;
  [[nodiscard]] std::size_t bytes() const;
};

}  // namespace cellstep::detail

#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/state/object_store.hpp"
#include "core/state/watch_times.hpp"
#include "fast_path/plot.hpp"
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

inline constexpr std::int32_t levels_per_landblock = 1 << 15;

/// A number that is the same for all the levels of one sealed landblock, and 0 for the rest.
inline std::int32_t space_of(const jobs::Levels& levels) {
  return levels.low / levels_per_landblock;
}

/// The levels of all that can meet the occupants of a cell. Each sealed landblock has levels of its
/// own, one for each metre of height, and the rest of the world shares level 0.
inline jobs::Levels levels_around(const physics::WorldGeometry& geometry, CellId cell) {
  if (!geometry.is_sealed(cell)) return {};
  const std::int32_t first = (physics::landblock_of(cell) + 1) * levels_per_landblock;
  return {first, first + (levels_per_landblock - 1)};
}

/// Those of them between two heights.
inline jobs::Levels levels_between(const jobs::Levels& all, float low, float high) {
  const auto level_at = [&](float height) {
    const auto half = static_cast<float>(all.height() / 2);  // NOLINT(bugprone-integer-division)
    return all.low + static_cast<std::int32_t>(std::clamp(height, -half, half) + half);
  };
  return {level_at(low), level_at(high)};
}

/// Those of some members of a batch that have one of `levels`.
inline jobs::MemberBits on_levels(const jobs::Levels& levels, const jobs::Batch& batch,
                                  jobs::MemberBits members) {
  if (levels.high == 0) return members;
  jobs::for_each_bit(jobs::MemberBits(members), [&](std::uint32_t member) {
    if (!batch.levels[member].overlaps(levels)) members.clear(member);
  });
  return members;
}

/// The levels that a resident body holds, and that it may test in a step of this length.
/// `strides` is its `CacheFlag` of that name, if the cache is up to date.
jobs::Levels levels_of(const physics::WorldGeometry& geometry, const Body& body, float length,
                       bool strides = false);

/// Where the resident objects are, and which of them need a tick's attention. None of it is state.
///
/// An object's disc always holds its body. During a step it is the object's reach, so it stays
/// true as the object moves, and no sweep has to write anything that is shared. Its tag is its
/// cell, and the players that pass each other are the permeable ones.
struct ObjectIndex {
  explicit ObjectIndex(std::uint32_t largest_batch)
      : batches(physics::grid_landblock, largest_batch) {}

  jobs::Batches batches;
  WatchTimes watches;
  /// By slot: it may have changed since the last tick was published.
  jobs::Vector<std::uint8_t> dirty;
  /// By slot: this step's `manage` may change it, or find it idle.
  jobs::Vector<std::uint8_t> needs_manage;
  /// By slot, once the world has had a room. `CacheFlag::in_plot` says which are in use.
  jobs::Vector<physics::Plot> plots;

  void add_slots(Slot count);
  /// Files an object under its present pose, or takes it out if it is not resident.
  void relocate(Slot slot, const Object& object, const physics::WorldGeometry& geometry);
  /// Makes the next step look at an object. Jobs may call this at once, for different objects.
  void mark_changed(Slot slot, Object& object) {
    object.cache.invalidate();
    mark_ordered(slot, object);
  }
  /// The same after a change to no more than what it means to do.
  void mark_ordered(Slot slot, Object& object);
  /// Asks for what `mark_changed` will touch.
  void prefetch(Slot slot) const {
    watches.prefetch(slot);
    physics::prefetch(&dirty[slot]);
    for (const void* address : batches.addresses_of(slot)) physics::prefetch(address);
  }

  /// Appends the resident objects among those near a point that `pick(batch, summary, near)` marks.
  template <class Pick>
  void gather(const ObjectStore& store, const Position& center, float radius,
              const jobs::Levels& levels, std::vector<const Body*>& found, Pick&& pick) const {
    const jobs::Rect rect = jobs::Rect::around(disc_about(center, radius));
    const std::size_t first = found.size();
    batches.search_batches(rect, levels, [&](std::uint32_t number) {
      const jobs::Batch& batch = batches[number];
      const auto near = [&] {
        return jobs::members_overlapping(batch, batches.summary(number).size, rect);
      };
      jobs::for_each_bit(pick(batch, batches.summary(number), near), [&](std::uint32_t member) {
        physics::prefetch(found.emplace_back(&store[batch.item[member]]));
        physics::prefetch(&found.back()->presence);
      });
    });
    found.erase(std::remove_if(found.begin() + static_cast<std::ptrdiff_t>(first), found.end(),
                               [](const Body* body) { return !body->is_resident(); }),
                found.end());
  }

  [[nodiscard]] std::size_t bytes() const;
};

}  // namespace cellstep::detail

#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <limits>

#include "core/state/object_store.hpp"

namespace cellstep::detail {

/// When each slot's next periodic check is due. Each group of slots keeps a time before which none
/// of them is, so a quiet group is not even read.
class WatchTimes {
 public:
  static constexpr Slot group_size = 64;

  void add_slots(Slot count) {
    quiet_until_.resize((count + group_size - 1) / group_size, never);
    times_.resize(groups() * group_size, never);
  }
  [[nodiscard]] std::size_t groups() const { return quiet_until_.size(); }

  /// Jobs may call this at once, for different slots.
  void set(Slot slot, double time) {
    times_[slot] = time;
    const std::atomic_ref quiet_until(quiet_until_[slot / group_size]);
    // Jobs may race here, harmlessly, since all of them store the same value.
    if (time < quiet_until.load(std::memory_order_relaxed)) {
      quiet_until.store(-never, std::memory_order_relaxed);
    }
  }

  /// A bit for each of a group's slots that is due by `now`. The caller must have the group alone.
  [[nodiscard]] std::uint64_t due_in(std::size_t group, double now) {
    if (quiet_until_[group] > now) return 0;
    const double* const times = &times_[group * group_size];
    std::uint64_t due = 0;
#pragma GCC unroll 64
    for (Slot place = 0; place < group_size; ++place)
      due |= std::uint64_t{times[place] <= now} << place;
    if (due == 0) quiet_until_[group] = *std::min_element(times, times + group_size);
    return due;
  }

  /// The latest time by which `due_in` will name a slot.
  [[nodiscard]] double due_by(Slot slot) const {
    return std::max(times_[slot], quiet_until_[slot / group_size]);
  }

  void prefetch(Slot slot) const { physics::prefetch(&times_[slot]); }
  [[nodiscard]] std::size_t bytes() const { return jobs::capacity_bytes(times_, quiet_until_); }

 private:
  static constexpr double never = std::numeric_limits<double>::infinity();

  jobs::Vector<double> times_;
  jobs::Vector<double> quiet_until_;
};

}  // namespace cellstep::detail

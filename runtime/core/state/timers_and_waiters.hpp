#pragma once

#include <limits>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "state/id_table.hpp"
#include "state/object.hpp"

namespace cellstep::detail {

/// Which objects wait for which cell, or for which time. All of it derives from the objects.
class TimersAndWaiters {
 public:
  /// The age at which a lost object is reported, in seconds.
  static constexpr double lost_for_long = 25;

  /// Brings an object's entries up to date.
  void update(const physics::Object& object);
  void forget(ObjectId id);
  [[nodiscard]] bool is_up_to_date(const physics::Object& object) const;

  /// The objects that wait for a cell of this landblock.
  [[nodiscard]] std::vector<ObjectId> waiting_in(LandblockId landblock) const;
  /// The objects whose cell has arrived, ascending.
  [[nodiscard]] std::vector<ObjectId> arrivals() const {
    return {arrivals_.begin(), arrivals_.end()};
  }
  /// The lowest id whose cell has arrived.
  [[nodiscard]] std::optional<ObjectId> next_arrival() const;
  /// The object with the earliest timer, if that has run out.
  [[nodiscard]] std::optional<ObjectId> next_due(double now) const;
  [[nodiscard]] std::size_t bytes() const;

 private:
  static constexpr double never = std::numeric_limits<double>::infinity();
  struct Entry {
    ObjectId id = 0;
    std::optional<LandblockId> waits_in;
    bool arrived = false;
    double due = never;
    friend bool operator==(const Entry&, const Entry&) = default;
  };

  /// The object must have extras.
  static Entry entry_for(const physics::Object& object);

  physics::IdTable<Entry> entries_;
  std::set<std::pair<LandblockId, ObjectId>> waiting_;
  std::set<ObjectId> arrivals_;
  std::set<std::pair<double, ObjectId>> timers_;
};

}  // namespace cellstep::detail

#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/state/event_log.hpp"

namespace cellstep::detail {

/// Merges logs into the order of publication, by a sample sort. `deal` each log, and then `merge`
/// each range; the calls of either step may run in parallel.
class EventMerger {
 public:
  static constexpr std::size_t max_ranges = 64;

  /// Takes up the logs, and answers how many events they hold.
  std::size_t begin(const EventLog& serial, std::span<const EventLog> of_jobs);
  /// Cuts the ids into ranges with about as many events each. There must be an event.
  void cut(std::size_t ranges);
  /// The logs that are not empty.
  [[nodiscard]] std::size_t log_count() const { return sources_.size(); }

  /// Groups a log's events by range.
  void deal(std::size_t log);
  /// Writes a range's part of all the `events`.
  void merge(std::size_t range, std::span<Event> events);

  [[nodiscard]] std::size_t bytes() const {
    return jobs::capacity_bytes(sources_, dealt_, keys_, spare_);
  }

 private:
  struct Source {
    std::span<const EventLog::Entry> entries;
    std::size_t first;                                 ///< of its part of `dealt_`
    std::array<std::uint32_t, max_ranges + 1> starts;  ///< of each range, within that part
  };
  struct Dealt {
    ObjectId id;
    std::uint32_t index;  ///< in its log
  };
  struct Key {
    ObjectId id;
    const EventLog::Entry* entry;
  };

  [[nodiscard]] std::size_t range_of(ObjectId id) const;
  /// Calls `visit(range, first, last)` for each run of entries that share a range.
  template <class Visit>
  void for_each_run(std::span<const EventLog::Entry> entries, Visit visit) const;

  jobs::Vector<Source> sources_;
  std::size_t size_ = 0;
  std::size_t ranges_ = 0;
  std::array<ObjectId, max_ranges> lowest_ids_{};  // of each range
  jobs::Vector<Dealt> dealt_;
  jobs::Vector<Key> keys_;
  jobs::Vector<Key> spare_;
};

}  // namespace cellstep::detail

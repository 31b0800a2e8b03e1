#pragma once

#include <cstdint>
#include <span>

#include "cellstep/events.hpp"
#include "jobs/memory.hpp"

namespace cellstep::detail {

/// The events that one job, or the serial code, has raised since the last tick was published.
///
/// An object's events are published by moment, then by author, then in the order raised. A moment
/// is a command, a phase or a round of mail: within one, an author writes to a single log.
struct EventLog {
  struct Entry {
    Event event;
    std::uint32_t moment;
    ObjectId author;
  };
  jobs::Vector<Entry> entries;
};

/// Merges logs into the order of publication.
class EventMerger {
 public:
  void add(const EventLog& log);
  /// Sorts what was added, and answers how many events there are.
  std::size_t sort();
  [[nodiscard]] const Event& operator[](std::size_t index) const {
    return keys_[index].entry->event;
  }
  void clear() { keys_.clear(); }
  [[nodiscard]] std::size_t bytes() const { return jobs::capacity_bytes(keys_, spare_); }

 private:
  struct Key {
    ObjectId id;
    const EventLog::Entry* entry;
  };
  jobs::Vector<Key> keys_;
  jobs::Vector<Key> spare_;
};

}  // namespace cellstep::detail

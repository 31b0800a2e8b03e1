#pragma once

#include <cstdint>

#include "cellstep/events.hpp"
#include "jobs/memory.hpp"
#include "math/prefetch.hpp"

namespace cellstep::detail {

/// The events that one job, or the serial code, has raised since the last tick was published.
///
/// An object's events are published by moment, then by author, then in the order raised. A moment
/// is a command, a phase or a round of mail: within one, an author writes to a single log.
struct alignas(jobs::cache_line) EventLog {
  struct Entry {
    Event event;
    std::uint32_t moment = 0;
    ObjectId author = 0;
  };

  /// Adds an event for the caller to fill in.
  Event& add(std::uint32_t moment, ObjectId author) {
    Entry& entry = entries.emplace_back();
    physics::prefetch_beyond(&entry);
    entry.moment = moment;
    entry.author = author;
    return entry.event;
  }

  jobs::Vector<Entry> entries;
};

}  // namespace cellstep::detail

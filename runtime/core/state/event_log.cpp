#include "core/state/event_log.hpp"

#include <tuple>

#include "jobs/sort_by_id.hpp"

namespace cellstep::detail {

void EventMerger::add(const EventLog& log) {
  for (const EventLog::Entry& entry : log.entries) keys_.push_back({entry.event.object, &entry});
}

std::size_t EventMerger::sort() {
  jobs::sort_by_id(keys_, spare_, [](const Key& a, const Key& b) {
    return std::tie(a.entry->moment, a.entry->author, a.entry) <
           std::tie(b.entry->moment, b.entry->author, b.entry);
  });
  return keys_.size();
}

}  // namespace cellstep::detail

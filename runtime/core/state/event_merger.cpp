#include "core/state/event_merger.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "jobs/pipeline.hpp"
#include "jobs/sort_by_id.hpp"

namespace cellstep::detail {

std::size_t EventMerger::begin(const EventLog& serial, std::span<const EventLog> of_jobs) {
  sources_.clear();
  sources_.reserve(of_jobs.size() + 1);
  size_ = 0;
  const auto add = [&](const EventLog& log) {
    if (!log.entries.empty()) sources_.push_back({log.entries, size_, {}});
    size_ += log.entries.size();
  };
  add(serial);
  for (const EventLog& log : of_jobs) add(log);
  jobs::ensure_size(dealt_, size_);
  jobs::ensure_size(keys_, size_);
  jobs::ensure_size(spare_, size_);
  return size_;
}

void EventMerger::cut(std::size_t ranges) {
  constexpr std::size_t samples_per_range = 8;
  ranges_ = ranges;
  std::array<ObjectId, max_ranges * samples_per_range> storage;
  const std::span samples(storage.data(), ranges * samples_per_range);
  const Source* source = sources_.data();
  for (std::size_t sample = 0; sample < samples.size(); ++sample) {
    const std::size_t at = size_ * sample / samples.size();
    while (at >= source->first + source->entries.size()) ++source;
    samples[sample] = source->entries[at - source->first].event.object;
  }
  std::sort(samples.begin(), samples.end());
  for (std::size_t range = 1; range < ranges; ++range) {
    lowest_ids_[range] = samples[range * samples_per_range];
  }
}

// A binary search that compiles without branches, unlike the library's.
std::size_t EventMerger::range_of(ObjectId id) const {
  std::size_t range = 0;
  for (std::size_t left = ranges_; left > 1; left -= left / 2) {
    range += lowest_ids_[range + left / 2] <= id ? left / 2 : 0;
  }
  return range;
}

// A log is mostly runs of nearby ids, so few of its events need the search.
template <class Visit>
void EventMerger::for_each_run(std::span<const EventLog::Entry> entries, Visit visit) const {
  for (std::uint32_t first = 0, last = 0; first < entries.size(); first = last) {
    const std::size_t range = range_of(entries[first].event.object);
    const ObjectId lowest = lowest_ids_[range];
    const ObjectId highest = range + 1 < ranges_ ? lowest_ids_[range + 1] - 1 : ~ObjectId{0};
    const auto is_in_range = [&](ObjectId id) { return id >= lowest && id <= highest; };
    while (last < entries.size() && is_in_range(entries[last].event.object)) ++last;
    visit(range, first, last);
  }
}

void EventMerger::deal(std::size_t log) {
  Source& source = sources_[log];
  for_each_run(source.entries, [&](std::size_t range, std::uint32_t first, std::uint32_t last) {
    source.starts[range + 1] += last - first;
  });
  std::partial_sum(source.starts.begin(), source.starts.end(), source.starts.begin());
  auto next = source.starts;
  for_each_run(source.entries, [&](std::size_t range, std::uint32_t first, std::uint32_t last) {
    Dealt* to = &dealt_[source.first + next[range]];
    next[range] += last - first;
    for (std::uint32_t index = first; index < last; ++index) {
      *to++ = {source.entries[index].event.object, index};
    }
  });
}

void EventMerger::merge(std::size_t range, std::span<Event> events) {
  std::size_t first = 0;
  for (const Source& source : sources_) first += source.starts[range];
  std::size_t last = first;
  for (const Source& source : sources_) {
    for (std::size_t at = source.starts[range]; at < source.starts[range + 1]; ++at) {
      const auto [id, index] = dealt_[source.first + at];
      keys_[last++] = {id, &source.entries[index]};
    }
  }
  const std::span<const Key> sorted = jobs::sorted_by_id(
      std::span(keys_).subspan(first, last - first), std::span(spare_).subspan(first, last - first),
      [](const Key& a, const Key& b) {
        return std::tie(a.entry->moment, a.entry->author, a.entry) <
               std::tie(b.entry->moment, b.entry->author, b.entry);
      });
  constexpr std::size_t lead = 16;
  jobs::pipeline(
      sorted.size(), lead,
      [&](std::size_t n) { physics::prefetch(sorted[n].entry, sizeof(Event)); },
      [&](std::size_t n) { events[first + n] = sorted[n].entry->event; });
}

}  // namespace cellstep::detail
